/* Borrowed bytes, and owned ones that grow. */
#ifndef RECUT_BASE_BYTES_H
#define RECUT_BASE_BYTES_H

#include "base/error.h"
#include "base/platform/libc.h"

#include <stdbool.h>
#include <string.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t round_up_size(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static inline uint8_t ascii_lower(uint8_t byte) {
    return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
}

static inline bool is_line_end(uint8_t byte) {
    return byte == '\n' || byte == '\r';
}

static inline bool is_digit(uint8_t byte) {
    return (uint8_t)(byte - '0') < 10;
}

typedef struct {
    const uint8_t *data;
    size_t length;
} slice;

static inline slice slice_of(const char *string) {
    return (slice){(const uint8_t *)string, strlen(string)};
}

static inline bool slice_equal(slice a, slice b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline slice slice_from(slice text, size_t at) {
    return (slice){text.data + at, text.length - at};
}

static inline bool starts_with(slice text, slice start) {
    return text.length >= start.length && slice_equal((slice){text.data, start.length}, start);
}

static inline bool ends_with(slice text, slice end) {
    return text.length >= end.length && slice_equal(slice_from(text, text.length - end.length), end);
}

static inline bool is_white_space(uint8_t byte) {
    return byte <= ' ' && (byte == ' ' || byte == '\t' || is_line_end(byte));
}

/* At either end. */
static inline slice without_white_space(slice text) {
    while (text.length > 0 && is_white_space(text.data[0])) {
        text = (slice){text.data + 1, text.length - 1};
    }
    while (text.length > 0 && is_white_space(text.data[text.length - 1])) {
        text.length--;
    }
    return text;
}

/* This many bytes after a buffer's capacity may be read and written, so kernels work in whole blocks. */
enum { BUFFER_PADDING = 256 };

/* All zeros is an empty buffer. */
typedef struct {
    uint8_t *data;
    size_t length, capacity;
} buffer;

recut_status buffer_grow(buffer *b, size_t extra, recut_error *err);

/* Makes room for EXTRA bytes after the length; data is then not NULL. */
static inline recut_status buffer_reserve(buffer *b, size_t extra, recut_error *err) {
    return b->data != NULL && extra <= b->capacity - b->length ? RECUT_OK : buffer_grow(b, extra, err);
}

static inline recut_status buffer_append(buffer *b, const void *bytes, size_t length, recut_error *err) {
    TRY(buffer_reserve(b, length, err));
    if (length > 0) {
        memcpy(b->data + b->length, bytes, length);
    }
    b->length += length;
    return RECUT_OK;
}

/* Leaves a NUL after the length. */
recut_status buffer_printf(buffer *b, recut_error *err, const char *format, ...) PRINTF_LIKE(3, 4);

enum { LONGEST_DECIMAL = 20 };

/* For numbers in every record, where printf would take several times as long as the record does. The first
 * writes no NUL, and returns the end. */
char *put_decimal(char *out, uint64_t number);
recut_status append_decimal(uint64_t number, buffer *out, recut_error *err);

static inline slice buffer_slice(const buffer *b) {
    return (slice){b->data, b->length};
}

/* Empties the buffer for reuse, and gives back its memory if a huge record has stretched it. */
void buffer_recycle(buffer *b);

void buffer_free(buffer *b);

/* A growing array of a plain type: a buffer whose data is also seen as ITEMS. All zeros is empty. */
#define ARRAY_OF(type)                                                                                       \
    union {                                                                                                  \
        buffer bytes;                                                                                        \
        __typeof__(type) *items;                                                                             \
    }
#define ARRAY_COUNT(array) ((array).bytes.length / sizeof *(array).items)
#define ARRAY_RESERVE(array, extra, err) buffer_reserve(&(array).bytes, (extra) * sizeof *(array).items, err)
/* The type of the conditional makes the compiler check that of *ITEM. */
#define ARRAY_APPEND(array, item, err)                                                                       \
    buffer_append(&(array).bytes, true ? (item) : (array).items, sizeof *(array).items, err)

#endif
