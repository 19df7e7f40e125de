/* Output forms: what each record becomes. */
#ifndef RECUT_RECORD_FORM_H
#define RECUT_RECORD_FORM_H

#include "reader/read_config.h"
#include "record/missing_keys.h"

typedef enum {
    FORM_LINE,
    FORM_RAW,
    FORM_NUL,
    FORM_JSON,
    FORM_CSV,
    FORM_EXCEL,
    FORM_TSV,
    FORM_VERBATIM
} form_kind;
typedef enum { WITH_FILE, WITH_NUMBER, WITH_LINE, WITH_OFFSET, WITH_KEY, WITH_KINDS } with_field;

extern const char *const with_names[WITH_KINDS];

/* Gives the same columns of every record that is a tree, where no keys choose them. */
typedef struct row_source {
    const slice *names;
    size_t count;
    /* *FIELDS last until the next call with SCRATCH, which starts as zeros. It fails as selector_find does.
     */
    recut_status (*split)(const struct row_source *self, void *scratch, const input *in, slice record,
                          const field **fields, recut_error *err);
    size_t scratch_size;
    void (*free_scratch)(void *scratch);
} row_source;

/* Threads may share one. It borrows the options, and must not move. */
typedef struct {
    form_kind kind;
    const recut_options *options;
    bool of_json; /* the records are JSON values */
    bool omits_header;
    with_field with[WITH_KINDS];
    size_t with_count;
    key_list fields;        /* of "fields"; it has no keys without that option */
    key_census *census;     /* NULL likewise */
    const row_source *rows; /* or NULL */
} form;

/* Whether the options ask for a form. Where they do not, the C API and the jar give a record's own bytes.
 * Those of a member are no JSON by themselves. */
static inline bool form_is_requested(const recut_options *options) {
    return options->as.data != NULL || options->join.data != NULL || options->with.data != NULL ||
           options->fields.data != NULL || options->members.data != NULL;
}

/* `line` for JSON, else `raw`, so that output is a file of the input's kind. */
form_kind form_usual(const framing *f);

/* The "as" option, else `csv` with "fields", else `line` with "join" or "with", else FALLBACK. Checks that
 * these suit the framing. */
recut_status form_open(const framing *f, form_kind fallback, form *opened, recut_error *err);

/* The same, but KIND stands unless there is the "as" option. If that takes all the columns of trees, the form
 * has ROWS, which the caller must then fill in. */
recut_status form_open_as(const framing *f, form_kind kind, const row_source *rows, form *opened,
                          recut_error *err);

/* What form_open takes if there is no "as" option. */
form_kind form_implied(const recut_options *options, form_kind fallback);

/* For what mappers read: without "as" that is `line`, or with "fields" `tsv` with no header. */
recut_status form_open_for_job(const framing *f, form *opened, recut_error *err);

/* FIELDS are those of "fields" in one record. The validator warns at the end of any that no record had. */
static inline void form_note_fields(const form *f, const field *fields) {
    key_census_add_record(f->census, fields, 0, f->fields.count);
}

/* Adds the fields of the option "with" to F, which has none. */
recut_status form_parse_with(const recut_options *options, form *f, recut_error *err);

bool form_has_key(const form *f);

/* For a form that gives all the columns of the records of OF: those of members start with their key. */
void form_add_member_key(form *f, const framing *of);

/* Safe on all zeros and after a failed open. */
void form_close(form *f);

/* Set it as the reading's validator: only records that have passed it are formatted. It borrows F. */
record_validator form_validator(const form *f);

/* Appends records of B from FROM up to *TO to OUT, each with its terminator. A form that can make records
 * many times longer stops after a few megabytes, and lowers *TO; it does one record at least. A record whose
 * fields cannot be found is a failure only if it is the first. */
recut_status form_append(const form *f, const batch *b, size_t from, size_t *to, buffer *out,
                         recut_error *err);

/* Records in a form, for those who take them one by one. Starts as all zeros. */
typedef struct {
    buffer text;
    ARRAY_OF(size_t) bounds; /* record i lies from item i to item i + 1, with its terminator */
    size_t first, end;       /* the places in their batch of the first record and of the one after the last */
    size_t terminator_length;
} formatted_records;

/* As form_append, but replaces what OUT held, and OUT's end says how far it came. One spare byte comes before
 * the first record. */
recut_status form_format(const form *f, const batch *b, size_t from, size_t to, formatted_records *out,
                         recut_error *err);

/* INDEX is the record's place in its batch. */
static inline slice formatted_with_terminator(const formatted_records *records, size_t index) {
    const size_t *bounds = records->bounds.items + (index - records->first);
    return (slice){records->text.data + bounds[0], bounds[1] - bounds[0]};
}

static inline slice formatted_record(const formatted_records *records, size_t index) {
    slice text = formatted_with_terminator(records, index);
    return (slice){text.data, text.length - records->terminator_length};
}

/* For a walk over records of B below TO, in order: formats more if INDEX is FROM, where it begins, or is past
 * those in OUT. */
static inline recut_status form_format_as_needed(const form *f, const batch *b, size_t from, size_t index,
                                                 size_t to, formatted_records *out, recut_error *err) {
    return index == from || index >= out->end ? form_format(f, b, index, to, out, err) : RECUT_OK;
}

void formatted_records_free(formatted_records *records);

/* What form_append puts after each record; in `verbatim`, after one that nothing ends. */
slice form_terminator(const form *f);

/* In `verbatim`: the bytes that end record INDEX in its file, which may be none. */
slice record_ending(const batch *b, size_t index);

/* Whether a record's text depends on where it stands among those of its batch. */
bool form_depends_on_neighbours(const form *f);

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

/* Appends what a table's file needs before its rows, as IN has it: the byte-order mark, sep= line and header.
 */
recut_status append_table_opening(const input *in, buffer *out, recut_error *err);

#endif
