/* The search for a table: likely separators and row ends (table_marks.c) are each tried on the sample
 * (table_reading.c), and the reading whose rows are the most even wins (table.c). */
#ifndef RECUT_INSPECT_DETECT_TABLE_H
#define RECUT_INSPECT_DETECT_TABLE_H

#include "inspect/detect/text.h"

typedef enum {
    TABLE_ANY,
    TABLE_OF_LINES,    /* for --lines and -d, which know no quotes */
    TABLE_AT_A_GLANCE, /* for hints: only the usual separators, and the first rows */
    TABLE_UNLIKE_LINES /* likewise, and only one with a header or with rows of several lines */
} table_search;

void table_propose(const text_sample *s, table_search search, proposal_list *list);

enum { LONGEST_MARK = 12, MOST_MARKS = 32 };

typedef struct {
    struct mark {
        uint8_t bytes[LONGEST_MARK];
        size_t length;
        size_t count; /* in the sample */
    } items[MOST_MARKS];
    size_t count;
} mark_list;

static inline slice mark_text(const struct mark *m) {
    return (slice){m->bytes, m->length};
}

void table_find_separators(const text_sample *s, bool only_usual, mark_list *found);

/* Other than the line end. */
void table_find_row_ends(const text_sample *s, mark_list *found);

typedef struct {
    slice sep;
    slice row_end; /* empty for line ends */
    int quote, escape;
} table_syntax;

typedef struct {
    size_t begin, end;
    size_t width, filled;
    bool is_sound; /* its quotes are */
    bool follows_gap;
} table_row;

enum { ROWS_LISTED = 128 };

typedef struct {
    table_syntax syntax;
    csv_dialect dialect;
    slice bytes;
    slice comment; /* what would start a comment line */

    table_row rows[ROWS_LISTED]; /* from the table's first, be it a header or not */
    size_t listed;
    size_t width;      /* of most rows, or of a header above ragged ones */
    size_t title_rows; /* above the first, not counting comments */
    bool ends_with_row_end;

    /* Counts from the first row on. */
    size_t row_count, even_rows, short_rows, multi_line_rows;
    size_t comments,
        commented_rows; /* lines that start like a comment: those of another width, and the rest */
    size_t quoted_fields, misquoted_rows;
    size_t backslash_nulls, word_nulls; /* \N and NULL */
} table_reading;

/* Reads ROWS_LISTED rows, or the WHOLE sample. */
void table_read(const text_sample *s, table_syntax syntax, bool whole, table_reading *t);

/* What the values of the listed rows say. */
typedef struct {
    int header_votes;      /* above 0 if the first row differs from the rest as a header does; 0 if unclear */
    size_t filled_columns; /* with a value in some row */
    size_t typed_columns;  /* of numbers, dates or truth values */
    size_t columns;        /* that were looked at */
    size_t longest_value;
    bool is_spaced;        /* a space follows most separators, as in prose */
    bool divides_brackets; /* in most rows a field opens a bracket that another closes, as in code */
} column_survey;

column_survey table_survey_columns(const table_reading *t);

/* Gives P the options that read the table, and the reasons. IS_OF_LINES as TABLE_OF_LINES. */
void table_describe(const text_sample *s, const table_reading *t, const column_survey *columns,
                    bool is_of_lines, proposal *p);

#endif
