/* Whether a row names the columns of the rows under it, by how its values differ from theirs. */
#ifndef RECUT_FRAMING_HEADER_NAMES_H
#define RECUT_FRAMING_HEADER_NAMES_H

#include "framing/framing.h"

enum { HEADER_SAMPLE_ROWS = 128 };

typedef enum { LOOKS_MISSING, LOOKS_WORD, LOOKS_NUMBER, LOOKS_AMOUNT, LOOKS_DATE, LOOKS_TRUTH, LOOKS } look;

/* VALUE has neither its quotes nor spaces around it. An amount is a number with a unit, such as $5 or 10%. A
 * time looks like a date. */
look look_of(slice value);

/* Whether TEXT is one of WORDS, which end in NULL, in any ASCII case. */
bool is_listed(slice text, const char *const *words);

/* Counts of columns. A column is typed if most of its values look alike, and not like words. */
typedef struct {
    size_t words;   /* a word stands above a typed column */
    size_t labels;  /* a year does, or a value of another type */
    size_t values;  /* one more of its values does */
    size_t years;   /* those of the values that are years */
    int text_votes; /* the other columns': above 0 if their first values differ as names would */
    bool has_word;  /* some name is one */
} name_evidence;

/* Of the first of the COUNT rows, which are 1 to HEADER_SAMPLE_ROWS. In very wide ones, only the first
 * columns count. */
name_evidence weigh_names(const csv_dialect *d, const uint8_t *bytes, const span *rows, size_t count);

static inline bool names_are_data(name_evidence e) {
    return e.values > 0 && e.words == 0;
}

static inline bool names_are_plain(name_evidence e) {
    return e.words > 0 || (e.values == 0 && (int)e.labels + e.text_votes >= 2) ||
           (e.values == 0 && e.labels > 0 && e.text_votes >= 0);
}

/* Whether ROW is HEADER once more, as where files were joined: but for quotes, spaces and a byte-order mark.
 */
bool repeats_names(const csv_dialect *d, slice header, slice row);

/* Sets the flag of each byte with which such a row may start. */
void mark_starts_of_repeats(const csv_dialect *d, slice header, bool starts[UINT8_MAX + 1]);

#endif
