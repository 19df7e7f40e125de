/* What `inspect` makes of the rows under the header, and of the end of the file. */
#ifndef RECUT_INSPECT_EDGES_H
#define RECUT_INSPECT_EDGES_H

#include "inspect/inspect.h"

/* Adds to the first candidate the options that drop a row of units, a footer or a trailer. The sample
 * was read from *BYTES. To look at an end that is not in it, this takes them over and leaves NULL. */
recut_status inspection_propose_edges(inspection *result, const recut_options *given, const char *name,
                                      stream **bytes, recut_error *err);

#endif
