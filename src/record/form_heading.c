/* What an output starts with, and whether another file fits under it. */
#include "record/form.h"

#include "base/escape.h"
#include "record/fields.h"
#include "record/writers.h"

static recut_status append_header_row(const form *f, const input *in, buffer *out, recut_error *err) {
    buffer scratch = {0};
    recut_status status = append_row(f, &in->framing, buffer_slice(&in->header), &scratch, out, err);
    buffer_free(&scratch);
    return status;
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
        return FAIL(err, RECUT_USAGE,
                    "%s: its header differs from that of %s, so they cannot be printed as one table\n"
                    "  here:  %s\n  there: %s\n  read them one at a time, or use --as json",
                    ESCAPED(in->name), ESCAPED(first),
                    escaped_excerpt(header->data, header->length, EXCERPT).text,
                    escaped_excerpt(heading->header.data, heading->header.length, EXCERPT).text);
    }
    if (f->kind == FORM_RAW && !slice_equal(sep, buffer_slice(&heading->sep))) {
        return FAIL(err, RECUT_USAGE,
                    "%s: its separator is '%s', but that of %s is '%s'\n"
                    "  use --as csv to give them one separator, or name theirs with --sep",
                    ESCAPED(in->name), ESCAPED_BYTES(sep.data, sep.length), ESCAPED(first),
                    ESCAPED_BYTES(heading->sep.data, heading->sep.length));
    }
    return RECUT_OK;
}

static recut_status check_header_suits_json(const input *in, recut_error *err) {
    bool valid = false;
    TRY(values_are_utf8(&in->framing, buffer_slice(&in->header), &valid, err));
    return valid ? RECUT_OK
                 : FAIL(err, RECUT_USAGE,
                        "%s: the header is not valid UTF-8, which JSON needs\n"
                        "  name the file's encoding with --encoding, such as gbk or windows-1252",
                        ESCAPED(in->name));
}

recut_status form_append_heading(const form *f, const input *in, form_heading *heading, buffer *out,
                                 recut_error *err) {
    if (f->kind == FORM_EXCEL && !heading->begun) {
        TRY(buffer_printf(out, err, "\xef\xbb\xbf"));
    }
    heading->begun = true;
    if (f->kind == FORM_JSON && in->has_header) {
        return check_header_suits_json(in, err);
    }
    /* A file without CSV rows has no say: its separator is only a default. */
    if ((f->kind != FORM_RAW && !form_is_table(f)) || in->columns == 0) {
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
