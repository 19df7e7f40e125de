/* The bytes by which a format is known. */
#ifndef RECUT_CODEC_MAGIC_PATTERN_H
#define RECUT_CODEC_MAGIC_PATTERN_H

#include "base/bytes.h"

typedef struct {
    const char *low, *high; /* each byte lies between these; a NULL HIGH is LOW */
    size_t length, offset;
} magic_pattern;

#define MAGIC_BYTES(literal) .low = (literal), .length = sizeof(literal) - 1

typedef enum { MAGIC_ABSENT, MAGIC_UNDECIDED, MAGIC_PRESENT } magic_match;

/* Only a pattern at the very start is ever undecided: a pipe is not waited on for one further in. */
static inline magic_match magic_pattern_match(const magic_pattern *p, slice head) {
    const char *high = p->high != NULL ? p->high : p->low;
    for (size_t i = 0; i < p->length; i++) {
        if (p->offset + i >= head.length) {
            return p->offset == 0 ? MAGIC_UNDECIDED : MAGIC_ABSENT;
        }
        uint8_t byte = head.data[p->offset + i];
        if (byte < (uint8_t)p->low[i] || byte > (uint8_t)high[i]) {
            return MAGIC_ABSENT;
        }
    }
    return p->length > 0 ? MAGIC_PRESENT : MAGIC_ABSENT;
}

#endif
