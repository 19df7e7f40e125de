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

/* Whether the options ask for a form. Where they do not, the C API and the jar give a record's own bytes. */
static inline bool form_is_requested(const recut_options *options) {
    return options->as.data != NULL || options->join.data != NULL || options->with.data != NULL;
}

/* `line` for JSON, else `raw`, so that output is a file of the input's kind. */
form_kind form_usual(const framing *f);

/* The "as" option, else `line` with "join" or "with", else FALLBACK. Checks that these suit the framing. */
recut_status form_open(const framing *f, form_kind fallback, form *opened, recut_error *err);

/* Set it as the reading's validator: form_append is only given records that have passed it.
 * Its function is NULL if every record can take the form. */
record_validator form_validator(const form *f);

/* Appends records [FROM, TO) of B to OUT, each with its terminator. Fails only for memory. */
recut_status form_append(const form *f, const batch *b, size_t from, size_t to, buffer *out,
                         recut_error *err);

/* Records in a form, for those who take them one by one. Starts as all zeros. */
typedef struct {
    buffer text;
    ARRAY_OF(size_t) bounds; /* record i lies from item i to item i + 1, with its terminator */
    size_t terminator_length;
} formatted_records;

/* As form_append, but replaces what OUT held. One spare byte comes before the first record. */
recut_status form_format(const form *f, const batch *b, size_t from, size_t to, formatted_records *out,
                         recut_error *err);

static inline slice formatted_with_terminator(const formatted_records *records, size_t index) {
    const size_t *bounds = records->bounds.items + index;
    return (slice){records->text.data + bounds[0], bounds[1] - bounds[0]};
}

static inline slice formatted_record(const formatted_records *records, size_t index) {
    slice text = formatted_with_terminator(records, index);
    return (slice){text.data, text.length - records->terminator_length};
}

void formatted_records_free(formatted_records *records);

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
