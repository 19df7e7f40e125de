/* A typed value as the text that reads back as that value: ISO 8601, and the fewest digits. */
#ifndef RECUT_TABLE_SCALAR_TEXT_H
#define RECUT_TABLE_SCALAR_TEXT_H

#include "table/column.h"

enum { LONGEST_SCALAR_TEXT = 48 };

/* C is neither text nor has children, and ROW is not null. Writes no NUL, and returns the end. */
char *put_scalar_text(const column *c, size_t row, char *out);

#endif
