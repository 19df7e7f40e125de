#include "record/fields.h"

#include "base/utf8.h"

static field next_csv_field(field_walk *walk) {
    csv_field read = csv_read_field(&walk->framing->csv, walk->record, walk->at, true);
    field next = {{walk->record.data + walk->at, read.end - walk->at}, read.plain};
    walk->at = read.next;
    walk->done = read.ending != CSV_AT_SEP;
    return next;
}

static field next_unquoted_field(field_walk *walk) {
    const buffer *sep = &walk->framing->options->sep;
    slice rest = {walk->record.data + walk->at, walk->record.length - walk->at};
    const uint8_t *found = memmem(rest.data, rest.length, sep->data, sep->length);
    walk->done = found == NULL;
    if (found != NULL) {
        rest.length = (size_t)(found - rest.data);
        walk->at += rest.length + sep->length;
    }
    return (field){rest, true};
}

bool fields_next(field_walk *walk, field *next) {
    if (walk->done) {
        return false;
    }
    *next = walk->framing->type == &framing_csv ? next_csv_field(walk) : next_unquoted_field(walk);
    return true;
}

size_t fields_count(const framing *f, slice record) {
    size_t count = 0;
    field unused;
    for (field_walk walk = fields_of(f, record); fields_next(&walk, &unused);) {
        count++;
    }
    return count;
}

recut_status field_value(const framing *f, field which, buffer *scratch, slice *value, recut_error *err) {
    *value = which.raw;
    if (!which.plain) {
        scratch->length = 0;
        TRY(buffer_reserve(scratch, which.raw.length, err));
        scratch->length = csv_field_value(&f->csv, which.raw, scratch->data);
        *value = buffer_slice(scratch);
    }
    return RECUT_OK;
}

/* Such marks neither make nor break a character, so the record can be judged whole. */
static bool marks_are_whole_characters(const framing *f) {
    const recut_options *options = f->options;
    slice sep = f->type == &framing_csv ? f->csv.sep : buffer_slice(&options->sep);
    return utf8_is_valid(sep.data, sep.length) && utf8_is_valid(options->quote.data, options->quote.length) &&
           utf8_is_valid(options->escape.data, options->escape.length);
}

recut_status values_are_utf8(const framing *f, slice record, bool *valid, recut_error *err) {
    if (marks_are_whole_characters(f)) {
        *valid = utf8_is_valid(record.data, record.length);
        return RECUT_OK;
    }
    buffer scratch = {0};
    recut_status status = RECUT_OK;
    field next;
    *valid = true;
    for (field_walk walk = fields_of(f, record); *valid && fields_next(&walk, &next);) {
        slice value;
        status = field_value(f, next, &scratch, &value, err);
        *valid = status == RECUT_OK && utf8_is_valid(value.data, value.length);
    }
    buffer_free(&scratch);
    return status;
}
