#include "reader/public_source.h"

#include "base/escape.h"
#include "base/os.h"
#include "source/callback.h"
#include "source/file.h"

#include <stdlib.h>

/* An input that is not a path. */
typedef struct {
    slice bytes;
    read_callback callback; /* its function is NULL for bytes */
    atomic_bool was_opened;
} supplied_input;

/* Where absolute paths are given too, the dot keeps them from passing for relative ones. */
#define DIRECTORY_END "/./"

struct recut_source {
    atomic_size_t references;
    cancel_token cancel;
    buffer directory;                  /* of relative paths, with DIRECTORY_END; empty for the current one */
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
    buffer_free(&source->directory);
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

recut_status recut_source_set_directory(recut_source *source, const char *directory, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    if (source->references > 1 || directory == NULL || directory[0] != '/') {
        return FAIL(err, RECUT_USAGE,
                    "a source's directory is an absolute path, and is set before anything is open on it");
    }
    source->directory.length = 0;
    return buffer_printf(&source->directory, err, "%s" DIRECTORY_END,
                         strcmp(directory, "/") == 0 ? "" : directory);
}

void recut_source_cancel(recut_source *source) {
    source->cancel.cancelled = true;
}

const cancel_token *public_source_token(const recut_source *source) {
    return &source->cancel;
}

static bool is_read_once(void *context, size_t index) {
    const read_callback *callback = &((const recut_source *)context)->supplied.items[index].callback;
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

/* Sets *DIRECTORY to what it puts before the relative ones. */
static recut_status resolve_paths(const recut_source *source, listing *paths, slice *directory,
                                  recut_error *err) {
    TRY(listing_of_names((const char *const *)source->names.items, ARRAY_COUNT(source->names), paths, err));
    bool has_absolute = false;
    for (size_t i = 0; i < paths->count; i++) {
        has_absolute |= paths->paths[i][0] == '/';
    }
    *directory = buffer_slice(&source->directory);
    directory->length -= directory->length > 0 && !has_absolute ? strlen(DIRECTORY_END) - 1 : 0;
    for (char **path = paths->paths; directory->length > 0 && path < paths->paths + paths->count; path++) {
        buffer joined = {0};
        if (**path != '/' && **path != '\0' && !is_standard_input(*path)) {
            TRY(buffer_printf(&joined, err, "%.*s%s", (int)directory->length, (const char *)directory->data,
                              *path));
            free(*path);
            *path = (char *)joined.data;
        }
    }
    return RECUT_OK;
}

recut_status public_source_list_inputs(recut_source *source, const recut_options *options, input_set *in,
                                       recut_error *err) {
    *in = (input_set){.config.options = options};
    if (ARRAY_COUNT(source->names) == 0) {
        return FAIL(err, RECUT_USAGE, "the source has no input");
    }
    if (!holds_paths(source)) {
        in->opener = (stored_opener){open_supplied, source, is_read_once};
        return listing_of_names((const char *const *)source->names.items, ARRAY_COUNT(source->names),
                                &in->files, err);
    }
    listing given = {0};
    recut_status status = resolve_paths(source, &given, &in->directory, err);
    if (status == RECUT_OK) {
        status = listing_make(options, (const char *const *)given.paths, given.count, &in->files, err);
    }
    listing_free(&given);
    return status;
}

recut_status public_source_open(recut_source *source, const recut_options *options, input_set *in,
                                recut_error *err) {
    TRY(public_source_list_inputs(source, options, in, err));
    return input_set_open_listed(options, in, err);
}
