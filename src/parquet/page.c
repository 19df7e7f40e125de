/* Data pages are of the first version, which every reader takes. */
#include "parquet/page.h"

#include "base/diagnostic.h"
#include "base/os.h"
#include "parquet/plain.h"
#include "parquet/rle.h"

#include <stdlib.h>
#include <zstd.h>

/* From parquet.thrift: the fields of PageHeader, and those of the two headers within it. */
enum {
    HEADER_TYPE = 1,
    HEADER_UNCOMPRESSED_SIZE,
    HEADER_COMPRESSED_SIZE,
    HEADER_CRC,
    HEADER_OF_DATA,
    HEADER_OF_DICTIONARY = 7
};
enum { INNER_VALUE_COUNT = 1, INNER_ENCODING, INNER_DEFINITION_ENCODING, INNER_REPETITION_ENCODING };

enum { ZSTD_LEVEL = 1 };

/* Sizes are 32-bit and signed, and compression may add a little. */
#define LONGEST_PAGE (2 * GIB - 16 * MIB)

static recut_status append_levels(const buffer *levels, uint8_t most, buffer *out, recut_error *err) {
    if (most == 0) {
        return RECUT_OK;
    }
    const size_t start = out->length;
    TRY(buffer_append(out, &(uint32_t){0}, LENGTH_BYTES, err));
    TRY(rle_append_levels(levels->data, levels->length, bits_for(most), out, err));
    memcpy(out->data + start, &(uint32_t){(uint32_t)(out->length - start - LENGTH_BYTES)}, LENGTH_BYTES);
    return RECUT_OK;
}

static recut_status append_body(const page *p, buffer *out, recut_error *err) {
    const page_content *c = &p->content;
    if (p->kind != PAGE_OF_ENTRIES) {
        TRY(append_levels(&c->repetitions, p->leaf->most_repetition, out, err));
        TRY(append_levels(&c->definitions, p->leaf->most_definition, out, err));
    }
    if (p->kind == PAGE_OF_INDEXES) {
        TRY(buffer_append(out, &p->index_bits, 1, err));
        return rle_append_indexes((const uint16_t *)(const void *)c->indexes.data, c->value_count,
                                  p->index_bits, out, err);
    }
    return p->leaf->physical == PHYSICAL_BOOLEAN
               ? append_packed_flags(c->values.data, c->value_count, out, err)
               : buffer_append(out, c->values.data, c->values.length, err);
}

static recut_status compress_zstd(page_encoder *e, recut_error *err) {
    const buffer *plain = &e->plain;
    buffer *packed = &e->packed;
    TRY(buffer_reserve(packed, ZSTD_compressBound(plain->length), err));
    if (e->zstd == NULL && (e->zstd = ZSTD_createCCtx()) == NULL) {
        return FAIL_MEMORY(err);
    }
    size_t length = ZSTD_compressCCtx(e->zstd, packed->data, ZSTD_compressBound(plain->length), plain->data,
                                      plain->length, ZSTD_LEVEL);
    packed->length = ZSTD_isError(length) ? 0 : length;
    return ZSTD_isError(length) ? FAIL_MEMORY(err) : RECUT_OK;
}

static recut_status compress_body(page_encoder *e, slice *stored, recut_error *err) {
    TRY(e->compression == CODEC_ZSTD   ? compress_zstd(e, err)
        : e->compression == CODEC_GZIP ? gzip_append_member(buffer_slice(&e->plain), &e->packed, err)
                                       : RECUT_OK);
    *stored = buffer_slice(e->compression == CODEC_NONE ? &e->plain : &e->packed);
    return RECUT_OK;
}

static recut_status write_header(page_encoder *e, const page *p, size_t value_count, slice stored,
                                 recut_error *err) {
    const bool is_data = p->kind != PAGE_OF_ENTRIES;
    thrift_writer t = {.out = &e->header};
    thrift_begin(&t, THRIFT_NO_FIELD);
    thrift_i32(&t, HEADER_TYPE, is_data ? PAGE_TYPE_DATA : PAGE_TYPE_DICTIONARY);
    thrift_i32(&t, HEADER_UNCOMPRESSED_SIZE, (int32_t)e->plain.length);
    thrift_i32(&t, HEADER_COMPRESSED_SIZE, (int32_t)stored.length);
    thrift_i32(&t, HEADER_CRC, (int32_t)gzip_crc_of(stored));
    thrift_begin(&t, is_data ? HEADER_OF_DATA : HEADER_OF_DICTIONARY);
    thrift_i32(&t, INNER_VALUE_COUNT, (int32_t)value_count);
    thrift_i32(&t, INNER_ENCODING, p->kind == PAGE_OF_INDEXES ? ENCODING_RLE_DICTIONARY : ENCODING_PLAIN);
    if (is_data) {
        thrift_i32(&t, INNER_DEFINITION_ENCODING, ENCODING_RLE);
        thrift_i32(&t, INNER_REPETITION_ENCODING, ENCODING_RLE);
    }
    thrift_end(&t);
    thrift_end(&t);
    return thrift_outcome(&t, err);
}

recut_status page_encode(page_encoder *e, page *p, recut_error *err) {
    const page_content *c = &p->content;
    p->level_count = c->definitions.length;
    p->statistics.nulls = p->kind != PAGE_OF_ENTRIES ? p->level_count - c->value_count : 0;
    e->header.length = 0;
    TRY(append_body(p, &e->plain, err));
    if (e->plain.length > LONGEST_PAGE || p->level_count > LONGEST_PAGE) {
        return FAIL_AS(err, PARQUET_PAGE_TOO_LONG, NULL);
    }
    if (p->kind != PAGE_OF_INDEXES) {
        statistics_add(&p->statistics, p->leaf, buffer_slice(&c->values));
    }
    const size_t value_count = p->kind != PAGE_OF_ENTRIES ? p->level_count : c->value_count;
    page_content_free(&p->content);
    slice stored;
    TRY(compress_body(e, &stored, err));
    TRY(write_header(e, p, value_count, stored, err));
    p->uncompressed_bytes = e->header.length + e->plain.length;
    p->stored_bytes = e->header.length + stored.length;
    buffer_recycle(e->compression == CODEC_NONE ? &e->packed : &e->plain); /* the one that is not stored */
    if ((p->stored = os_malloc(p->stored_bytes)) == NULL) {
        return FAIL_MEMORY(err);
    }
    memcpy(p->stored, e->header.data, e->header.length);
    memcpy(p->stored + e->header.length, stored.data, stored.length);
    buffer_recycle(&e->plain);
    buffer_recycle(&e->packed);
    return RECUT_OK;
}

void page_encoder_free(page_encoder *e) {
    buffer_free(&e->plain);
    buffer_free(&e->packed);
    buffer_free(&e->header);
    ZSTD_freeCCtx(e->zstd);
}

void page_content_free(page_content *content) {
    buffer_free(&content->definitions);
    buffer_free(&content->repetitions);
    buffer_free(&content->values);
    buffer_free(&content->indexes);
    content->value_count = 0;
}

void pages_free(page *first) {
    while (first != NULL) {
        page *next = first->next;
        page_content_free(&first->content);
        free(first->stored);
        free(first);
        first = next;
    }
}
