/* The one judge of whether the first or last rows of a file are something other than data, for typed tables
 * and for `inspect`. Reading never acts on it. */
#ifndef RECUT_READER_EDGES_JUDGE_H
#define RECUT_READER_EDGES_JUDGE_H

#include "reader/edges/cells.h"

typedef struct {
    const char *kind;  /* such as "a total"; NULL if the rows are data, and the rest is then zeros */
    uint64_t number;   /* of the row that shows it, from 1 */
    char excerpt[320]; /* of that row, fit for a message */
    uint64_t records;  /* to be dropped, with any that the options drop already */
    char pattern[400]; /* for the option "trailer", or empty */
    bool has_unexplained_number; /* the trailer has one, and it is not known to be the count */
} edge_finding;

typedef struct {
    edge_finding subheader, footer;
} edge_judgement;

/* ROWS end with the file only if HAS_ENDED. Fails only for memory. */
recut_status edges_judge(const input *in, const edge_rows *rows, bool has_ended, edge_judgement *j,
                         recut_error *err);

/* For a file that was read to its end. */
recut_status edges_warn(const recut_options *to, const input *in, const edge_rows *rows, recut_error *err);

/* The two halves. Each returns how many of the table's rows it takes, and sets *KIND and *SHOWN, the row that
 * shows it, unless that is 0. The other rows before END are taken for data. */
size_t find_subheader(const edge_table *t, size_t end, const char **kind, size_t *shown);
size_t find_footer(const edge_table *t, size_t first, const char **kind, size_t *shown);

#endif
