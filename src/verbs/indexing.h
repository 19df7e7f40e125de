/* The work of the verb index, and the use that cat --range makes of it. */
#ifndef RECUT_VERBS_INDEXING_H
#define RECUT_VERBS_INDEXING_H

#include "reader/cursor.h"

/* Reads PATH, in parallel if it can, and replaces its index. It fails unless the file is clean. R sets no bad
 * records aside. It advances the options' progress. */
recut_status index_write(const read_config *r, const char *path, recut_error *err);

/* If PATH has an index that can be trusted, opens a cursor that reads from the last stored cut at or before
 * record NUMBER to the end. Otherwise *OPENED is NULL, with a warning if an index is there but out of date.
 */
recut_status index_open_cursor(const read_config *r, const char *path, uint64_t number, cursor **opened,
                               recut_error *err);

#endif
