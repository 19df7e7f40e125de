/* The index of a file whose restart points show only to a reading from its start, as those of gzip do. */
#ifndef RECUT_PLAN_INDEX_IN_ORDER_H
#define RECUT_PLAN_INDEX_IN_ORDER_H

#include "plan/plan_task.h"

/* For a file that a planner has left whole. It reads FILE once, on this thread, and fails unless it is clean.
 * INDEX starts with the file's size and time; free it either way. */
recut_status index_in_order(plan_task_file *file, cut_index *index, recut_error *err);

#endif
