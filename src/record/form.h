/* Output forms: what each record becomes. */
#ifndef RECUT_RECORD_FORM_H
#define RECUT_RECORD_FORM_H

#include "reader/read_config.h"

typedef enum { FORM_LINE, FORM_RAW, FORM_NUL, FORM_JSON, FORM_CSV, FORM_EXCEL } form_kind;
typedef enum { WITH_FILE, WITH_NUMBER, WITH_LINE, WITH_OFFSET, WITH_KINDS } with_field;

/* Threads may share one. It borrows the options and holds nothing to free. */
typedef struct {
    form_kind kind;
    const recut_options *options;
    bool of_json; /* the records are JSON values */
    with_field with[WITH_KINDS];
    size_t with_count;
} form;

/* `line` for JSON, else `raw`, so that output is a file of the input's kind. */
form_kind form_usual(const framing *f);

/* The "as" option, else `line` with "join" or "with", else FALLBACK. Checks that these suit the framing. */
recut_status form_open(const framing *f, form_kind fallback, form *opened, recut_error *err);

/* Set it as the reading's validator: form_append is only given records that have passed it.
 * Its function is NULL if every record can take the form. */
record_validator form_validator(const form *f);

/* Appends records [FROM, TO) of B to OUT, each with its terminator. If ENDS is not NULL, a size_t is appended
 * to it for each: OUT's length after that record. Fails only for memory. */
recut_status form_append(const form *f, const batch *b, size_t from, size_t to, buffer *out, buffer *ends,
                         recut_error *err);

/* What form_append puts after each record. */
slice form_terminator(const form *f);

/* What one output has begun with. Starts as all zeros. */
typedef struct {
    bool begun;
    buffer header, sep, file;
} form_heading;

/* Call it for each file, before its records. It appends what an output starts with (a byte-order mark, the
 * header) when that is due, and fails if IN cannot be printed under the header that is already out. */
recut_status form_append_heading(const form *f, const input *in, form_heading *heading, buffer *out,
                                 recut_error *err);

void form_heading_free(form_heading *heading);

#endif
