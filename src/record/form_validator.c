/* The records and headers that cannot take a form. */
#include "record/form.h"

#include "base/diagnostic.h"
#include "base/tally.h"
#include "base/utf8.h"
#include "framing/scan.h"
#include "record/column_names.h"
#include "record/selector.h"
#include "record/writers.h"
#include "simd/utf8_kernel.h"
#include "source/file.h"

#include <stdio.h>

static bool has_no_nul(const void *context, void *scratch, const batch *b, slice record, bad_stretch *bad) {
    (void)context, (void)scratch, (void)b;
    if (memchr(record.data, '\0', record.length) == NULL) {
        return true;
    }
    *bad = BAD_RECORD(NUL_IN_RECORD, 0, 0);
    return false;
}

static bool is_text(slice mark) {
    return mark.length == 0 ||
           (mark.length == 1 ? mark.data[0] < 0x80 : utf8_is_valid(mark.data, mark.length));
}

/* Such marks neither make nor break a character, so the fields of a record that is UTF-8 are that too. */
static bool marks_are_whole_characters(const framing *f) {
    const bool cuts_bytes = framing_has_columns(f) && options_reads_binary(f->options);
    return !cuts_bytes && is_text(f->dialect.sep) && f->dialect.quote < 0x80 && f->dialect.escape < 0x80;
}

/* A JSON string may escape a lone surrogate, which is no UTF-8 once it is decoded. */
static bool decodes_strings(const form *f) {
    return f->of_json && f->kind == FORM_EXCEL && f->fields.count > 0;
}

static bool may_decode_to_surrogate(const form *f, slice text) {
    return decodes_strings(f) && (holds(text, slice_of("\\ud")) || holds(text, slice_of("\\uD")));
}

/* Only the values that are written count, whatever bytes separate and quote them. */
static recut_status check_values(const form *f, selector *s, const batch *b, slice record, recut_error *err) {
    const input *in = b->input;
    field whole = {record, FIELD_TEXT, false};
    const field *values = &whole;
    size_t count = 1;
    if (f->fields.count > 0) {
        TRY(selector_begin(s, &f->fields, in, err));
        TRY(selector_find(s, b, record, err));
        values = s->fields;
        count = s->count;
    } else if (framing_has_columns(&in->framing)) {
        TRY(columns_of_record(&in->framing, record, &s->parts, err));
        values = s->parts.items;
        count = ARRAY_COUNT(s->parts);
    } else {
        TRY(record_as_text(&in->framing, &s->decoder, &whole.raw, err));
    }
    for (size_t i = 0; i < count; i++) {
        slice text = slice_of("");
        const bool is_string = values[i].kind == FIELD_STRING;
        TRY(!is_string || decodes_strings(f) ? field_text(&in->framing, values[i], &s->scratch, &text, err)
                                             : RECUT_OK);
        if (!utf8_is_valid(text.data, text.length)) {
            return is_string ? FAIL_AS(err, SURROGATE_FOR_EXCEL, NULL) : RECUT_END;
        }
    }
    return RECUT_OK;
}

/* A spreadsheet believes the byte-order mark that the excel form starts with. */
static bool promises_utf8(const form *f) {
    return f->kind == FORM_JSON || f->kind == FORM_EXCEL;
}

static const char *form_noun(const form *f) {
    return f->kind == FORM_JSON ? "JSON" : "the excel form";
}

/* Keys from the root of a document lie outside its records. */
static bool fields_are_utf8_if_records_are(const form *f, const input *in) {
    return !f->fields.has_pattern && !selector_needs_validation(&f->fields, in) && in->framing.root == NULL &&
           !records_need_decoding(&in->framing) && marks_are_whole_characters(&in->framing);
}

static bool all_are_utf8(const void *context, const batch *b) {
    const span all = {b->spans[0].begin, b->spans[b->count - 1].end};
    bool cuts_character = false;
    for (size_t i = 1; i < b->count; i++) {
        cuts_character |= utf8_is_continuation(b->bytes[b->spans[i - 1].end]) ||
                          utf8_is_continuation(b->bytes[b->spans[i].begin]);
    }
    const slice text = {b->bytes + all.begin, all.end - all.begin};
    return !cuts_character && fields_are_utf8_if_records_are(context, b->input) &&
           is_all_utf8[b->input->framing.isa](text) && !may_decode_to_surrogate(context, text);
}

/* An element's name may have a prefix that no value holds. One in a declared encoding is checked as it is
 * decoded. */
static bool has_its_name(const form *f, const framing *of, slice record, bad_stretch *bad) {
    if (!form_has_key(f) || !promises_utf8(f) || !framing_has_elements(of) || records_need_decoding(of)) {
        return true;
    }
    const slice name = of->syntax->name_of(record).raw;
    if (utf8_is_valid(name.data, name.length)) {
        return true;
    }
    *bad = BAD_RECORD(NOT_UTF8_FOR_FORM, 0, 0, form_noun(f));
    return false;
}

static bool is_utf8(const void *context, void *scratch, const batch *b, slice record, bad_stretch *bad) {
    const form *f = context;
    recut_error err;
    bool is_plainly_text = fields_are_utf8_if_records_are(f, b->input) &&
                           utf8_is_valid(record.data, record.length) && !may_decode_to_surrogate(f, record);
    recut_status status = is_plainly_text ? RECUT_OK : check_values(f, scratch, b, record, &err);
    if (status == RECUT_END) {
        *bad = BAD_RECORD(NOT_UTF8_FOR_FORM, 0, 0, form_noun(f));
        return false;
    }
    return status == RECUT_OK ? has_its_name(f, &b->input->framing, record, bad)
                              : refuse_for_failure(&err, bad);
}

static bool has_its_fields(const void *context, void *scratch, const batch *b, slice record,
                           bad_stretch *bad) {
    return selector_accepts(&((const form *)context)->fields, scratch, b, record, bad);
}

static bool has_its_row(const void *context, void *scratch, const batch *b, slice record, bad_stretch *bad) {
    const row_source *rows = ((const form *)context)->rows;
    const field *fields = NULL;
    recut_error err;
    return has_its_name(context, &b->input->framing, record, bad) &&
           (!bad_records_are_sought(b->input) ||
            rows->split(rows, scratch, b->input, record, &fields, &err) == RECUT_OK ||
            refuse_for_failure(&err, bad));
}

static recut_status check_names(const form *f, selector *s, const input *in, recut_error *err) {
    TRY(selector_begin(s, &f->fields, in, err));
    return key_census_add_file(f->census, s, err);
}

static recut_status check_member_names(const form *f, const input *in, column_names *names,
                                       recut_error *err) {
    TRY(column_names_of(f, in, names, err));
    for (size_t i = 0; i < column_names_count(names); i++) {
        if (!utf8_is_valid(column_name(names, i).data, column_name(names, i).length)) {
            return in->has_header
                       ? FAIL_AS(err, HEADER_NOT_UTF8_FOR_FORM, in->name, form_noun(f))
                       : FAIL(err, RECUT_USAGE,
                              OPTION("fields") " is not valid UTF-8, which %s needs", form_noun(f));
        }
    }
    return RECUT_OK;
}

static recut_status check_head(const void *context, const input *in, bool silent, recut_error *err) {
    const form *f = context;
    selector s = {0};
    column_names names = {0};
    recut_status status = f->fields.count > 0 && !silent ? check_names(f, &s, in, err) : RECUT_OK;
    if (status == RECUT_OK && promises_utf8(f)) {
        status = check_member_names(f, in, &names, err);
    }
    selector_free(&s);
    column_names_free(&names);
    return status;
}

static void warn_of_missing_fields(const void *context, const framing *of) {
    const form *f = context;
    if (f->census != NULL) {
        key_census_finish(f->census, of, &(recut_error){0});
    }
}

record_validator form_validator(const form *f) {
    record_validator v = selector_validator(&f->fields);
    v.context = f;
    v.check_head = check_head;
    v.finish = warn_of_missing_fields;
    v.counts_widths = f->kind == FORM_JSON || form_is_table(f);
    v.uses_fields = f->fields.count > 0 ? f->fields.has_columns : v.counts_widths;
    v.takes_apart |= ARRAY_COUNT(f->fields.paths.nodes) > 0 || f->rows != NULL;
    v.needs_endings = f->kind == FORM_VERBATIM;
    if (f->rows != NULL) {
        v.accepts = has_its_row;
        v.scratch_size = f->rows->scratch_size;
        v.free_scratch = f->rows->free_scratch;
    } else if (promises_utf8(f) && (!f->of_json || f->fields.has_pattern || decodes_strings(f))) {
        v.accepts = is_utf8;
        v.accepts_all = all_are_utf8;
    } else if (f->kind == FORM_NUL && !f->of_json) {
        v.accepts = has_no_nul;
    } else {
        v.accepts = f->fields.may_fail ? has_its_fields : NULL;
    }
    return v;
}
