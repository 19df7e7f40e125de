/* One CSV row, read a field at a time. */
#ifndef RECUT_FRAMING_CSV_ROW_H
#define RECUT_FRAMING_CSV_ROW_H

#include "framing/scan.h"

typedef enum {
    ROW_WHOLE,
    ROW_BLANK,     /* no row */
    ROW_UNSETTLED, /* the bytes end too soon to tell */
    ROW_STILL_OPEN,
    ROW_UNCLOSED,
    ROW_RUNAWAY
} row_kind;

typedef struct {
    row_kind kind;
    size_t begin, end, next; /* if it is bad, END is as far as it was read */
    size_t fields;
    size_t filled; /* fields that hold more than spaces */
    bool starts_filled;
    bool is_comment; /* then it is blank, once it is settled */
} csv_row;

/* AT is before the end of BYTES. */
csv_row csv_read_row(const csv_dialect *d, slice bytes, size_t at, bool final, size_t max_record);

/* Whether a bad ROW has a backslash before a quote, which D takes for plain text. */
bool csv_may_escape_quotes(const csv_dialect *d, slice row);

bad_stretch csv_describe_row(const framing *f, const uint8_t *bytes, csv_row row);

/* A run of fields, each with its separator, that hold no space and nothing of meaning to the dialect. */
typedef struct {
    size_t next, fields, filled;
} csv_simple_run;

/* Passes such fields from AT, where one starts, many times faster than csv_read_field. There may be none. */
csv_simple_run csv_pass_simple_fields(const csv_dialect *d, slice bytes, size_t at);

#endif
