/* The order of sort -n. */
#ifndef RECUT_VERBS_NUMBER_H
#define RECUT_VERBS_NUMBER_H

#include "table/spelling.h"

/* A decimal mark that is given leaves the other of point and comma to divide thousands. */
recut_status sort_marks_read(const recut_options *options, number_marks *notation, recut_error *err);

/* Appends, as an order-preserving key, the number that TEXT starts with after any blanks; 0 if there is none.
 * Returns RECUT_END, and sets *TAKEN to that number's text, if it is only the start of one that is written in
 * another way. IS_FIELD says that nothing else is likely to follow the number. */
recut_status append_leading_number(slice text, const number_marks *notation, bool is_field, buffer *key,
                                   slice *taken, recut_error *err);

#endif
