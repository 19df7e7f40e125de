/* The framing of a table for which neither the options nor the files' names choose one. */
#ifndef RECUT_API_TABLE_FRAMING_H
#define RECUT_API_TABLE_FRAMING_H

#include "reader/input_set.h"

/* Adds to OPTIONS what `inspect` is sure of, or fails. IN has only its files, an opener that lets them be
 * read again, and the options for that. READ_ONCE has a flag for each file. */
recut_status table_settle_framing(const input_set *in, const bool *read_once, recut_options *options,
                                  recut_error *err);

/* The part of that which holds for records too: PATHS that are named as JSON Lines, but hold an array. */
recut_status settle_json_lines(const char *const *paths, size_t count, recut_options *options,
                               recut_error *err);

#endif
