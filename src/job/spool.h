/* Bytes that wait their turn: in memory while they are few, else in a temporary file. */
#ifndef RECUT_JOB_SPOOL_H
#define RECUT_JOB_SPOOL_H

#include "base/temp_file.h"

/* Starts as zeros but for the file's folder. All is appended before any is taken. */
typedef struct {
    temp_file file;
    buffer held; /* comes after the file's bytes */
    uint64_t taken;
} spool;

recut_status spool_append(spool *s, const void *bytes, size_t length, recut_error *err);

static inline uint64_t spool_left(const spool *s) {
    return s->file.size + s->held.length - s->taken;
}

/* Replaces what INTO holds with the next LENGTH bytes, which must be there. */
recut_status spool_take(spool *s, size_t length, buffer *into, recut_error *err);

/* Leaves it empty and fit for use. */
void spool_clear(spool *s);

#endif
