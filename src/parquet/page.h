/* A page: filled with levels and plain values, and then encoded and compressed on any thread. */
#ifndef RECUT_PARQUET_PAGE_H
#define RECUT_PARQUET_PAGE_H

#include "codec/codec.h"
#include "parquet/statistics.h"

/* From parquet.thrift. */
enum { PAGE_TYPE_DATA = 0, PAGE_TYPE_DICTIONARY = 2 };
enum { ENCODING_PLAIN = 0, ENCODING_RLE = 3, ENCODING_RLE_DICTIONARY = 8 };

typedef enum { PAGE_OF_VALUES, PAGE_OF_INDEXES, PAGE_OF_ENTRIES, PAGE_KINDS } page_kind;

/* What a page holds until it is encoded. A level takes a byte, and an index a uint16_t. */
typedef struct {
    buffer definitions, repetitions, values, indexes;
    size_t value_count; /* without the nulls */
} page_content;

void page_content_free(page_content *content);

typedef struct page {
    struct page *next; /* in its column chunk */
    const parquet_leaf *leaf;
    page_kind kind;
    uint8_t index_bits;
    page_content content;

    /* Encoding sets these, and frees the content. */
    uint8_t *stored; /* with its header */
    size_t stored_bytes, uncompressed_bytes, level_count;
    statistics statistics; /* the bounds of indexes are left to the dictionary's page */
} page;

typedef ARRAY_OF(page *) page_list;

/* One thread's. Starts as zeros but for the codec, which is none, gzip or zstd. */
typedef struct {
    codec compression;
    buffer plain, packed; /* the body of the page in hand */
    buffer header;
    struct ZSTD_CCtx_s *zstd;
} page_encoder;

recut_status page_encode(page_encoder *e, page *p, recut_error *err);

void page_encoder_free(page_encoder *e);

/* With the pages that follow it. Accepts NULL. */
void pages_free(page *first);

#endif
