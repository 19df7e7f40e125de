#include "verbs/encoding_note.h"

#include "base/utf8.h"
#include "fields/syntax.h"
#include "options/warn.h"
#include "record/record_text.h"
#include "source/file.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_LISTED = 20 }; /* of each kind */

static bool is_read_as_utf8(const framing *f) {
    return f->options->encoding.data == NULL && !options_reads_binary(f->options) &&
           !records_need_decoding(f);
}

/* The length of the separator, quote or escape that starts REST, or 0. These may be any bytes. */
static size_t mark_length(const csv_dialect *d, slice rest) {
    if (d->sep.length > 0 && rest.length >= d->sep.length &&
        memcmp(rest.data, d->sep.data, d->sep.length) == 0) {
        return d->sep.length;
    }
    return rest.data[0] == d->quote || rest.data[0] == d->escape;
}

/* A last character that is cut short says nothing about the encoding of a damaged record, but in a whole one
 * it is as likely a letter of Latin-1. */
static bool has_foreign_byte(const csv_dialect *d, slice text, bool may_be_cut) {
    for (size_t at = 0; at < text.length;) {
        slice rest = {text.data + at, text.length - at};
        size_t length = mark_length(d, rest);
        length = length > 0 ? length : utf8_character_length(rest.data, rest.length);
        if (length == 0 || (length > rest.length && !may_be_cut)) {
            return true;
        }
        at += length;
    }
    return false;
}

bool is_in_other_encoding(const framing *f, slice record) {
    return is_read_as_utf8(f) && !utf8_is_valid(record.data, record.length) &&
           has_foreign_byte(&f->dialect, record, false);
}

bool damage_is_in_other_encoding(const framing *f, slice stretch) {
    /* F may not be the file's, and so may lack what that declares. */
    return is_read_as_utf8(f) && !f->type->may_declare_encoding &&
           has_foreign_byte(&f->dialect, stretch, true);
}

/* JSON that is not UTF-8 is never a record. */
size_t first_in_other_encoding(const batch *b) {
    const framing *f = &b->input->framing;
    if (!is_read_as_utf8(f) || f->syntax->has_typed_values || utf8_is_valid(b->bytes, b->length)) {
        return b->count;
    }
    size_t i = 0;
    while (i < b->count && !is_in_other_encoding(f, batch_record(b, i))) {
        i++;
    }
    return i;
}

/* Bad records come before the good ones of their batch. */
void encoding_note_place(encoding_note *n, const char *file, problem_place place) {
    if (!n->has_place || (place.ordinal == n->place.ordinal && place.offset < n->place.offset)) {
        n->has_place = true;
        const char *name = name_of_path(file);
        n->file = escaped_excerpt(name, strlen(name), sizeof n->file);
        n->place = place;
    }
}

bool encoding_note_has_room(const encoding_note *n, problem_kind kind) {
    return n->problems[kind] < MOST_LISTED;
}

void encoding_note_write(const encoding_note *n, const recut_options *options, problem_list *list) {
    uint64_t unlisted = 0;
    for (problem_kind kind = 0; kind < PROBLEM_KINDS; kind++) {
        uint64_t count = n->problems[kind] - min_size(n->problems[kind], MOST_LISTED);
        problem_list_count(list, kind, count);
        unlisted += count;
    }
    if (n->has_place) {
        anomaly first = {.offset = n->place.offset, .line = n->place.line};
        WARN(options, TEXT_NOT_UTF8, n->file.text, first.line > 0 ? "the text at " : "the header",
             first.line > 0 ? anomaly_place(first).text : "");
    }
    if (unlisted > 0) {
        WARN(options, PROBLEMS_UNLISTED, NULL, unlisted, unlisted == 1 ? "" : "s");
    }
}
