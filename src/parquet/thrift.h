/* Writes Thrift's compact protocol, in which Parquet keeps its page headers and its footer. */
#ifndef RECUT_PARQUET_THRIFT_H
#define RECUT_PARQUET_THRIFT_H

#include "base/bytes.h"
#include "base/varint.h"

typedef enum {
    THRIFT_TRUE = 1,
    THRIFT_FALSE = 2,
    THRIFT_I8 = 3,
    THRIFT_I32 = 5,
    THRIFT_I64 = 6,
    THRIFT_BINARY = 8,
    THRIFT_LIST = 9,
    THRIFT_STRUCT = 12
} thrift_type;

/* In place of a field's id: the value is an element of a list, or the outermost struct. */
enum { THRIFT_NO_FIELD = 0 };

enum { THRIFT_MOST_DEPTH = 8 };

/* Starts as zeros but for OUT. A lack of memory is kept for thrift_outcome to report. */
typedef struct {
    buffer *out;
    size_t depth;
    uint8_t last_field[THRIFT_MOST_DEPTH]; /* of each open struct */
    bool has_failed;
} thrift_writer;

/* The fields of a struct come in rising order, and each id is within 15 of the one before. */
void thrift_begin(thrift_writer *t, uint8_t field_id);
void thrift_end(thrift_writer *t);
void thrift_empty_struct(thrift_writer *t, uint8_t field_id);

/* The COUNT elements follow. */
void thrift_list(thrift_writer *t, uint8_t field_id, thrift_type of, size_t count);

void thrift_bool(thrift_writer *t, uint8_t field_id, bool value);
void thrift_i8(thrift_writer *t, uint8_t field_id, uint8_t value);
void thrift_i32(thrift_writer *t, uint8_t field_id, int32_t value);
void thrift_i64(thrift_writer *t, uint8_t field_id, uint64_t value);
void thrift_binary(thrift_writer *t, uint8_t field_id, slice bytes);

static inline recut_status thrift_outcome(const thrift_writer *t, recut_error *err) {
    return t->has_failed ? FAIL_MEMORY(err) : RECUT_OK;
}

#endif
