#include "parquet/thrift.h"

#include <assert.h>

enum { SHORT_FORM_LIMIT = 15 };

static void append_bytes(thrift_writer *t, const void *bytes, size_t length) {
    recut_error ignored;
    t->has_failed = t->has_failed || buffer_append(t->out, bytes, length, &ignored) != RECUT_OK;
}

static void append_byte(thrift_writer *t, size_t byte) {
    append_bytes(t, &(uint8_t){(uint8_t)byte}, 1);
}

static void append_varint(thrift_writer *t, uint64_t value) {
    uint8_t bytes[LONGEST_VARINT];
    append_bytes(t, bytes, (size_t)(varint_write(bytes, value) - bytes));
}

static void append_field_header(thrift_writer *t, uint8_t field_id, thrift_type type) {
    if (field_id != THRIFT_NO_FIELD) {
        uint8_t *last = &t->last_field[t->depth];
        assert(field_id > *last && field_id - *last <= SHORT_FORM_LIMIT);
        append_byte(t, (size_t)(field_id - *last) << 4 | type);
        *last = field_id;
    }
}

void thrift_begin(thrift_writer *t, uint8_t field_id) {
    append_field_header(t, field_id, THRIFT_STRUCT);
    assert(t->depth + 1 < THRIFT_MOST_DEPTH);
    t->last_field[++t->depth] = 0;
}

void thrift_end(thrift_writer *t) {
    append_byte(t, 0);
    t->depth--;
}

void thrift_empty_struct(thrift_writer *t, uint8_t field_id) {
    thrift_begin(t, field_id);
    thrift_end(t);
}

void thrift_list(thrift_writer *t, uint8_t field_id, thrift_type of, size_t count) {
    append_field_header(t, field_id, THRIFT_LIST);
    append_byte(t, min_size(count, SHORT_FORM_LIMIT) << 4 | of);
    if (count >= SHORT_FORM_LIMIT) {
        append_varint(t, count);
    }
}

void thrift_bool(thrift_writer *t, uint8_t field_id, bool value) {
    append_field_header(t, field_id, value ? THRIFT_TRUE : THRIFT_FALSE);
}

void thrift_i8(thrift_writer *t, uint8_t field_id, uint8_t value) {
    append_field_header(t, field_id, THRIFT_I8);
    append_byte(t, value);
}

void thrift_i32(thrift_writer *t, uint8_t field_id, int32_t value) {
    append_field_header(t, field_id, THRIFT_I32);
    append_varint(t, ((uint32_t)value << 1) ^ (value < 0 ? UINT32_MAX : 0));
}

void thrift_i64(thrift_writer *t, uint8_t field_id, uint64_t value) {
    append_field_header(t, field_id, THRIFT_I64);
    append_varint(t, value << 1);
}

void thrift_binary(thrift_writer *t, uint8_t field_id, slice bytes) {
    append_field_header(t, field_id, THRIFT_BINARY);
    append_varint(t, bytes.length);
    append_bytes(t, bytes.data, bytes.length);
}
