#include "source/source.h"

#include "source/decompress.h"
#include "source/file.h"
#include "source/peek.h"
#include "source/transcode.h"

static recut_status stack_layers(const recut_options *options, const char *name, stream **s,
                                 recut_error *err) {
    stream_head head;
    TRY(stream_peek(s, &head, err));
    if (head.codec != CODEC_NONE) {
        TRY(decompress_push(s, head.codec, name, options->memory, err));
    }
    if (!options_reads_binary(options)) {
        TRY(transcode_push(s, option_string(&options->encoding), name, err));
    }
    (*s)->codec = head.codec;
    return RECUT_OK;
}

recut_status source_open_stream(const recut_options *options, const char *name, stream **s,
                                recut_error *err) {
    recut_status status = stack_layers(options, name, s, err);
    if (status != RECUT_OK) {
        stream_close(*s);
        *s = NULL;
    }
    return status;
}

recut_status source_open(const recut_options *options, const char *path, const cancel_token *stopping,
                         stream **opened, recut_error *err) {
    TRY(file_open(path, options->progress, stopping, opened, err));
    return source_open_stream(options, name_of_path(path), opened, err);
}

recut_status source_open_bytes(const recut_options *options, const char *name, slice bytes, stream **opened,
                               recut_error *err) {
    TRY(file_open_bytes(bytes, options->progress, opened, err));
    return source_open_stream(options, name, opened, err);
}
