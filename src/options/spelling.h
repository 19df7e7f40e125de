/* The last step of every message: the options in it (see OPTION in base/error.h) are written as its reader
 * would type them. */
#ifndef RECUT_OPTIONS_SPELLING_H
#define RECUT_OPTIONS_SPELLING_H

#include "options/options.h"

/* Rewrites the string in TEXT, which has room for SIZE bytes. A second call changes nothing. Without memory
 * it ends the text at its first option, and returns false. */
bool spell_options(recut_spelling spelling, char *text, size_t size);

/* For a public function to return: passes a FAILURE on to its caller's ERROR, which may be NULL or the same.
 * OPTIONS may be NULL. */
recut_status publish_failure(const recut_options *options, recut_status status, const recut_error *failure,
                             recut_error *error);

#endif
