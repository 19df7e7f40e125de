/* Fills the column chunks of one leaf, a page at a time. */
#ifndef RECUT_PARQUET_CHUNK_H
#define RECUT_PARQUET_CHUNK_H

#include "parquet/dictionary.h"
#include "parquet/flatten.h"

/* One leaf's pages in one row group, which it owns. Starts as all zeros. */
typedef struct {
    page *first, *last;
} column_chunk;

/* One thread's. Starts as all zeros. */
typedef struct {
    page_list closed; /* the pages that are ready for page_encode; the caller takes them */
    buffer spare;
} chunk_scratch;

void chunk_scratch_free(chunk_scratch *s);

/* Starts as zeros but for the first two members. One thread uses it at a time. */
typedef struct {
    const parquet_leaf *leaf;
    size_t dictionary_bytes; /* the most */
    uint64_t numbered;       /* for flatten_numbers */
    page_content open;
    size_t open_weight;
    dictionary dictionary;
    /* Values may start to repeat only after some pages. Until it is known whether the dictionary pays, the
     * chunk's pages wait with both their values and their indexes. */
    bool is_decided;
} chunk_filler;

recut_status chunk_add(chunk_filler *f, column_chunk *chunk, row_range rows, chunk_scratch *s,
                       recut_error *err);

/* F is then ready for another chunk. */
recut_status chunk_end(chunk_filler *f, column_chunk *chunk, chunk_scratch *s, recut_error *err);

void chunk_filler_free(chunk_filler *f);

#endif
