/* The fields of "fields" for a block of JSON records, so that they can be built a column at a time. */
#ifndef RECUT_TABLE_KEY_BLOCK_H
#define RECUT_TABLE_KEY_BLOCK_H

#include "table/append.h"
#include "table/table_config.h"

/* One thread's. Starts as all zeros. */
typedef struct {
    field_list cells; /* key by key, with room for STRIDE rows each */
    size_t rows, width, stride;
} key_block;

/* Whether the fields lie in the records themselves, and so outlast the search for the next. */
bool key_block_suits(const table_config *config);

/* Takes up to COUNT records of B from FROM on. S has begun there. If it takes none, that one is for the walk.
 */
recut_status key_block_fill(key_block *k, const table_config *config, selector *s, const batch *b,
                            size_t from, size_t count, recut_error *err);

/* The fields of key i go to COLUMNS[PLACES[i]] from ROW on, or nowhere if that is NAME_ABSENT. */
recut_status key_block_append(key_block *k, appender *a, column *columns, const size_t *places, size_t row,
                              recut_error *err);

#endif
