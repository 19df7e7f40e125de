#include "source/source.h"

#include "base/shown.h"
#include "source/decoder.h"
#include "source/members.h"
#include "source/peek.h"
#include "source/stored.h"

static recut_status stack_layers(const recut_options *options, const char *name, stream **s,
                                 recut_error *err) {
    stream_head head;
    TRY(stream_peek(s, &head, err));
    const signature *found = head.signature;
    if (found != NULL && found->packing != NOT_PACKED) {
        TRY(members_push(s, found, name, options->memory, err));
        TRY(stream_peek(s, &head, err));
        found = head.signature;
    }
    if (found != NULL && found->packing != NOT_PACKED) {
        return FAIL(err, RECUT_USAGE,
                    "%s: it is compressed twice, the first time with %s\n  decompress it once first",
                    SHOWN(name), found->name);
    }
    if (found != NULL && found->advice != NULL) {
        return FAIL(err, RECUT_USAGE, "%s: this is %s, not text\n  %s", SHOWN(name), found->name,
                    found->advice);
    }
    return decoder_push(s, option_string(&options->encoding), name, err);
}

static recut_status finish_opening(const recut_options *options, const char *name, stream **s,
                                   recut_error *err) {
    recut_status status = stack_layers(options, name, s, err);
    if (status != RECUT_OK) {
        stream_close(*s);
        *s = NULL;
    }
    return status;
}

recut_status source_open(const recut_options *options, const char *path, const watch *stopping,
                         stream **opened, recut_error *err) {
    TRY(stored_open(path, options->watch, stopping, opened, err));
    return finish_opening(options, name_of_path(path), opened, err);
}

recut_status source_open_bytes(const recut_options *options, const char *name, slice bytes, stream **opened,
                               recut_error *err) {
    TRY(stored_open_bytes(bytes, options->watch, opened, err));
    return finish_opening(options, name, opened, err);
}
