/* Much tab-separated text is written with no regard for quotes, so two of them may seem to enclose rows. */
#ifndef RECUT_FRAMING_CSV_SWALLOWED_ROWS_H
#define RECUT_FRAMING_CSV_SWALLOWED_ROWS_H

#include "framing/csv/dialect.h"

/* Whether ROW, which has FIELDS, hides separators in its quotes, and would be rows of the table without them.
 * Those have WIDTH fields; it is 0 if ROW is the first. */
bool csv_quotes_swallow_rows(const csv_dialect *d, slice row, size_t fields, size_t width);

#endif
