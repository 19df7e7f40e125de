#include "index/index.h"
#include "base/escape.h"
#include "invocation.h"
#include "reader/cursor.h"
#include "reader/input_set.h"
#include "source/source.h"
#include "source/zip_archive.h"
#include "verbs/indexing.h"

/* Indexing opens a file many times, and so in silence. This gives the warnings about its head once. */
static recut_status check_head(const read_config *config, const char *path, recut_error *err) {
    recut_options unheard = *config->options;
    unheard.quiet = true;
    unheard.progress = NULL;
    stream *bytes = NULL;
    cursor *c = NULL;
    TRY(source_open(&unheard, path, unheard.cancel, &bytes, err));
    recut_status status = cursor_open(config, path, bytes, &c, err);
    cursor_close(c);
    return status;
}

static recut_status index_file(const read_config *config, const char *path, recut_error *err) {
    if (zip_archive_length(path) > 0) {
        return FAIL(err, RECUT_USAGE, "%s: a member of a zip archive cannot be indexed; unpack it first",
                    ESCAPED(path));
    }
    TRY(index_identify(path, &(file_identity){0}) ? check_head(config, path, err) : RECUT_OK);
    return index_write(config, path, err);
}

recut_status verb_index(invocation *call, recut_error *err) {
    if (call->options->rejects.data != NULL) {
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
