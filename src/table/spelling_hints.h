/* The options that would type the columns that stay text. Each that is named fits all of a column's values.
 */
#ifndef RECUT_TABLE_SPELLING_HINTS_H
#define RECUT_TABLE_SPELLING_HINTS_H

#include "table/evidence.h"

/* Warns once of each kind of cause. ROOT is settled, and its own text is the column OWN_NAME. */
void hint_at_spellings(const evidence *root, slice own_name, const recut_options *options);

#endif
