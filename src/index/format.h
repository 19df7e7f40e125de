/* The stored form of an index, which docs/index-format.md describes. */
#ifndef RECUT_INDEX_FORMAT_H
#define RECUT_INDEX_FORMAT_H

#include "framing/signature.h"
#include "index/checkpoint.h"

enum { INDEX_MOST_CHECKPOINTS = 1 << 20, INDEX_MOST_BYTES = 256 << 20 };

/* What an index must have been made from, besides the bytes around its cuts. */
typedef struct {
    uint64_t size;        /* as stored */
    uint64_t modified_ms; /* since 1970 */
    uint64_t signature;   /* of the framing */
    uint64_t decoding;    /* 0 for a plain file; else index_decoding */
} file_identity;

/* For a file system on which copies do not keep their time. */
#define INDEX_ANY_TIME UINT64_MAX

/* The first checkpoint is where the records start. In a plain file, each other one is the first cut at or
 * after the lowest multiple of the interval that lies beyond the checkpoint before it. In a decoded file they
 * follow restart points, which are about an interval apart, or more. All zeros is an empty index. */
typedef struct {
    file_identity file;
    uint64_t text_size; /* of the bytes that are framed */
    uint64_t interval;  /* in stored bytes */
    scan_stats stats;
    ARRAY_OF(checkpoint) checkpoints;
    buffer windows;
} cut_index;

static inline size_t index_length(const cut_index *index) {
    return ARRAY_COUNT(index->checkpoints);
}

/* The deflated window of one of the checkpoints. */
static inline slice index_window(const cut_index *index, const checkpoint *mark) {
    return mark->window_size > 0 ? (slice){index->windows.data + mark->window_at, mark->window_size}
                                 : (slice){0};
}

/* A hash of the options that decide what a compressed or transcoded file decodes to. It is never 0. */
uint64_t index_decoding(const recut_options *options);

/* In version 1 for a plain file, so that the first release reads it. */
recut_status index_encode(const cut_index *index, buffer *stored, recut_error *err);

/* Takes any bytes. RECUT_IO means that they are no index that this release can use, and the text, which
 * completes "the index ...", says why. Free *INDEX either way. */
recut_status index_parse(slice stored, cut_index *index, recut_error *err);

#define INDEX_OUT_OF_DATE "is out of date"

/* Fails as index_parse does. */
recut_status index_check_identity(const cut_index *index, const file_identity *file, recut_error *err);

void index_warn_unused(const recut_options *options, const char *file, const char *why);

void index_free(cut_index *index);

#endif
