#include "source/source.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/machine.h"
#include "base/utf8.h"
#include "options/warn.h"
#include "source/decoded_stream.h"
#include "source/decompress.h"
#include "source/encoding.h"
#include "source/file.h"
#include "source/zip_archive.h"

#include <inttypes.h>

/* Large enough that handing a chunk over costs little, and small enough to stay in a cache. */
#define CHUNK_BYTES (512 * KIB)

/* Hadoop's own forms of these have no magic number, so they would pass for text. */
static recut_status refuse_unread_suffix(const char *name, recut_error *err) {
    static const char *const unread[] = {".snappy", ".lz4", ".lzo_deflate"};
    const char *suffix = strrchr(name, '.');
    for (size_t i = 0; suffix != NULL && i < COUNT_OF(unread); i++) {
        if (is_word_in_any_case(suffix, unread[i])) {
            return FAIL(err, RECUT_USAGE,
                        "%s: Hadoop's %s files are read only on a cluster\n"
                        "  pipe it through hadoop fs -text, or rename it if it is text",
                        ESCAPED(name), unread[i]);
        }
    }
    return RECUT_OK;
}

/* Text in another encoding has no control codes, and a dump that has them is UTF-8. */
static bool is_binary(slice head) {
    bool has_control = false;
    for (size_t i = 0; i < head.length; i++) {
        has_control |= head.data[i] < ' ' && !is_white_space(head.data[i]);
    }
    size_t valid = utf8_valid_length(head.data, head.length);
    return has_control && valid < head.length &&
           utf8_character_length(head.data + valid, head.length - valid) == 0;
}

/* The bytes decide where they show a format. Zlib data that is damaged near its start does not. */
static recut_status heed_suffix(const char *name, stream_head *head, const char **missing, recut_error *err) {
    if (head->length == 0 || head->codec != CODEC_NONE) {
        return RECUT_OK;
    }
    codec promised = codec_of_path(name);
    if (promised != CODEC_NONE && codec_match(promised, stream_head_bytes(head)) == MAGIC_PRESENT) {
        head->codec = promised;
    } else {
        *missing = promised != CODEC_NONE  ? codec_type_of(promised)->name
                   : is_named_as_zip(name) ? "zip"
                                           : NULL;
    }
    return head->magic == NULL ? refuse_unread_suffix(name, err) : RECUT_OK;
}

static recut_status stack_layers(const recut_options *options, const char *name, bool is_path, stream **s,
                                 recut_error *err) {
    stream_head head;
    const char *missing = NULL;
    TRY(stream_peek(s, &head, err));
    TRY(is_path ? heed_suffix(name, &head, &missing, err) : RECUT_OK);
    if (missing != NULL && head.magic == NULL && !options_reads_binary(options) && !options->only_checks &&
        is_binary(stream_head_bytes(&head))) {
        return FAIL_AS(err, NOT_COMPRESSED_NOR_TEXT, name, missing);
    }
    if (head.codec != CODEC_NONE) {
        TRY(decompress_push(s, &head, options, name, err));
    }
    if (!options_reads_binary(options)) {
        TRY(encoding_push(s, options, name, err));
    }
    (*s)->codec = head.codec;
    (*s)->missing_format = missing;
    return RECUT_OK;
}

static recut_status close_if_failed(recut_status status, stream **s) {
    if (status != RECUT_OK) {
        stream_close(*s);
        *s = NULL;
    }
    return status;
}

recut_status source_open_stream(const recut_options *options, const char *name, stream **s,
                                recut_error *err) {
    return close_if_failed(stack_layers(options, name, false, s, err), s);
}

recut_status source_open_listed(const recut_options *options, const listing *files, size_t index,
                                const cancel_token *stopping, stream **opened, recut_error *err) {
    TRY(listing_open(files, index, options->progress, stopping, opened, err));
    return close_if_failed(stack_layers(options, name_of_path(files->paths[index]), true, opened, err),
                           opened);
}

recut_status source_open(const recut_options *options, const char *path, const cancel_token *stopping,
                         stream **opened, recut_error *err) {
    return source_open_listed(options, &(listing){.paths = (char **)&path, .count = 1}, 0, stopping, opened,
                              err);
}

recut_status source_open_bytes(const recut_options *options, const char *name, slice bytes, stream **opened,
                               recut_error *err) {
    TRY(file_open_bytes(bytes, options->progress, opened, err));
    return source_open_stream(options, name, opened, err);
}

recut_status source_decode_ahead(stream *s, const recut_options *options, size_t threads,
                                 const cancel_token *stopping, recut_error *err) {
    for (; stream_is_decoded(s); s = ((decoded_stream *)s)->input.under) {
        decoded_stream *d = (decoded_stream *)s;
        if (d->coding->restarts != RESTARTS_NONE && d->leader->outcome == RECUT_OK) {
            /* Threads that have no CPU would only fill more memory. */
            chunk_limits limits = {
                threads, stopping,
                min_size(min_size(threads, machine_cpus()) * d->coding->ahead_bytes, options_memory(options)),
                min_size(CHUNK_BYTES, options->split_size)};
            const restart_list *list = d->leader->limit_bit != NO_BIT ? &d->guarded_list : NULL;
            TRY(chunk_queue_open(&d->input, d->leader, &limits, list, d->next_listed, &d->chunks, err));
        }
    }
    return RECUT_OK;
}

recut_status source_check_not_overwritten(stream *s, const char *name, recut_error *err) {
    stream *stored = stream_stored(s);
    if (stored->was_overwritten != NULL && stored->was_overwritten(stored)) {
        return FAIL_AS(err, FILE_CHANGED, name);
    }
    return RECUT_OK;
}

recut_status source_check_at_end(stream *s, const recut_options *options, const char *name,
                                 recut_error *err) {
    TRY(source_check_not_overwritten(s, name, err));
    stream *stored = stream_stored(s);
    if (stored->has_grown != NULL && stored->has_grown(stored)) {
        WARN(options, FILE_GREW, name, stored->size);
    }
    for (; stream_is_decoded(s); s = ((decoded_stream *)s)->input.under) {
        const decoder *leader = ((decoded_stream *)s)->leader;
        if (leader->coding->type->report != NULL) {
            leader->coding->type->report(leader->state, options);
        }
    }
    return RECUT_OK;
}
