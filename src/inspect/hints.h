/* What the detectors tell the other verbs: an option that seems to be missing. */
#ifndef RECUT_INSPECT_HINTS_H
#define RECUT_INSPECT_HINTS_H

#include "reader/hints.h"
#include "reader/input_set.h"

/* The reader lies below this folder, so recut_options_new hands it this in the options. */
extern const adviser inspect_adviser;

/* For a table of all the columns. Fails if IN is read as JSON for its name alone, and its first file is an
 * object of records, which would make one row. A small wrapper of an array draws a note. Any failure to
 * read is left for the reading. */
recut_status refuse_object_of_records(const input_set *in, const recut_options *options, recut_error *err);

#endif
