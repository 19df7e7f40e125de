/* A literal that ends a record or a CSV row. */
#ifndef RECUT_FRAMING_DELIMITER_H
#define RECUT_FRAMING_DELIMITER_H

#include "framing/marks.h"
#include "framing/scan_stats.h"
#include "options/options.h"

/* CSV, which shares the check at the end, has the first kind. */
enum { ANOMALY_NEAR_DELIMITER = ANOMALY_OWN + 1 };

typedef struct {
    slice text;
    bool takes_cr;  /* each LF in it also matches CRLF */
    bool overlaps;  /* its end is also its start, so one match may begin inside another */
    size_t longest; /* that a match can be */
} delimiter;

delimiter delimiter_of(const recut_options *options);

/* The length of a last delimiter that ends TAIL but for its own line end, which an editor may drop; or 0. */
size_t delimiter_cut_short(const recut_options *options, slice tail);

/* Whether a line of TEXT ends as the delimiter does, but for trailing spaces or the kind of line end. */
bool delimiter_nearly_occurs(const recut_options *options, slice text);

static inline bool holds_line_end(slice text) {
    return memchr(text.data, '\n', text.length) != NULL || memchr(text.data, '\r', text.length) != NULL;
}

#define DELIMITER_UNDECIDED SIZE_MAX

/* The length of the match at BYTES, 0 for none, or DELIMITER_UNDECIDED if AVAILABLE bytes are too few. */
size_t delimiter_match(const delimiter *d, const uint8_t *bytes, size_t available);

/* The start of the first whole match from AT on, or the length of BYTES. It is slow, but its time does not
 * grow with the delimiter's length, as that of trying each candidate may. */
size_t delimiter_find(const delimiter *d, slice bytes, size_t at);

/* Opens a walk over the places where a match may start. */
void delimiter_candidates(const delimiter *d, isa which, slice bytes, size_t from, marks *candidates);

#endif
