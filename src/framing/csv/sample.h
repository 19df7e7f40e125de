/* What the first rows of a table show under a dialect, for reading and for `inspect`. */
#ifndef RECUT_FRAMING_CSV_SAMPLE_H
#define RECUT_FRAMING_CSV_SAMPLE_H

#include "framing/csv/dialect.h"

/* Whether \" stands for a quote inside quotes, as Spark and PHP write it: more of the rows are sound if it
 * does. BYTES start at a row, and the file ends with them if they are FINAL. */
bool csv_shows_quote_escape(const csv_dialect *d, slice bytes, bool final);

#endif
