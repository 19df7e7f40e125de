/* Where the containers of one record end. The first walk to pass over a container notes that for all inside
 * it, so the walks below jump, and a record is read once however deep they go. */
#ifndef RECUT_FIELDS_JUMP_TABLE_H
#define RECUT_FIELDS_JUMP_TABLE_H

#include "framing/findings.h"

/* Starts as all zeros. */
typedef struct {
    const uint8_t *record;
    ARRAY_OF(span) spans; /* in the order of their beginnings */
} jump_table;

/* No container takes less than two bytes. */
static inline recut_status jump_table_begin(jump_table *t, slice record, recut_error *err) {
    t->record = record.data;
    buffer_recycle(&t->spans.bytes);
    return ARRAY_RESERVE(t->spans, record.length / 2 + 1, err);
}

/* Returns the index that jump_table_close takes. */
static inline uint32_t jump_table_open(jump_table *t, const uint8_t *begin) {
    size_t index = ARRAY_COUNT(t->spans);
    t->spans.items[index] = (span){(uint32_t)(begin - t->record), 0};
    t->spans.bytes.length += sizeof(span);
    return (uint32_t)index;
}

static inline void jump_table_close(jump_table *t, uint32_t index, const uint8_t *end) {
    t->spans.items[index].end = (uint32_t)(end - t->record);
}

/* The end of the container at BEGIN, or NULL if no walk has passed it. */
static inline const uint8_t *jump_table_find(const jump_table *t, const uint8_t *begin) {
    const uint32_t wanted = (uint32_t)(begin - t->record);
    const span *found = t->spans.items;
    size_t count = ARRAY_COUNT(t->spans);
    if (count == 0 || found[count - 1].begin < wanted) {
        return NULL;
    }
    for (; count > 1; count -= count / 2) {
        found += found[count / 2].begin <= wanted ? count / 2 : 0;
    }
    return t->record + found->end;
}

#endif
