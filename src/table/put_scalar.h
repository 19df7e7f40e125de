/* Text as a value of a column of bools, numbers, dates or times. */
#ifndef RECUT_TABLE_PUT_SCALAR_H
#define RECUT_TABLE_PUT_SCALAR_H

#include "table/column.h"
#include "table/scalar.h"

/* C has been prepared, and TEXT has no white space around it. IS_LITERAL for a typed value that is no string.
 * Returns false if it does not fit, and may then have added a wrong value, but not for a null word. */
bool put_scalar(const spelling *s, column *c, slice text, bool is_literal);

/* Likewise, for a column with dates. */
bool put_datetime(const spelling *s, column *c, const datetime *value);

#endif
