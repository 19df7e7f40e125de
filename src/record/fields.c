#include "record/fields.h"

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
