/* Observes records that are trees a block at a time, by the shape that the evidence has so far. */
#ifndef RECUT_TABLE_OBSERVER_BLOCKS_H
#define RECUT_TABLE_OBSERVER_BLOCKS_H

#include "table/observer.h"

/* Observes up to COUNT records of B, from FROM on, and sets *ROWS. If that is 0, the first is for the walk.
 */
recut_status observe_tree_block(observer *o, const batch *b, size_t from, size_t count, size_t *rows,
                                recut_error *err);

#endif
