#include "source/encoding.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "source/encoding_name.h"
#include "source/peek.h"
#include "source/transcode.h"

static recut_status check_mark(const magic_number *mark, const char *encoding, const char *name,
                               recut_error *err) {
    bool fits = false;
    TRY(transcode_reads_as_mark(encoding, (slice){(const uint8_t *)mark->pattern.low, mark->pattern.length},
                                &fits, err));
    if (fits) {
        return RECUT_OK;
    }
    return FAIL_AS(err, MARK_CONTRADICTS, name, mark->name, ESCAPED(encoding));
}

/* iconv would take the byte order of this machine, and the wrong one gives valid nonsense. */
static recut_status check_byte_order_is_named(const char *encoding, const char *name, recut_error *err) {
    const char *stem = encoding_without_byte_order(encoding);
    if (stem == NULL) {
        return RECUT_OK;
    }
    return FAIL_AS(err, BYTE_ORDER_UNKNOWN, name, stem, stem);
}

recut_status encoding_push(stream **s, const recut_options *options, const char *name, recut_error *err) {
    const char *encoding = option_string(&options->encoding);
    stream_head head;
    TRY(stream_peek(s, &head, err));
    const magic_number *mark = head.magic;
    bool marked = mark != NULL;
    if (head.codec != CODEC_NONE) {
        return FAIL(err, RECUT_USAGE,
                    "%s: it is compressed twice, first with %s\n  decompress it once beforehand",
                    ESCAPED(name), codec_type_of(head.codec)->name);
    }
    if (marked && mark->advice != NULL) {
        return FAIL(err, RECUT_USAGE, "%s: this is %s, not text\n  %s", ESCAPED(name), mark->name,
                    mark->advice);
    }
    if (encoding != NULL && head.length > 0) {
        TRY(marked ? check_mark(mark, encoding, name, err) : check_byte_order_is_named(encoding, name, err));
    }
    if (marked && strcmp(mark->name, "UTF-8") != 0) {
        TRY(transcode_push(s, mark->name, mark->pattern.length, name, options->progress, err));
        (*s)->is_transcoded = true;
        return RECUT_OK;
    }
    return encoding != NULL ? transcode_push(s, encoding, 0, name, options->progress, err) : RECUT_OK;
}
