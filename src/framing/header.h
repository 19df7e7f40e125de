/* A first record that names the fields of the others. */
#ifndef RECUT_FRAMING_HEADER_H
#define RECUT_FRAMING_HEADER_H

#include "framing/framing.h"

/* The first rows under a header are judged, up to so many. */
enum { HEADER_SAMPLE_ROWS = 100 };

/* How their widths compare with the header's. Starts as all zeros but for COLUMNS. */
typedef struct {
    size_t columns;
    size_t rows, wider;
    size_t trailing;     /* rows with one field more, which is empty */
    size_t not_trailing; /* whole rows that show that the last field is a value */
} width_tally;

void width_tally_add(width_tally *t, size_t fields, bool ends_in_sep);

/* Rows of yet other widths are damaged under either reading, so a few of them decide nothing. */
static inline bool width_tally_shows_trailing_sep(const width_tally *t) {
    return t->not_trailing == 0 && 2 * t->trailing > t->rows;
}

/* Ends the reading for BAD, which no rejects file can take. */
void header_refuse(file_head *head, bad_stretch bad);

/* Warns if the header runs to the end of the file, for want of the record delimiter. */
void header_check_is_ended(const framing *f, const file_head *head, bool is_ended);

/* For a header of several fields with only its first filled, above a fuller row: a spreadsheet pads titles
 * so. */
void header_warn_of_padded_title(const framing *f, const file_head *head);

/* The "header" option, for a framing_type whose records divide at each "sep". */
recut_status header_prepare(framing *f, recut_error *err);
recut_status header_read(framing *f, file_head *head, recut_error *err);
uint64_t header_extend_signature(const framing *f, uint64_t hash);

#endif
