#include "source/transcode.h"

#include "base/escape.h"
#include "base/os.h"
#include "source/filter.h"
#include "source/peek.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

/* iconv writes only whole characters, and a reader may ask for a single byte, so text waits in between. */
enum { DECODED_BYTES = 128 * 1024 };

typedef struct {
    iconv_t converter;
    const char *encoding, *name;
    size_t mark_length; /* until the mark has been passed */
    slice waiting;      /* in DECODED */
    uint64_t given;
    uint8_t decoded[];
} transcoder;

/* With no input, it gives up what it held back: some encodings wait to see whether an accent follows.
 * Returns 0 or an errno. */
static int convert(iconv_t converter, transfer *t) {
    size_t result = iconv(converter, t->in_left > 0 ? (char **)&t->in : NULL, &t->in_left, (char **)&t->out,
                          &t->out_left);
    return result == (size_t)-1 ? errno : 0;
}

static recut_status fail_to_decode(const transcoder *d, const transfer *t, int problem, uint64_t offset,
                                   recut_error *err) {
    enum { EXCERPT = 4 };
    error_set(err, RECUT_IO, 0,
              "%s: byte %" PRIu64 " (%" PRIu64 " before decoding): %s %s:", ESCAPED(d->name), d->given,
              offset,
              problem == EINVAL ? "the input is cut off inside a character of" : "these bytes are not valid",
              ESCAPED(d->encoding));
    for (size_t i = 0; i < min_size(t->in_left, EXCERPT); i++) {
        error_append(err, " %02x", t->in[i]);
    }
    error_append(err, "\n  check that the file is whole, and that --encoding names its encoding");
    err->offset = d->given;
    return RECUT_IO;
}

/* A fault that comes after some text is met again, and reported, once that text has been given out. */
static recut_status decode_more(transcoder *d, transfer *t, uint64_t offset, recut_error *err) {
    if (t->in_left == 0 && !t->last) {
        return RECUT_OK;
    }
    transfer inner = {t->in, t->in_left, t->last, d->decoded, DECODED_BYTES};
    int problem = convert(d->converter, &inner);
    d->waiting = (slice){d->decoded, DECODED_BYTES - inner.out_left};
    bool moved = d->waiting.length > 0 || inner.in != t->in;
    transfer_leave(t, inner.in_left, t->out_left);
    if (moved || (problem == EINVAL && !t->last)) {
        return RECUT_OK;
    }
    return problem == 0 ? RECUT_END : fail_to_decode(d, t, problem, offset, err);
}

static recut_status transcode_step(void *state, transfer *t, uint64_t offset, recut_error *err) {
    transcoder *d = state;
    if (d->mark_length > 0 && t->in_left > 0) {
        d->mark_length--;
        transfer_leave(t, t->in_left - 1, t->out_left);
        return RECUT_OK;
    }
    if (d->waiting.length == 0) {
        TRY(decode_more(d, t, offset, err));
    }
    size_t length = min_size(d->waiting.length, t->out_left);
    memcpy(t->out, d->waiting.data, length);
    transfer_leave(t, t->in_left, t->out_left - length);
    d->waiting = (slice){d->waiting.data + length, d->waiting.length - length};
    d->given += length;
    return RECUT_OK;
}

static void transcode_free(void *state) {
    iconv_close(((transcoder *)state)->converter);
    free(state);
}

/* glibc's Shift_JIS reads a backslash as a yen sign and ~ as an overline, which would undo every escape in a
 * file. Like web browsers, this takes the name for the Windows code page, which leaves ASCII alone. */
static const char *iconv_name(const char *encoding) {
    static const char *const shift_jis[] = {"Shift_JIS", "Shift-JIS", "SJIS", "MS_Kanji", "csShiftJIS"};
    for (size_t i = 0; i < COUNT_OF(shift_jis); i++) {
        if (strcasecmp(encoding, shift_jis[i]) == 0) {
            return "CP932";
        }
    }
    return encoding;
}

/* A suffix such as //IGNORE is refused, since it would lose text without a word. */
static recut_status open_converter(const char *encoding, iconv_t *converter, recut_error *err) {
    if (os_faulted(OS_ALLOCATE)) {
        return FAIL_MEMORY(err);
    }
    if (strchr(encoding, '/') == NULL) {
        *converter = iconv_open("UTF-8", iconv_name(encoding));
        if ((intptr_t)*converter != -1) {
            return RECUT_OK;
        }
        if (errno != EINVAL) {
            return FAIL_OS(err, errno, "cannot load the encoding %s", ESCAPED(encoding));
        }
    }
    return FAIL(err, RECUT_USAGE, "--encoding %s is not known; iconv -l lists the names", ESCAPED(encoding));
}

/* An encoding has many names. Under any of them, it reads its own mark as U+FEFF or as nothing. */
static recut_status check_mark(const magic_number *mark, const char *encoding, const char *name,
                               recut_error *err) {
    iconv_t converter;
    TRY(open_converter(encoding, &converter, err));
    uint8_t text[16];
    transfer t = {(const uint8_t *)mark->pattern.low, mark->pattern.length, true, text, sizeof text};
    int problem = convert(converter, &t);
    iconv_close(converter);
    slice read = {text, sizeof text - t.out_left};
    if (problem == 0 && (read.length == 0 || slice_equal(read, slice_of("\xef\xbb\xbf")))) {
        return RECUT_OK;
    }
    return FAIL(
        err, RECUT_USAGE,
        "%s: its byte-order mark says %s, but --encoding says %s\n  leave --encoding out for this file",
        ESCAPED(name), mark->name, ESCAPED(encoding));
}

/* iconv would take the byte order of this machine, and the wrong one gives valid nonsense. */
static recut_status check_byte_order_is_named(const char *encoding, const char *name, recut_error *err) {
    static const struct {
        const char *name, *stem;
    } unordered[] = {{"UTF-16", "UTF-16"}, {"UTF16", "UTF-16"},   {"UCS-2", "UTF-16"},
                     {"UCS2", "UTF-16"},   {"Unicode", "UTF-16"}, {"csUnicode", "UTF-16"},
                     {"UTF-32", "UTF-32"}, {"UTF32", "UTF-32"}};
    for (size_t i = 0; i < COUNT_OF(unordered); i++) {
        if (strcasecmp(encoding, unordered[i].name) == 0) {
            return FAIL(err, RECUT_USAGE,
                        "%s: it has no byte-order mark\n  use --encoding %sLE, as Windows writes it, or %sBE",
                        ESCAPED(name), unordered[i].stem, unordered[i].stem);
        }
    }
    return RECUT_OK;
}

static recut_status push(stream **s, const char *encoding, size_t mark_length, const char *name,
                         recut_error *err) {
    static const filter_type type = {transcode_step, transcode_free};
    iconv_t converter;
    TRY(open_converter(encoding, &converter, err));
    transcoder *d = os_malloc(sizeof *d + DECODED_BYTES);
    if (d == NULL) {
        iconv_close(converter);
        return FAIL_MEMORY(err);
    }
    *d = (transcoder){converter, encoding, name, mark_length, .waiting = {d->decoded, 0}};
    return filter_push(s, &type, d, err);
}

recut_status transcode_push(stream **s, const char *encoding, const char *name, recut_error *err) {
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
    if (encoding != NULL && !head.is_empty) {
        TRY(marked ? check_mark(mark, encoding, name, err) : check_byte_order_is_named(encoding, name, err));
    }
    if (marked && strcmp(mark->name, "UTF-8") != 0) {
        return push(s, mark->name, mark->pattern.length, name, err);
    }
    return encoding != NULL ? push(s, encoding, 0, name, err) : RECUT_OK;
}
