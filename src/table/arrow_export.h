/* Types and columns in the Arrow C data interface. Each child owns its memory, so a consumer may move it out
 * of its parent. After a failure there is nothing to release. */
#ifndef RECUT_TABLE_ARROW_EXPORT_H
#define RECUT_TABLE_ARROW_EXPORT_H

#include "table/column.h"

#include <recut/table.h>

/* In both, WANTED chooses among the children, or is NULL for all. */
recut_status arrow_export_type(const data_type *type, const column_list *wanted, struct ArrowSchema *schema,
                               recut_error *err);

/* Takes the buffers of C, filled up to LENGTH, and leaves it empty. With EXPECTS_MORE, it is given room for
 * as much again. */
recut_status arrow_export_column(column *c, const column_list *wanted, size_t length, bool expects_more,
                                 struct ArrowArray *array, recut_error *err);

/* Safe on one that is all zeros, released or moved. */
static inline void arrow_array_release(struct ArrowArray *array) {
    if (array->release != NULL) {
        array->release(array);
    }
}

#endif
