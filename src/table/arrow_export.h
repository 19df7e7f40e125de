/* Types and columns in the Arrow C data interface. Each child keeps its memory alive, so a consumer may move
 * it out of its parent. After a failure there is nothing to release. */
#ifndef RECUT_TABLE_ARROW_EXPORT_H
#define RECUT_TABLE_ARROW_EXPORT_H

#include "table/column.h"

#include <recut/table.h>

/* In both, WANTED chooses among the children, or is NULL for all. */
recut_status arrow_export_type(const data_type *type, const column_list *wanted, struct ArrowSchema *schema,
                               recut_error *err);

#define HUGE_PAGE (2 * MIB)
enum { BATCH_ALIGNMENT = 64 /* as Arrow recommends */ };

/* One block for the buffers of a batch, which lasts as long as any of its arrays. */
typedef struct batch_memory batch_memory;

/* NULL if there is no memory. */
batch_memory *batch_memory_new(size_t size, uint8_t **bytes);

/* Safe on NULL. */
void batch_memory_release(batch_memory *memory);

/* Takes the buffers of C, filled up to LENGTH, and leaves it empty; after a failure, fit only to be freed.
 * SHARED is NULL, or holds all their values and text, and they are then full. */
recut_status arrow_export_column(column *c, const column_list *wanted, size_t length, batch_memory *shared,
                                 struct ArrowArray *array, recut_error *err);

/* Safe on one that is all zeros, released or moved. */
static inline void arrow_array_release(struct ArrowArray *array) {
    if (array->release != NULL) {
        array->release(array);
    }
}

#endif
