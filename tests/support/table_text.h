/* Reads a table through the public API, and writes down all that comes of it. */
#ifndef RECUT_TESTS_SUPPORT_TABLE_TEXT_H
#define RECUT_TESTS_SUPPORT_TABLE_TEXT_H

#include "base/bytes.h"

#include <recut/table.h>

/* Starts as all zeros. Each text is a string. */
typedef struct {
    bool loads;    /* it may be set, for recut_table_load */
    buffer schema; /* names and Arrow's formats: id:l,tags:+l<item:u> */
    buffer rows;   /* a line for each: 1,['a',null] */
    buffer warnings;
    size_t batches;
    recut_error failure; /* its code is RECUT_OK if there was none */
} table_text;

/* SETTINGS are names and values in turn, up to a NULL; MORE likewise. */
void table_text_read(recut_source *source, const char *const *settings, const char *const *more,
                     table_text *out);

/* Appends the rows of one batch. */
void table_text_add_rows(const struct ArrowSchema *schema, const struct ArrowArray *rows, buffer *out);

void table_text_free(table_text *text);

#endif
