#include "record/fields.h"

#include "base/utf8.h"

static bool take(field_walk *walk, field *next, field found, size_t length, size_t sep_length) {
    *next = found;
    walk->done = walk->at + length == walk->record.length;
    walk->at += length + sep_length;
    return true;
}

static bool take_up_to_sep(field_walk *walk, slice rest, slice sep, field *next) {
    const uint8_t *found = sep.length == 1 ? memchr(rest.data, sep.data[0], rest.length)
                                           : memmem(rest.data, rest.length, sep.data, sep.length);
    size_t length = found != NULL ? (size_t)(found - rest.data) : rest.length;
    return take(walk, next, (field){{rest.data, length}, true}, length, sep.length);
}

/* Nearly every field is bare text, or text between two quotes. The row's end is known already, so one search
 * finds the end of either. */
static bool take_simple_csv_field(field_walk *walk, slice rest, field *next) {
    const csv_dialect *d = &walk->framing->dialect;
    if (d->escape != CSV_NONE || d->sep.length != 1 || rest.length == 0 || rest.data[0] == ' ') {
        return false;
    }
    if (rest.data[0] != d->quote) {
        return take_up_to_sep(walk, rest, d->sep, next);
    }
    const uint8_t *close = memchr(rest.data + 1, d->quote, rest.length - 1);
    size_t length = close != NULL ? (size_t)(close + 1 - rest.data) : 0;
    return close != NULL && (length == rest.length || rest.data[length] == d->sep.data[0]) &&
           take(walk, next, (field){{rest.data + 1, length - 2}, true}, length, 1);
}

static bool take_any_csv_field(field_walk *walk, slice rest, field *next) {
    csv_field read = csv_read_field(&walk->framing->dialect, rest, 0, true);
    *next = (field){{rest.data, read.end}, read.plain};
    walk->at += read.next;
    walk->done = read.ending != CSV_AT_SEP;
    return true;
}

bool fields_next(field_walk *walk, field *next) {
    if (walk->done) {
        return false;
    }
    slice rest = {walk->record.data + walk->at, walk->record.length - walk->at};
    const csv_dialect *d = &walk->framing->dialect;
    if (d->quote == CSV_NONE && d->escape == CSV_NONE) {
        return take_up_to_sep(walk, rest, d->sep, next);
    }
    return take_simple_csv_field(walk, rest, next) || take_any_csv_field(walk, rest, next);
}

size_t fields_count(const framing *f, slice record) {
    size_t count = 0;
    field unused;
    for (field_walk walk = fields_of(f, record); fields_next(&walk, &unused);) {
        count++;
    }
    return count;
}

static bool is_text(slice mark) {
    return mark.length == 0 ||
           (mark.length == 1 ? mark.data[0] < 0x80 : utf8_is_valid(mark.data, mark.length));
}

/* Such marks neither make nor break a character, so the record can be judged whole. */
static bool marks_are_whole_characters(const framing *f) {
    const recut_options *options = f->options;
    return is_text(f->dialect.sep) && is_text(buffer_slice(&options->quote)) &&
           is_text(buffer_slice(&options->escape));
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
