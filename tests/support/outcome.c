#include "support/outcome.h"

#include "base/escape.h"

#include <inttypes.h>
#include <stdlib.h>

void must(recut_status status) {
    if (status != RECUT_OK) {
        abort();
    }
}

void add_bytes(buffer *b, const void *bytes, size_t length) {
    recut_error err;
    must(buffer_append(b, bytes, length, &err));
    b->data[b->length] = '\0';
}

void add_text(buffer *b, const char *text) {
    add_bytes(b, text, strlen(text));
}

void add_repeated(buffer *b, const char *text, size_t times) {
    size_t length = times > 0 ? strlen(text) : 0;
    must(buffer_reserve(b, length * times, &(recut_error){0}));
    for (size_t i = 0; i < length * times; i++) {
        b->data[b->length + i] = (uint8_t)text[i % length];
    }
    b->length += length * times;
    b->data[b->length] = '\0';
}

static void describe_extent(const buffer *list, size_t index, buffer *text) {
    if (index >= extent_count(list)) {
        add_text(text, "missing");
        return;
    }
    extent e = extent_at(list, index);
    ADD_FORMATTED(text, "%" PRIu64 " bytes at %" PRIu64 " on line %" PRIu64, e.length, e.offset, e.line);
}

bool extents_agree(const char *noun, const buffer *expected, const buffer *actual, buffer *complaint) {
    if (slice_equal(buffer_slice(expected), buffer_slice(actual))) {
        return true;
    }
    size_t at = 0;
    while (at < min_size(expected->length, actual->length) && expected->data[at] == actual->data[at]) {
        at++;
    }
    size_t index = at / sizeof(extent);
    ADD_FORMATTED(complaint, "%s %zu is ", noun, index + 1);
    describe_extent(actual, index, complaint);
    add_text(complaint, ", but should be ");
    describe_extent(expected, index, complaint);
    return false;
}

static bool texts_agree(const char *noun, const buffer *expected, const buffer *actual, buffer *complaint) {
    bool same = slice_equal(buffer_slice(expected), buffer_slice(actual));
    if (!same) {
        ADD_FORMATTED(complaint, "the %s \"%s\" should be \"%s\"", noun,
                      ESCAPED_BYTES(actual->data, actual->length),
                      ESCAPED_BYTES(expected->data, expected->length));
    }
    return same;
}

static void describe_ending(const outcome *o, buffer *text) {
    ADD_FORMATTED(text, "status %d at %" PRIu64 " on line %" PRIu64 " after %zu warnings", (int)o->status,
                  o->offset, o->line, o->warnings);
}

static bool endings_agree(const outcome *expected, const outcome *actual, buffer *complaint) {
    bool same_status =
        expected->status == actual->status || (expected->may_be_limit && actual->status == RECUT_LIMIT);
    bool same =
        same_status && (expected->may_warn || expected->warnings == actual->warnings) &&
        (expected->line == 0 || (expected->offset == actual->offset && expected->line == actual->line));
    if (!same) {
        describe_ending(actual, complaint);
        add_text(complaint, " should be ");
        describe_ending(expected, complaint);
    }
    return same;
}

bool outcomes_agree(const outcome *expected, const outcome *actual, buffer *complaint) {
    bool has_records = expected->records.length > 0;
    return extents_agree("record", &expected->records, &actual->records, complaint) &&
           extents_agree("bad stretch", &expected->stretches, &actual->stretches, complaint) &&
           endings_agree(expected, actual, complaint) &&
           (!has_records || (texts_agree("header", &expected->header, &actual->header, complaint) &&
                             texts_agree("separator", &expected->sep, &actual->sep, complaint)));
}

bool wordings_agree(const outcome *expected, const outcome *actual, buffer *complaint) {
    return texts_agree("reasons", &expected->reasons, &actual->reasons, complaint) &&
           texts_agree("messages", &expected->messages, &actual->messages, complaint);
}

void outcome_free(outcome *o) {
    buffer *all[] = {&o->records, &o->stretches, &o->header, &o->sep, &o->reasons, &o->messages};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_free(all[i]);
    }
    *o = (outcome){0};
}
