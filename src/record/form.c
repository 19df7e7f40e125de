/* Choosing a form, and passing records to its writer. */
#include "record/form.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/columns.h"
#include "record/record_name.h"
#include "record/writers.h"

static const char *const form_names[] = {
    [FORM_LINE] = "line", [FORM_RAW] = "raw",     [FORM_NUL] = "nul", [FORM_JSON] = "json",
    [FORM_CSV] = "csv",   [FORM_EXCEL] = "excel", [FORM_TSV] = "tsv", [FORM_VERBATIM] = "verbatim"};
const char *const with_names[WITH_KINDS] = {[WITH_FILE] = "file",
                                            [WITH_NUMBER] = "number",
                                            [WITH_LINE] = "line",
                                            [WITH_OFFSET] = "offset",
                                            [WITH_KEY] = "key"};

/* COUNT if it is none of them. */
static size_t find_name(const char *const *names, size_t count, const char *text, size_t length) {
    size_t i = 0;
    while (i < count && !equal_in_any_case(slice_of(names[i]), (slice){(const uint8_t *)text, length})) {
        i++;
    }
    return i;
}

recut_status form_parse_with(const recut_options *options, form *f, recut_error *err) {
    bool seen[WITH_KINDS] = {false};
    for (const char *item = option_string(&options->with); item != NULL; item++) {
        size_t length = strcspn(item, ",");
        size_t found = find_name(with_names, WITH_KINDS, item, length);
        if (found == WITH_KINDS) {
            return FAIL(
                err, RECUT_USAGE,
                OPTION("with") " takes file, number, line, offset and key, with commas between, not '%s'",
                       ESCAPED_BYTES(item, length));
        }
        if (seen[found]) {
            return FAIL(err, RECUT_USAGE, OPTION("with") " names %s twice", with_names[found]);
        }
        seen[found] = true;
        f->with[f->with_count++] = (with_field)found;
        item += length;
        if (*item == '\0') {
            break;
        }
    }
    return RECUT_OK;
}

bool form_has_key(const form *f) {
    bool has = false;
    for (size_t i = 0; i < f->with_count; i++) {
        has |= f->with[i] == WITH_KEY;
    }
    return has;
}

void form_add_member_key(form *f, const framing *of) {
    if (of->options->members.data != NULL && !form_has_key(f)) {
        memmove(f->with + 1, f->with, f->with_count++ * sizeof *f->with);
        f->with[0] = WITH_KEY;
    }
}

static recut_status parse_kind(const buffer *name, form_kind *kind, recut_error *err) {
    size_t found = find_name(form_names, COUNT_OF(form_names), option_string(name), name->length);
    if (found == COUNT_OF(form_names)) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("as") " takes line, raw, verbatim, nul, json, csv, tsv or excel, and for cat, "
                                 "grep and sort parquet; not '%s'",
                           ESCAPED(option_string(name)));
    }
    *kind = (form_kind)found;
    return RECUT_OK;
}

form_kind form_usual(const framing *f) {
    return f->syntax->has_typed_values ? FORM_LINE : f->syntax == &syntax_widths ? FORM_CSV : FORM_RAW;
}

static recut_status check_options_suit_kind(const form *f, const framing *of, recut_error *err) {
    const recut_options *options = f->options;
    const char *name = form_names[f->kind];
    if (options->fields.data != NULL && f->kind != FORM_JSON && !form_is_table(f)) {
        return FAIL_AS(err, FIELDS_IN_OTHER_FORM, NULL, name);
    }
    if (options->join.data != NULL && f->kind != FORM_LINE) {
        return FAIL_AS(err, JOIN_IN_OTHER_FORM, NULL, name);
    }
    if (options->each.data != NULL && f->kind == FORM_VERBATIM) {
        return FAIL_AS(err, EACH_IN_OTHER_FORM, NULL);
    }
    if (options->with.data != NULL && f->kind == FORM_NUL) {
        return FAIL(err, RECUT_USAGE, OPTION("with") " does not go with " OPTION_AS("as", "nul"));
    }
    if (form_is_table(f) && !framing_has_columns(of) && options->fields.data == NULL &&
        options->with.data == NULL && f->rows == NULL) {
        return framing_has_children(of) ? FAIL_AS(err, FORM_NEEDS_FIELDS, NULL, name, of->syntax->key_advice)
                                        : FAIL_AS(err, FORM_NEEDS_COLUMNS, NULL, name);
    }
    return RECUT_OK;
}

/* Where "as" names a form that can also hold a tree whole, it does that. Pairs are as good as a row, and a
 * table that starts with a key is one of columns. */
static bool takes_all_columns(const form *f, const framing *of) {
    const bool is_named = f->options->as.data != NULL && !of->syntax->is_flat;
    const bool has_key = form_has_key(f) || f->options->members.data != NULL;
    return framing_has_children(of) && f->options->fields.data == NULL &&
           (form_is_table(f) ? !is_named || f->with_count == 0 || has_key
                             : f->kind == FORM_JSON && !is_named && !f->of_json);
}

recut_status form_open_as(const framing *f, form_kind kind, const row_source *rows, form *opened,
                          recut_error *err) {
    const recut_options *options = f->options;
    *opened = (form){.kind = kind, .options = options, .of_json = f->syntax->has_typed_values};
    TRY(options->as.data != NULL ? parse_kind(&options->as, &opened->kind, err) : RECUT_OK);
    TRY(form_parse_with(options, opened, err));
    opened->rows = takes_all_columns(opened, f) ? rows : NULL;
    TRY(check_options_suit_kind(opened, f, err));
    if (form_has_key(opened) && !records_have_names(f)) {
        return FAIL_AS(err, KEY_NEEDS_NAMES, NULL);
    }
    if (opened->rows != NULL) {
        form_add_member_key(opened, f);
    }
    if (options->fields.data == NULL) {
        return RECUT_OK;
    }
    TRY(key_list_parse(option_string(&options->fields), LIST_OF_FIELDS, f, &opened->fields, err));
    return key_census_open(&opened->fields, &opened->census, err);
}

form_kind form_implied(const recut_options *options, form_kind fallback) {
    bool needs_line = options->join.data != NULL || options->with.data != NULL;
    return options->fields.data != NULL ? FORM_CSV : needs_line ? FORM_LINE : fallback;
}

recut_status form_open(const framing *f, form_kind fallback, form *opened, recut_error *err) {
    return form_open_as(f, form_implied(f->options, fallback), NULL, opened, err);
}

recut_status form_open_for_job(const framing *f, form *opened, recut_error *err) {
    TRY(form_open_as(f, f->options->fields.data != NULL ? FORM_TSV : FORM_LINE, NULL, opened, err));
    opened->omits_header = f->options->as.data == NULL;
    return RECUT_OK;
}

void form_close(form *f) {
    key_list_free(&f->fields);
    key_census_close(f->census);
    f->census = NULL;
}

slice form_terminator(const form *f) {
    bool is_unchanged = f->kind == FORM_RAW || f->kind == FORM_VERBATIM;
    if (is_unchanged && f->options->record_delimiter.length > 0) {
        return buffer_slice(&f->options->record_delimiter);
    }
    if (is_unchanged && options_reads_binary(f->options)) {
        return slice_of("");
    }
    if (f->kind == FORM_NUL) {
        return (slice){(const uint8_t *)"", 1};
    }
    return slice_of(f->kind == FORM_EXCEL ? "\r\n" : "\n");
}

bool form_depends_on_neighbours(const form *f) {
    bool depends = f->kind == FORM_VERBATIM;
    for (size_t i = 0; i < f->with_count; i++) {
        depends |= f->with[i] == WITH_NUMBER;
    }
    return depends;
}

/* Lowers *TO to where the writer stopped. */
static recut_status write_run(const form *f, record_run run, size_t *to, buffer *out, recut_error *err) {
    bool only_compacts = f->kind == FORM_JSON && f->of_json && f->with_count == 0 && f->fields.count == 0;
    bool has_columns = form_is_table(f) || (f->kind == FORM_JSON && !only_compacts);
    const framing *of = &run.batch->input->framing;
    record_writer *write = has_columns                             ? write_table[of->isa]
                           : of->syntax->is_of_members             ? write_members
                           : f->kind == FORM_LINE || only_compacts ? write_lines
                           : f->kind == FORM_VERBATIM              ? write_verbatim
                                                                   : write_unchanged;
    if (run.count > 0) {
        /* Each run seeks the keys of an item's parents anew, which must not cost more than its output does.
         */
        const span whole = batch_whole_record(run.batch, run.first);
        run.most_length =
            out->length + max_size(3 * MIB, run.batch->items != NULL ? whole.end - whole.begin : 0);
        TRY(f->with_count > 0 && !has_columns ? write_with_places(f, write, &run, out, err)
                                              : write(f, &run, out, err));
    }
    *to = run.first + run.count;
    return RECUT_OK;
}

recut_status form_append(const form *f, const batch *b, size_t from, size_t *to, buffer *out,
                         recut_error *err) {
    return write_run(f, (record_run){.batch = b, .first = from, .count = *to - from}, to, out, err);
}

recut_status form_format(const form *f, const batch *b, size_t from, size_t to, formatted_records *out,
                         recut_error *err) {
    buffer_recycle(&out->text);
    buffer_recycle(&out->bounds.bytes);
    TRY(buffer_append(&out->text, "", 1, err));
    TRY(ARRAY_RESERVE(out->bounds, to - from + 1, err));
    out->bounds.items[0] = out->text.length;
    out->first = from;
    out->terminator_length = f->kind == FORM_VERBATIM ? 0 : form_terminator(f).length;
    record_run run = {.batch = b, .first = from, .count = to - from, .ends = out->bounds.items + 1};
    return write_run(f, run, &out->end, &out->text, err);
}

void formatted_records_free(formatted_records *records) {
    buffer_free(&records->text);
    buffer_free(&records->bounds.bytes);
}
