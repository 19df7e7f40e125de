/* The mark, such as - or ***, that a table of statistics has in place of a number. */
#ifndef RECUT_INSPECT_NULL_MARK_H
#define RECUT_INSPECT_NULL_MARK_H

#include "inspect/inspect.h"

/* Adds --null to the first candidate, if a column holds only numbers and one such mark. */
recut_status inspection_propose_null(inspection *result, const recut_options *given, const char *name,
                                     recut_error *err);

#endif
