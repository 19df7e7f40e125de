/* What an output starts with, and whether another file fits under it. */
#include "record/form.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/columns.h"
#include "record/column_names.h"
#include "record/writers.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";

static recut_status append_header_row(const form *f, const input *in, buffer *out, recut_error *err) {
    column_names names = {0};
    recut_status status = column_names_of(f, in, &names, err);
    if (status == RECUT_OK) {
        status = write_header_row[in->framing.isa](f, &names, out, err);
    }
    column_names_free(&names);
    return status;
}

recut_status append_table_opening(const input *in, buffer *out, recut_error *err) {
    slice header_end =
        in->has_header ? (slice){in->header.data + in->header.length, in->header_end_length} : slice_of("");
    TRY(buffer_append(out, byte_order_mark, in->has_mark ? strlen(byte_order_mark) : 0, err));
    if (in->declares_sep) {
        slice line_end =
            header_end.length > 0 && in->framing.delimiter.text.length == 0 ? header_end : slice_of("\n");
        TRY(buffer_printf(out, err, "sep="));
        TRY(buffer_append(out, in->framing.dialect.sep.data, in->framing.dialect.sep.length, err));
        TRY(buffer_append(out, line_end.data, line_end.length, err));
    }
    return buffer_append(out, in->header.data, in->header.length + header_end.length, err);
}

/* Headers are compared by their values, however these were separated and quoted. */
static recut_status describe_header(const form *f, const input *in, buffer *row, recut_error *err) {
    if (in->has_header) {
        TRY(append_header_row(&(form){.kind = FORM_CSV, .options = f->options}, in, row, err));
        row->length--;
    }
    return RECUT_OK;
}

static recut_status print_header(const form *f, const input *in, buffer *out, recut_error *err) {
    if (form_is_table(f)) {
        return append_header_row(f, in, out, err);
    }
    if (in->header.length == 0) {
        return RECUT_OK; /* an option gave the names */
    }
    if (f->kind == FORM_VERBATIM && in->header_end_length > 0) {
        return append_table_opening(in, out, err);
    }
    slice end = form_terminator(f);
    TRY(buffer_append(out, in->header.data, in->header.length, err));
    return buffer_append(out, end.data, end.length, err);
}

static recut_status take_as_first(const form *f, const input *in, form_heading *heading, buffer *out,
                                  recut_error *err) {
    TRY(describe_header(f, in, &heading->header, err));
    TRY(buffer_append(&heading->sep, in->framing.dialect.sep.data, in->framing.dialect.sep.length, err));
    TRY(buffer_printf(&heading->file, err, "%s", in->name));
    return in->has_header ? print_header(f, in, out, err) : RECUT_OK;
}

static recut_status check_fit(const form *f, const input *in, const form_heading *heading, buffer *header,
                              recut_error *err) {
    const char *first = (const char *)heading->file.data;
    slice sep = in->framing.dialect.sep;
    TRY(describe_header(f, in, header, err));
    if (!slice_equal(buffer_slice(header), buffer_slice(&heading->header))) {
        enum { EXCERPT = 200 };
        return FAIL_AS(err, HEADERS_DIFFER, in->name, ESCAPED(first),
                       escaped_excerpt(header->data, header->length, EXCERPT).text,
                       escaped_excerpt(heading->header.data, heading->header.length, EXCERPT).text);
    }
    if (!form_is_table(f) && !slice_equal(sep, buffer_slice(&heading->sep))) {
        return FAIL_AS(err, SEPARATORS_DIFFER, in->name, ESCAPED_BYTES(sep.data, sep.length), ESCAPED(first),
                       ESCAPED_BYTES(heading->sep.data, heading->sep.length));
    }
    return RECUT_OK;
}

recut_status form_append_heading(const form *f, const input *in, form_heading *heading, buffer *out,
                                 recut_error *err) {
    if (f->kind == FORM_EXCEL && !heading->begun) {
        TRY(buffer_append(out, byte_order_mark, strlen(byte_order_mark), err));
    }
    bool is_first = !heading->begun;
    heading->begun = true;
    /* These columns are the same for every file. */
    if (form_is_table(f) && (f->fields.count > 0 || !framing_has_columns(&in->framing))) {
        return is_first && !f->omits_header ? append_header_row(f, in, out, err) : RECUT_OK;
    }
    /* A file without rows has no say: its separator is only a default. */
    if ((f->kind != FORM_RAW && f->kind != FORM_VERBATIM && !form_is_table(f)) || in->columns == 0) {
        return RECUT_OK;
    }
    if (heading->file.data == NULL) {
        return take_as_first(f, in, heading, out, err);
    }
    buffer header = {0};
    recut_status status = check_fit(f, in, heading, &header, err);
    buffer_free(&header);
    return status;
}

void form_heading_free(form_heading *heading) {
    buffer_free(&heading->header);
    buffer_free(&heading->sep);
    buffer_free(&heading->file);
    heading->begun = false;
}
