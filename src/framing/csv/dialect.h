/* The one reading of a CSV field, shared by the framing and by whatever takes rows apart. */
#ifndef RECUT_FRAMING_CSV_DIALECT_H
#define RECUT_FRAMING_CSV_DIALECT_H

#include "framing/delimiter.h"

enum { CSV_NONE = -1 };

/* The byte that an option such as "quote" gives. An empty one means none. */
static inline int csv_byte_option(const buffer *option, int unset) {
    return option->data == NULL ? unset : option->length == 0 ? CSV_NONE : option->data[0];
}

typedef struct {
    slice sep;
    int quote, escape; /* a byte, or CSV_NONE */
    bool unescapes;    /* a database dump: \n and the like stand for control codes, and a lone CR is data */
    /* Inside quotes, it protects a quote or itself. 0 if there is none, as always under an escape. */
    uint8_t quote_escape;
    delimiter row_end; /* of length 0 for line ends */
    slice comment;     /* starts a line that is no row; or empty */
    /* Per file: the rows, but not the header, end in a separator, and the empty text after it is no field. */
    bool trailing_sep;
    /* Per file: each row starts with a field for which the header has no name. */
    bool has_row_names;
    /* Per file: tabs separate and no quote was named. Much such text is written without regard to quotes. */
    bool quotes_may_be_text;
    bool notable[256]; /* bytes that may be more than text outside quotes */
} csv_dialect;

void csv_dialect_set_sep(csv_dialect *d, slice sep);

typedef enum {
    CSV_AT_SEP,
    CSV_AT_ROW_END,
    CSV_AT_END,    /* of the bytes */
    CSV_IN_QUOTES, /* the bytes ended there */
    /* Text follows the closing quote, at END, and the quotes cannot be text themselves: they hold a separator
     * or a line end, or a backslash stands before the closing one. */
    CSV_RUNAWAY
} csv_ending;

typedef struct {
    csv_ending ending;
    size_t end;  /* of the field */
    size_t next; /* after what ends it */
    bool plain;  /* its bytes are its value */
} csv_field;

/* Reads the field that starts at AT. Unless BYTES is FINAL, a field that more bytes could change is
 * CSV_AT_END or CSV_IN_QUOTES. To take a record apart, pass it as final and go on while fields end
 * CSV_AT_SEP. */
csv_field csv_read_field(const csv_dialect *d, slice bytes, size_t at, bool final);

/* The same for a whole record of any framing. Where there are neither quotes nor escapes, a line end in it is
 * text like any other. */
csv_field csv_read_column(const csv_dialect *d, slice record, size_t at);

/* The first row end from AT on, quoted or not. *LENGTH is its length: 0 if FINAL bytes hold none, and
 * DELIMITER_UNDECIDED if more bytes are needed. */
size_t csv_find_row_end(const csv_dialect *d, slice bytes, size_t at, bool final, size_t *length);

/* The same for the end of a comment, which a line end makes whatever ends rows. */
size_t csv_find_comment_end(const csv_dialect *d, slice bytes, size_t at, bool final, size_t *length);

/* From just after an opening quote: the place of the closing one, or the length of the bytes. */
size_t csv_find_closing_quote(const csv_dialect *d, slice bytes, size_t at);

/* Writes a field's value, without its quotes and escapes, to OUT, which has room for RAW. Returns its length.
 * Quotes that text follows, as in "big" box, are part of the value. */
size_t csv_field_value(const csv_dialect *d, slice raw, uint8_t *out);

#endif
