/* A record as the public functions give it. */
#ifndef RECUT_API_RECORD_H
#define RECUT_API_RECORD_H

#include "reader/batch.h"

/* Record INDEX of B, with BYTES as its text. LINES belongs to B. */
static inline recut_record public_record(const batch *b, size_t index, slice bytes, line_finder *lines) {
    size_t begin = b->spans[index].begin;
    return (recut_record){.bytes = (const char *)bytes.data,
                          .length = bytes.length,
                          .file = b->input->name,
                          .offset = b->start.offset + begin,
                          .number = b->start.number + index,
                          .line = batch_line_at(b, begin, lines)};
}

#endif
