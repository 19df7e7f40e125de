/* What the first bytes of a line must be for a pattern to match it. Many patterns, such as ^\d{4}-, ask
 * nothing else, and then need no regex engine. */
#ifndef RECUT_FRAMING_LINE_PREFIX_H
#define RECUT_FRAMING_LINE_PREFIX_H

#include "base/regex.h"

enum { LONGEST_LINE_PREFIX = 32 };

typedef struct {
    size_t length;                         /* at least 1 */
    bool suffices;                         /* every line that starts so matches */
    bool allows[LONGEST_LINE_PREFIX][256]; /* at each place; never a line end */
} line_prefix;

/* For lines that are not empty. COMPILED was made of PATTERN, with no flags. */
recut_status line_prefix_of(slice pattern, const regex *compiled, line_prefix *prefix, recut_error *err);

#endif
