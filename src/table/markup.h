/* An XML element that has children, as the one string that Spark's reader makes of it. */
#ifndef RECUT_TABLE_MARKUP_H
#define RECUT_TABLE_MARKUP_H

#include "table/members.h"

/* *TEXT is the element's content: its text decoded, with a start tag and an end tag for each element in it.
 * It lasts until the next call. Returns RECUT_BAD_RECORD, with a text that names no place, for XML that is
 * malformed or too deep. */
recut_status element_markup(field_decoder *d, field element, field *text, recut_error *err);

#endif
