/* The search for a table. The judges of src/framing name the separator and the header, as they do for
 * reading. What is added here is the row end (row_ends.c), the quoting, and whether it is a table at all
 * (table.c). */
#ifndef RECUT_INSPECT_DETECT_TABLE_H
#define RECUT_INSPECT_DETECT_TABLE_H

#include "framing/csv/sep_judge.h"
#include "framing/header/judge.h"
#include "inspect/detect/text.h"

typedef enum {
    TABLE_ANY,
    TABLE_OF_LINES,    /* for --lines and -d, which know no quotes */
    TABLE_UNLIKE_LINES /* for hints: only a sure one, with a header or with rows of several lines */
} table_search;

void table_propose(const text_sample *s, table_search search, proposal_list *list);

/* Adds a doubt to P, which reads whole lines, if spaces align those in columns. */
void doubt_if_aligned(const text_sample *s, proposal *p);

typedef struct {
    struct row_end {
        uint8_t bytes[LONGEST_SYMBOL_RUN + 1];
        size_t length;
        size_t count; /* in the sample */
    } items[16];
    size_t count;
} row_end_list;

static inline slice row_end_text(const struct row_end *end) {
    return (slice){end->bytes, end->length};
}

/* What may end rows, other than the line end. */
void find_row_ends(const text_sample *s, row_end_list *found);

/* The quoting and the comment mark that the options give. ROW_END is empty for line ends. */
csv_dialect table_dialect(const text_sample *s, slice row_end);

typedef struct {
    csv_dialect dialect;
    slice bytes;
    slice comment; /* what would start a comment line */

    header_judgement head; /* its header is the table's first row, be that a header or not */
    size_t title_rows;     /* above that, not counting comments */
    bool may_start_higher; /* those are as wide as rows */
    slice underline;       /* a row of dashes under it, or empty */
    size_t width;          /* of most rows, or of a header above ragged ones */

    /* Of the first rows. */
    size_t filled_columns, typed_columns, columns;
    bool is_spaced;        /* a space follows most separators, as in prose */
    bool divides_brackets; /* in most rows a field opens a bracket that another closes, as in code */

    /* Counts from the first row on. */
    size_t row_count, even_rows, short_rows, long_rows, multi_line_rows, repeated_headers;
    size_t comments, marked_rows; /* lines that start like a comment: those of another width, and the rest */
    size_t quoted_fields, misquoted_rows;
    size_t backslash_nulls, word_nulls; /* \N and NULL */
} table_reading;

/* Counts the first rows, or those of the WHOLE sample. */
void table_read(const text_sample *s, const csv_dialect *d, bool whole, table_reading *t);

static inline size_t table_start(const table_reading *t) {
    return t->head.header.place.begin;
}

/* One word among many values may be a value too. */
static inline bool has_plain_header(const table_reading *t) {
    name_evidence names = t->head.names;
    return (names_are_plain(names) && names.values <= 2 * names.words) || t->underline.length > 0;
}

/* Gives P the options that read the table, and the reasons. IS_OF_LINES as TABLE_OF_LINES. */
void table_describe(const text_sample *s, const table_reading *t, bool is_of_lines, proposal *p);

#endif
