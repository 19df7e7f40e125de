/* Joins the small columns that workers build into Arrow batches. The ordered step only claims their places;
 * its thread copies the values once it has passed on the turn. */
#ifndef RECUT_TABLE_ARROW_BATCHES_H
#define RECUT_TABLE_ARROW_BATCHES_H

#include "table/arrow_export.h"
#include "table/build.h"

#include <pthread.h>

/* Takes the batches in order, one call at a time. Whatever it leaves in *ROWS is released. */
typedef struct {
    recut_status (*take)(void *context, struct ArrowArray *rows, recut_error *err);
    void (*start_over)(void *context); /* drops those taken; NULL unless the types are guessed */
    void *context;
} arrow_receiver;

typedef struct {
    arrow_receiver receiver;
    const column_list *wanted;
    column table; /* no column is shorter than its parent, and values and text lie in MEMORY */
    size_t rows;
    batch_memory *memory;
    ARRAY_OF(struct batch_part) parts;
    ARRAY_OF(struct value_copy) copies;
    pthread_rwlock_t copying; /* read-locked from a claim until its values are copied */
} arrow_batcher;

/* Sets up *B, which must not move and is to be freed, and returns what feeds it. */
table_receiver arrow_batcher_init(arrow_batcher *b, arrow_receiver receiver);

void arrow_batcher_free(arrow_batcher *b);

#endif
