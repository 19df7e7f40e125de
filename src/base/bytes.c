#include "base/bytes.h"

#include "base/os.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

recut_status buffer_grow(buffer *b, size_t extra, recut_error *err) {
    if (extra > SIZE_MAX / 4 - b->length) {
        return FAIL_MEMORY(err);
    }
    size_t capacity = max_size(b->length + extra, b->capacity + b->capacity / 2);
    uint8_t *data = os_realloc(b->data, capacity + BUFFER_PADDING);
    if (data == NULL) {
        return FAIL_MEMORY(err);
    }
    b->data = data;
    b->capacity = capacity;
    return RECUT_OK;
}

recut_status buffer_printf(buffer *b, recut_error *err, const char *format, ...) {
    /* It allocates at most once, so that after a failure there is nothing more to free. */
    for (;;) {
        char *end = b->data != NULL ? (char *)b->data + b->length : NULL;
        size_t room = end != NULL ? b->capacity - b->length + 1 : 0;
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(end, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            b->length += length;
            return RECUT_OK;
        }
        TRY(buffer_reserve(b, length, err));
    }
}

char *put_decimal(char *out, uint64_t number) {
    char *end = out + 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) {
        end++;
    }
    for (char *digit = end; digit > out; number /= 10) {
        *--digit = (char)('0' + number % 10);
    }
    return end;
}

recut_status append_decimal(uint64_t number, buffer *out, recut_error *err) {
    char digits[LONGEST_DECIMAL];
    return buffer_append(out, digits, (size_t)(put_decimal(digits, number) - digits), err);
}

void buffer_recycle(buffer *b) {
    if (b->capacity > 4 * MIB) {
        buffer_free(b);
    }
    b->length = 0;
}

void buffer_free(buffer *b) {
    free(b->data);
    *b = (buffer){0};
}
