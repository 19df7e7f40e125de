/* The one judge of a table's header, for reading and for `inspect`. It sees the first rows and no options. */
#ifndef RECUT_FRAMING_HEADER_JUDGE_H
#define RECUT_FRAMING_HEADER_JUDGE_H

#include "framing/header/names.h"

typedef enum {
    HEADER_FITS,             /* nothing speaks against it; any titles above it are plainly that */
    HEADER_IS_DATA,          /* it looks like the rows under it */
    HEADER_IS_UNCLEAR,       /* title lines stand above it, and it is not plainly a header */
    HEADER_IS_LOWER,         /* it is plain, but the lines above it are more than titles */
    HEADER_LACKS_FIRST_NAME, /* every row has one field more, as R writes row names */
    HEADER_IS_NARROW         /* most rows have more fields */
} header_verdict;

typedef struct {
    span place;
    size_t fields;
    size_t filled; /* fields whose values are more than white space */
    bool is_empty; /* it has only separators, spaces and line ends: not even quotes */
    bool starts_filled, ends_in_sep;
} head_row;

typedef struct {
    header_verdict verdict;
    head_row header; /* what the verdict is about; it has no fields if no row holds a value */
    head_row first;  /* the first line that holds a value: the header, unless others stand above it */
    size_t width;    /* of most rows */
    name_evidence names;
    bool trailing_sep; /* most rows end in a separator, after as many fields as the header has */
} header_judgement;

head_row head_row_of(const csv_dialect *d, const uint8_t *bytes, span place);

/* ROWS are the first COUNT records in BYTES, without comments. Those that are empty are passed over, and
 * only HEADER_SAMPLE_ROWS of the others count. With FIRST_IS_HEADER no line is taken for a title. */
header_judgement header_judge(const csv_dialect *d, const uint8_t *bytes, const span *rows, size_t count,
                              bool first_is_header);

/* For those who must guess: above 0 for a header, below 0 for data, and 3 or more if it is plain. */
int header_leaning(const header_judgement *j);

#endif
