#include "reader/public_source.h"

#include "base/escape.h"
#include "base/os.h"
#include "source/callback.h"
#include "source/file.h"
#include "source/file_facts.h"
#include "source/source.h"

#include <stdlib.h>

/* An input that is not a path. */
typedef struct {
    slice bytes;
    read_callback callback; /* its function is NULL for bytes */
    atomic_bool was_opened;
} supplied_input;

struct recut_source {
    atomic_size_t references;
    cancel_token cancel;
    ARRAY_OF(char *) names;            /* each its own */
    ARRAY_OF(supplied_input) supplied; /* one for each name, or none if those are paths */
};

static bool holds_paths(const recut_source *source) {
    return ARRAY_COUNT(source->supplied) == 0;
}

recut_source *recut_source_new(void) {
    recut_source *source = os_calloc(1, sizeof *source);
    return source != NULL ? public_source_retain(source) : NULL;
}

recut_source *public_source_retain(recut_source *source) {
    source->references++;
    return source;
}

void recut_source_free(recut_source *source) {
    if (source == NULL || --source->references > 0) {
        return;
    }
    listing_free(&(listing){.paths = source->names.items, .count = ARRAY_COUNT(source->names)});
    buffer_free(&source->supplied.bytes);
    free(source);
}

/* SUPPLIED is NULL for a path. A failure leaves SOURCE as it was. */
static recut_status add(recut_source *source, const char *name, const supplied_input *supplied,
                        recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    if (source->references > 1) {
        return FAIL(err, RECUT_USAGE, "nothing can be added to a source while something is open on it");
    }
    if (ARRAY_COUNT(source->names) > 0 && holds_paths(source) != (supplied == NULL)) {
        return FAIL(err, RECUT_USAGE, "a source cannot hold paths together with other kinds of input");
    }
    TRY(ARRAY_RESERVE(source->names, 1, err));
    TRY(ARRAY_RESERVE(source->supplied, 1, err));
    char *copy = os_strdup(name != NULL ? name : "memory");
    if (copy == NULL) {
        return FAIL_MEMORY(err);
    }
    source->names.items[ARRAY_COUNT(source->names)] = copy;
    source->names.bytes.length += sizeof copy;
    return supplied != NULL ? ARRAY_APPEND(source->supplied, supplied, err) : RECUT_OK;
}

recut_status recut_source_add_path(recut_source *source, const char *path, recut_error *error) {
    /* A NULL path is then a file that does not exist. */
    return add(source, path != NULL ? path : "", NULL, error);
}

recut_status recut_source_add_bytes(recut_source *source, const char *name, const void *bytes, size_t length,
                                    recut_error *error) {
    return add(source, name, &(supplied_input){.bytes = {bytes, length}}, error);
}

recut_status recut_source_add_callback(recut_source *source, const char *name, recut_read_function *read,
                                       void *context, recut_access access, uint64_t size,
                                       recut_error *error) {
    recut_error ignored;
    if (read == NULL || (unsigned)access > RECUT_ACCESS_RANDOM) {
        return FAIL(error != NULL ? error : &ignored, RECUT_USAGE,
                    "a callback needs a read function and one of the RECUT_ACCESS_ values");
    }
    return add(source, name, &(supplied_input){.callback = {read, context, access, size}}, error);
}

void recut_source_cancel(recut_source *source) {
    source->cancel.cancelled = true;
}

const cancel_token *public_source_token(const recut_source *source) {
    return &source->cancel;
}

recut_status public_source_list(const recut_source *source, const recut_options *options, listing *files,
                                recut_error *err) {
    const char *const *names = (const char *const *)source->names.items;
    size_t count = ARRAY_COUNT(source->names);
    *files = (listing){0};
    if (count == 0) {
        return FAIL(err, RECUT_USAGE, "the source has no input");
    }
    return holds_paths(source) ? listing_make(options, names, count, files, err)
                               : listing_of_names(names, count, files, err);
}

bool public_source_is_read_once(const recut_source *source, const listing *files, size_t index) {
    if (holds_paths(source)) {
        return file_is_read_once(files->paths[index]);
    }
    const read_callback *callback = &source->supplied.items[index].callback;
    return callback->read != NULL && callback->access == RECUT_ACCESS_ONCE;
}

static recut_status open_supplied(void *context, size_t index, const cancel_token *stopping, stream **stored,
                                  recut_error *err) {
    recut_source *source = context;
    supplied_input *supplied = &source->supplied.items[index];
    const char *name = source->names.items[index];
    if (supplied->callback.read == NULL) {
        return file_open_bytes(supplied->bytes, NULL, stored, err);
    }
    if (supplied->callback.access == RECUT_ACCESS_ONCE && atomic_exchange(&supplied->was_opened, true)) {
        return FAIL(err, RECUT_USAGE, "%s: can be read only once, and has been", ESCAPED(name));
    }
    return callback_stream_open(supplied->callback, name, stopping, stored, err);
}

recut_status public_source_open_stored(recut_source *source, const listing *files, size_t index,
                                       const cancel_token *stopping, stream **stored, recut_error *err) {
    *stored = NULL;
    return holds_paths(source) ? listing_open(files, index, NULL, stopping, stored, err)
                               : open_supplied(source, index, stopping, stored, err);
}

recut_status public_source_open_decoded(recut_source *source, const recut_options *options,
                                        const listing *files, size_t index, stream **decoded,
                                        recut_error *err) {
    const char *path = files->paths[index];
    if (holds_paths(source)) {
        return source_open_listed(options, files, index, options->cancel, decoded, err);
    }
    TRY(open_supplied(source, index, options->cancel, decoded, err));
    return source_open_stream(options, name_of_path(path), decoded, err);
}

recut_status public_source_open(recut_source *source, const recut_options *options, input_set *in,
                                recut_error *err) {
    *in = (input_set){0};
    if (!holds_paths(source)) {
        in->opener = (stored_opener){open_supplied, source};
    }
    TRY(public_source_list(source, options, &in->files, err));
    return input_set_open_listed(options, in, err);
}
