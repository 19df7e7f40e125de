/* The words and numbers in a row that may be a trailer, and a pattern for the option "trailer". */
#ifndef RECUT_READER_EDGES_TRAILER_TEXT_H
#define RECUT_READER_EDGES_TRAILER_TEXT_H

#include "reader/edges/cells.h"

#define A_TRAILER "a trailer"

/* What the groups `count` and `total` would have to be. */
typedef struct {
    bool are_known;
    uint64_t count, total;
} trailer_counts;

/* For a trailer in ROW, if the table's rows from FIRST to END are the data. */
trailer_counts counts_before(const edge_table *t, size_t first, size_t end, size_t row);

/* Its first run of letters. */
slice first_word_of(slice text);

/* Whether one of WORDS stands in TEXT between what are no letters. */
bool mentions_one_of(slice text, const char *const *words);

bool trailer_text_has_number(slice text);
bool trailer_text_counts(slice text, trailer_counts counts);

/* Writes a pattern that should match the trailers of such files, with a group for the number that is one of
 * COUNTS or near one; or nothing if it does not fit. False if TEXT has numbers, and none is one of COUNTS. */
bool trailer_text_pattern(slice text, trailer_counts counts, char *pattern, size_t room);

#endif
