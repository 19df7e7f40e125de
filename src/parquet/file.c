#include "parquet/file.h"

#include "base/diagnostic.h"

#define MAGIC "PAR1"

/* From parquet.thrift: the fields of FileMetaData, RowGroup, ColumnChunk, ColumnMetaData, PageEncodingStats
 * and ColumnOrder, and the codecs. */
enum { FOOTER_VERSION = 1, FOOTER_SCHEMA, FOOTER_ROWS, FOOTER_GROUPS, FOOTER_CREATED_BY = 6, FOOTER_ORDERS };
enum { GROUP_COLUMNS = 1, GROUP_UNCOMPRESSED_SIZE, GROUP_ROWS, GROUP_OFFSET = 5, GROUP_COMPRESSED_SIZE };
enum { CHUNK_UNUSED_OFFSET = 2, CHUNK_METADATA };
enum {
    COLUMN_TYPE = 1,
    COLUMN_ENCODINGS,
    COLUMN_PATH,
    COLUMN_CODEC,
    COLUMN_VALUE_COUNT,
    COLUMN_UNCOMPRESSED_SIZE,
    COLUMN_COMPRESSED_SIZE,
    COLUMN_DATA_OFFSET = 9,
    COLUMN_DICTIONARY_OFFSET = 11,
    COLUMN_STATISTICS,
    COLUMN_PAGE_COUNTS
};
enum { PAGES_TYPE = 1, PAGES_ENCODING, PAGES_COUNT };
enum { ORDER_OF_TYPE = 1 };
enum { STORED_UNCOMPRESSED = 0, STORED_GZIP = 2, STORED_ZSTD = 6 };

typedef struct {
    uint64_t offset, data_offset, uncompressed_bytes, stored_bytes, level_count;
    int32_t pages[PAGE_KINDS];
    statistics statistics;
} chunk_summary;

static recut_status put(parquet_file *f, const void *bytes, size_t length, recut_error *err) {
    f->offset += length;
    return sink_write(f->out, bytes, length, err);
}

static recut_status begin_file(parquet_file *f, recut_error *err) {
    return f->offset == 0 ? put(f, MAGIC, sizeof MAGIC - 1, err) : RECUT_OK;
}

static recut_status put_chunk(parquet_file *f, const column_chunk *chunk, chunk_summary *sum,
                              recut_error *err) {
    *sum = (chunk_summary){.offset = f->offset, .data_offset = f->offset};
    for (const page *p = chunk->first; p != NULL; p = p->next) {
        TRY(put(f, p->stored, p->stored_bytes, err));
        sum->data_offset = p->kind == PAGE_OF_ENTRIES ? f->offset : sum->data_offset;
        sum->uncompressed_bytes += p->uncompressed_bytes;
        sum->stored_bytes += p->stored_bytes;
        sum->level_count += p->level_count;
        sum->pages[p->kind]++;
        statistics_merge(&sum->statistics, p->leaf, &p->statistics);
    }
    return RECUT_OK;
}

/* From these a reader learns whether the dictionary has every value, and so can settle a filter. */
static void describe_pages(const chunk_summary *sum, thrift_writer *t) {
    size_t kinds = 0;
    for (page_kind kind = 0; kind < PAGE_KINDS; kind++) {
        kinds += sum->pages[kind] > 0;
    }
    thrift_list(t, COLUMN_PAGE_COUNTS, THRIFT_STRUCT, kinds);
    for (page_kind kind = 0; kind < PAGE_KINDS; kind++) {
        if (sum->pages[kind] > 0) {
            thrift_begin(t, THRIFT_NO_FIELD);
            thrift_i32(t, PAGES_TYPE, kind == PAGE_OF_ENTRIES ? PAGE_TYPE_DICTIONARY : PAGE_TYPE_DATA);
            thrift_i32(t, PAGES_ENCODING, kind == PAGE_OF_INDEXES ? ENCODING_RLE_DICTIONARY : ENCODING_PLAIN);
            thrift_i32(t, PAGES_COUNT, sum->pages[kind]);
            thrift_end(t);
        }
    }
}

static void describe_chunk(const parquet_file *f, const parquet_leaf *leaf, const chunk_summary *sum,
                           thrift_writer *t) {
    const bool has_dictionary = sum->pages[PAGE_OF_ENTRIES] > 0;
    thrift_begin(t, THRIFT_NO_FIELD);
    thrift_i64(t, CHUNK_UNUSED_OFFSET, 0);
    thrift_begin(t, CHUNK_METADATA);
    thrift_i32(t, COLUMN_TYPE, (int32_t)leaf->physical);
    thrift_list(t, COLUMN_ENCODINGS, THRIFT_I32, has_dictionary ? 3 : 2);
    thrift_i32(t, THRIFT_NO_FIELD, ENCODING_PLAIN);
    thrift_i32(t, THRIFT_NO_FIELD, ENCODING_RLE);
    if (has_dictionary) {
        thrift_i32(t, THRIFT_NO_FIELD, ENCODING_RLE_DICTIONARY);
    }
    parquet_path_write(f->schema, leaf, t, COLUMN_PATH);
    thrift_i32(t, COLUMN_CODEC,
               f->compression == CODEC_ZSTD   ? STORED_ZSTD
               : f->compression == CODEC_GZIP ? STORED_GZIP
                                              : STORED_UNCOMPRESSED);
    thrift_i64(t, COLUMN_VALUE_COUNT, sum->level_count);
    thrift_i64(t, COLUMN_UNCOMPRESSED_SIZE, sum->uncompressed_bytes);
    thrift_i64(t, COLUMN_COMPRESSED_SIZE, sum->stored_bytes);
    thrift_i64(t, COLUMN_DATA_OFFSET, sum->data_offset);
    if (has_dictionary) {
        thrift_i64(t, COLUMN_DICTIONARY_OFFSET, sum->offset);
    }
    statistics_write(&sum->statistics, leaf, t, COLUMN_STATISTICS);
    if (has_dictionary) {
        describe_pages(sum, t);
    }
    thrift_end(t);
    thrift_end(t);
}

static recut_status check_footer_size(uint64_t size, recut_error *err) {
    return size <= INT32_MAX ? RECUT_OK : FAIL_AS(err, PARQUET_FOOTER_TOO_LONG, NULL);
}

static recut_status spill_if_long(parquet_file *f, recut_error *err) {
    if (f->groups.length < f->most_held) {
        return RECUT_OK;
    }
    TRY(ARRAY_APPEND(f->spilled, (&(spilled_stretch){f->spill->size, f->groups.length}), err));
    TRY(temp_file_append(f->spill, f->groups.data, f->groups.length, err));
    f->spilled_bytes += f->groups.length;
    f->groups.length = 0;
    return check_footer_size(f->spilled_bytes, err);
}

recut_status parquet_file_add_group(parquet_file *f, const column_chunk *chunks, size_t rows,
                                    recut_error *err) {
    TRY(begin_file(f, err));
    const uint64_t offset = f->offset;
    uint64_t uncompressed_bytes = 0;
    thrift_writer t = {.out = &f->groups};
    thrift_begin(&t, THRIFT_NO_FIELD);
    thrift_list(&t, GROUP_COLUMNS, THRIFT_STRUCT, ARRAY_COUNT(f->schema->leaves));
    for (size_t i = 0; i < ARRAY_COUNT(f->schema->leaves); i++) {
        chunk_summary sum;
        TRY(spill_if_long(f, err));
        TRY(put_chunk(f, &chunks[i], &sum, err));
        describe_chunk(f, &f->schema->leaves.items[i], &sum, &t);
        uncompressed_bytes += sum.uncompressed_bytes;
    }
    thrift_i64(&t, GROUP_UNCOMPRESSED_SIZE, uncompressed_bytes);
    thrift_i64(&t, GROUP_ROWS, rows);
    thrift_i64(&t, GROUP_OFFSET, offset);
    thrift_i64(&t, GROUP_COMPRESSED_SIZE, f->offset - offset);
    thrift_end(&t);
    f->rows += rows;
    f->group_count++;
    return thrift_outcome(&t, err);
}

/* What T holds, and then what has been said of the groups. */
static recut_status put_groups(parquet_file *f, thrift_writer *t, recut_error *err) {
    buffer *held = t->out;
    TRY(thrift_outcome(t, err));
    TRY(put(f, held->data, held->length, err));
    held->length = 0;
    for (size_t i = 0; i < ARRAY_COUNT(f->spilled); i++) {
        const spilled_stretch stretch = f->spilled.items[i];
        TRY(buffer_reserve(held, stretch.length, err));
        TRY(temp_file_read(f->spill, stretch.offset, held->data, stretch.length, err));
        TRY(put(f, held->data, stretch.length, err));
    }
    return put(f, f->groups.data, f->groups.length, err);
}

static recut_status put_footer(parquet_file *f, buffer *held, recut_error *err) {
    const uint64_t offset = f->offset;
    thrift_writer t = {.out = held};
    thrift_begin(&t, THRIFT_NO_FIELD);
    thrift_i32(&t, FOOTER_VERSION, 1);
    parquet_schema_write(f->schema, &t, FOOTER_SCHEMA);
    thrift_i64(&t, FOOTER_ROWS, f->rows);
    thrift_list(&t, FOOTER_GROUPS, THRIFT_STRUCT, f->group_count);
    TRY(put_groups(f, &t, err));
    thrift_binary(&t, FOOTER_CREATED_BY, slice_of("recut version " RECUT_VERSION));
    thrift_list(&t, FOOTER_ORDERS, THRIFT_STRUCT, ARRAY_COUNT(f->schema->leaves));
    for (size_t i = 0; i < ARRAY_COUNT(f->schema->leaves); i++) {
        thrift_begin(&t, THRIFT_NO_FIELD);
        thrift_empty_struct(&t, ORDER_OF_TYPE);
        thrift_end(&t);
    }
    thrift_end(&t);
    TRY(thrift_outcome(&t, err));
    TRY(put(f, held->data, held->length, err));
    TRY(check_footer_size(f->offset - offset, err));
    TRY(put(f, &(uint32_t){(uint32_t)(f->offset - offset)}, sizeof(uint32_t), err));
    return put(f, MAGIC, sizeof MAGIC - 1, err);
}

recut_status parquet_file_end(parquet_file *f, recut_error *err) {
    TRY(begin_file(f, err));
    buffer held = {0};
    recut_status status = put_footer(f, &held, err);
    buffer_free(&held);
    return status;
}

void parquet_file_free(parquet_file *f) {
    buffer_free(&f->spilled.bytes);
    buffer_free(&f->groups);
}
