#include "job/spool.h"

#define MOST_HELD (128 * KIB)

recut_status spool_append(spool *s, const void *bytes, size_t length, recut_error *err) {
    if (s->held.length > 0 && s->held.length + length > MOST_HELD) {
        TRY(temp_file_append(&s->file, s->held.data, s->held.length, err));
        s->held.length = 0;
    }
    return length > MOST_HELD ? temp_file_append(&s->file, bytes, length, err)
                              : buffer_append(&s->held, bytes, length, err);
}

recut_status spool_take(spool *s, size_t length, buffer *into, recut_error *err) {
    buffer_recycle(into);
    TRY(buffer_reserve(into, length, err));
    size_t stored = s->taken < s->file.size ? min_size(length, s->file.size - s->taken) : 0;
    if (stored > 0) {
        TRY(temp_file_read(&s->file, s->taken, into->data, stored, err));
    }
    if (stored < length) {
        memcpy(into->data + stored, s->held.data + (s->taken + stored - s->file.size), length - stored);
    }
    into->length = length;
    s->taken += length;
    return RECUT_OK;
}

void spool_clear(spool *s) {
    temp_file_close(&s->file);
    buffer_free(&s->held);
    s->taken = 0;
}
