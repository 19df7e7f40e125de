/* Columns between runs of spaces, which need not stand at fixed places. */
#include "inspect/detect/table.h"

#include <stdio.h>

enum { LINES_COMPARED = 512 };

/* Words, or with WIDTH 2 the texts between gaps of at least two spaces. */
static size_t count_between_gaps(slice line, size_t width) {
    size_t count = 0;
    size_t gap = width;
    for (size_t i = 0; i < line.length; i++) {
        count += line.data[i] != ' ' && gap >= width;
        gap = line.data[i] == ' ' ? gap + 1 : 0;
    }
    return count;
}

/* How many columns runs of spaces make of nearly all lines, and the least gap between them; or 0. */
static size_t count_aligned_columns(const text_sample *s, size_t *gap) {
    for (*gap = 1; *gap <= 2; ++*gap) {
        size_t columns = 0;
        size_t count = 0;
        size_t alike = 0;
        size_t padded = 0;
        line_walk lines = lines_of_sample(s);
        for (slice line; count < LINES_COMPARED && next_line(&lines, &line); count += line.length > 0) {
            columns = count == 0 ? count_between_gaps(line, *gap) : columns;
            alike += line.length > 0 && count_between_gaps(line, *gap) == columns;
            padded += holds(without_white_space(line), slice_of("  "));
        }
        if (columns > 1 && count >= 2 && percent(alike, count) >= ALL_BUT_DAMAGE &&
            percent(padded, count) >= A_PART) {
            return columns;
        }
    }
    return 0;
}

/* No separator stands for a run of spaces, so a pattern must pick the fields. */
void doubt_if_aligned(const text_sample *s, proposal *p) {
    enum { MOST_NAMED = 12 };
    size_t gap = 0;
    size_t columns = count_aligned_columns(s, &gap);
    char pattern[MOST_NAMED * sizeof "(?<c10>.+?)  +"] = "";
    for (size_t i = 1, used = 0; i <= min_size(columns, MOST_NAMED); i++) {
        const char *after = i == columns ? " *$" : gap == 1 ? " +" : "  +";
        used += (size_t)snprintf(pattern + used, sizeof pattern - used, "(?<c%zu>.+?)%s", i, after);
    }
    if (columns > 0) {
        proposal_doubt(p, "Spaces align it in %zu columns. Pick them with " OPTION_AS("fields", "~^ *%s") ".",
                                                                                      columns, pattern);
    }
}
