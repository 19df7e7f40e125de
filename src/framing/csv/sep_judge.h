/* The one judge of a table's separator, for reading and for `inspect`. It sees the first rows and no options.
 */
#ifndef RECUT_FRAMING_CSV_SEP_JUDGE_H
#define RECUT_FRAMING_CSV_SEP_JUDGE_H

#include "framing/csv/dialect.h"
#include "framing/csv/symbol_runs.h"

typedef enum {
    SEP_NONE,     /* the rows are one column */
    SEP_FAINT,    /* they may well be, though the separator divides them evenly, as spaces do dates */
    SEP_DOUBTFUL, /* the rival does about as well */
    SEP_SURE
} sep_verdict;

/* Its texts are borrowed from the sample, or are constants. */
typedef struct {
    sep_verdict verdict;
    slice sep;     /* the likeliest; empty under SEP_NONE */
    slice rival;   /* only under SEP_DOUBTFUL */
    slice idle;    /* a byte that leaves the rows whole, if they are one column */
    bool is_usual; /* SEP is a comma, semicolon, tab, bar or control code */
} sep_judgement;

/* D gives the quoting, the row end and the comment mark. BYTES start at a row, and the file ends with them if
 * they are FINAL. Titles, lines that start with # and damaged rows are allowed for. PREFERS_TAB says that the
 * file's name promises tabs. */
sep_judgement csv_judge_sep(const csv_dialect *d, slice bytes, bool final, bool prefers_tab);

#endif
