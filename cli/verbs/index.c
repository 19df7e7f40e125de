#include "base/escape.h"
#include "invocation.h"
#include "reader/input_set.h"
#include "source/zip_archive.h"
#include "verbs/indexing.h"

static recut_status index_file(const read_config *config, const char *path, recut_error *err) {
    if (zip_archive_length(path) > 0) {
        return FAIL(err, RECUT_USAGE, "%s: a member of a zip archive cannot be indexed; unpack it first",
                    ESCAPED(path));
    }
    return index_write(config, path, err);
}

recut_status verb_index(invocation *call, recut_error *err) {
    if (call->given[FLAG_REJECTS] != NULL) {
        return FAIL(err, RECUT_USAGE,
                    "only a clean file can be indexed, so index takes no --rejects\n"
                    "  make a clean copy with recut cat --rejects FILE -o COPY, and index that");
    }
    input_set in;
    recut_status status = input_set_open(call->options, call->inputs, call->input_count, &in, err);
    if (status == RECUT_OK) {
        progress_begin_phase(call->options->progress, "indexing", in.files.stored_bytes);
    }
    for (size_t i = 0; status == RECUT_OK && i < in.files.count; i++) {
        status = index_file(&in.config, in.files.paths[i], err);
    }
    input_set_close(&in);
    return status;
}
