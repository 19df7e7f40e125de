/* Choosing a form, and passing records to its writer. */
#include "record/form.h"

#include "base/escape.h"
#include "record/fields.h"
#include "record/writers.h"

#include <strings.h>

static const char *const form_names[] = {[FORM_LINE] = "line", [FORM_RAW] = "raw", [FORM_NUL] = "nul",
                                         [FORM_JSON] = "json", [FORM_CSV] = "csv", [FORM_EXCEL] = "excel"};
static const char *const with_names[WITH_KINDS] = {
    [WITH_FILE] = "file", [WITH_NUMBER] = "number", [WITH_LINE] = "line", [WITH_OFFSET] = "offset"};

/* COUNT if it is none of them. */
static size_t find_name(const char *const *names, size_t count, const char *text, size_t length) {
    size_t i = 0;
    while (i < count && (strlen(names[i]) != length || strncasecmp(names[i], text, length) != 0)) {
        i++;
    }
    return i;
}

static recut_status parse_with(const char *list, form *f, recut_error *err) {
    bool seen[WITH_KINDS] = {false};
    for (const char *item = list;; item++) {
        size_t length = strcspn(item, ",");
        size_t found = find_name(with_names, WITH_KINDS, item, length);
        if (found == WITH_KINDS) {
            return FAIL(err, RECUT_USAGE,
                        "--with takes file, number, line and offset, with commas between, not '%s'",
                        ESCAPED_BYTES(item, length));
        }
        if (seen[found]) {
            return FAIL(err, RECUT_USAGE, "--with names %s twice", with_names[found]);
        }
        seen[found] = true;
        f->with[f->with_count++] = (with_field)found;
        item += length;
        if (*item == '\0') {
            return RECUT_OK;
        }
    }
}

static recut_status parse_kind(const buffer *name, form_kind *kind, recut_error *err) {
    size_t found = find_name(form_names, COUNT_OF(form_names), option_string(name), name->length);
    if (found == COUNT_OF(form_names)) {
        return FAIL(err, RECUT_USAGE, "--as takes line, raw, nul, json, csv or excel, not '%s'",
                    ESCAPED(option_string(name)));
    }
    *kind = (form_kind)found;
    return RECUT_OK;
}

form_kind form_usual(const framing *f) {
    return f->type->records_are_json ? FORM_LINE : FORM_RAW;
}

recut_status form_open(const framing *f, form_kind fallback, form *opened, recut_error *err) {
    const recut_options *options = f->options;
    bool needs_line = options->join.data != NULL || options->with.data != NULL;
    *opened = (form){
        .kind = needs_line ? FORM_LINE : fallback, .options = options, .of_json = f->type->records_are_json};
    if (options->as.data != NULL) {
        TRY(parse_kind(&options->as, &opened->kind, err));
    }
    if (needs_line && opened->kind != FORM_LINE) {
        return FAIL(err, RECUT_USAGE, "--%s goes only with --as line, not with --as %s",
                    options->join.data != NULL ? "join" : "with", form_names[opened->kind]);
    }
    if (form_is_table(opened) && !framing_has_fields(f)) {
        return FAIL(err, RECUT_USAGE,
                    "--as %s needs fields, and these records have none\n"
                    "  rows of --csv have fields, and --sep gives them to records of --lines or -d",
                    form_names[opened->kind]);
    }
    return options->with.data != NULL ? parse_with(option_string(&options->with), opened, err) : RECUT_OK;
}

slice form_terminator(const form *f) {
    if (f->kind == FORM_RAW && f->options->record_delimiter.length > 0) {
        return buffer_slice(&f->options->record_delimiter);
    }
    if (f->kind == FORM_RAW && options_reads_binary(f->options)) {
        return slice_of("");
    }
    if (f->kind == FORM_NUL) {
        return (slice){(const uint8_t *)"", 1};
    }
    return slice_of(f->kind == FORM_EXCEL ? "\r\n" : "\n");
}

static record_writer *writer_of(const form *f) {
    static record_writer *const writers[] = {
        [FORM_LINE] = write_lines, [FORM_RAW] = write_unchanged, [FORM_NUL] = write_unchanged,
        [FORM_JSON] = write_json,  [FORM_CSV] = write_rows,      [FORM_EXCEL] = write_rows};
    return writers[f->kind == FORM_JSON && f->of_json ? FORM_LINE : f->kind];
}

recut_status form_append(const form *f, const batch *b, size_t from, size_t to, buffer *out,
                         recut_error *err) {
    return from < to ? writer_of(f)(f, (record_run){b, from, to - from, NULL}, out, err) : RECUT_OK;
}

recut_status form_format(const form *f, const batch *b, size_t from, size_t to, formatted_records *out,
                         recut_error *err) {
    buffer_recycle(&out->text);
    buffer_recycle(&out->bounds.bytes);
    TRY(buffer_append(&out->text, "", 1, err));
    TRY(ARRAY_RESERVE(out->bounds, to - from + 1, err));
    out->bounds.items[0] = out->text.length;
    out->terminator_length = form_terminator(f).length;
    return from < to
               ? writer_of(f)(f, (record_run){b, from, to - from, out->bounds.items + 1}, &out->text, err)
               : RECUT_OK;
}

void formatted_records_free(formatted_records *records) {
    buffer_free(&records->text);
    buffer_free(&records->bounds.bytes);
}
