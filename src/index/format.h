/* The stored form of an index, which docs/index-format.md describes. */
#ifndef RECUT_INDEX_FORMAT_H
#define RECUT_INDEX_FORMAT_H

#include "framing/cut.h"
#include "framing/signature.h"
#include "source/stream.h"

/* A cut, and a hash of the bytes around it by which to tell that they have changed. */
typedef struct {
    cut at;
    uint64_t hash;
} checkpoint;

enum { INDEX_MOST_CHECKPOINTS = 1 << 20, INDEX_MOST_BYTES = 256 << 20 };

/* The first checkpoint is where the records start. Each other one is the first cut at or after the lowest
 * multiple of the interval that lies beyond the checkpoint before it. All zeros is an empty index. */
typedef struct {
    uint64_t file_size;
    uint64_t modified_ms; /* since 1970 */
    uint64_t signature;   /* of the framing */
    uint64_t interval;
    scan_stats stats;
    ARRAY_OF(checkpoint) checkpoints;
} cut_index;

static inline size_t index_length(const cut_index *index) {
    return ARRAY_COUNT(index->checkpoints);
}

recut_status checkpoint_hash(stream *bytes, uint64_t offset, uint64_t *hash, recut_error *err);

recut_status index_encode(const cut_index *index, buffer *stored, recut_error *err);

/* Takes any bytes. RECUT_IO means that they are no index that this release can use, and the text, which
 * completes "the index ...", says why. Free *INDEX either way. */
recut_status index_parse(slice stored, cut_index *index, recut_error *err);

/* What an index must have been made from, besides the bytes around its cuts. */
typedef struct {
    uint64_t size, modified_ms, signature;
} file_identity;

/* For a file system on which copies do not keep their time. */
#define INDEX_ANY_TIME UINT64_MAX

#define INDEX_OUT_OF_DATE "is out of date"
#define INDEX_NEEDS_RANDOM_ACCESS                                                                            \
    "a compressed or decoded file can only be read from its start, so it takes no index"

/* Fails as index_parse does. */
recut_status index_check_identity(const cut_index *index, const file_identity *file, recut_error *err);

void index_warn_unused(const recut_options *options, const char *file, const char *why);

void index_free(cut_index *index);

#endif
