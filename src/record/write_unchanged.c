/* Records as they are, each with a terminator. */
#include "record/writers.h"

/* A terminator as one word, to be compared and stored in one step; both sides are padded. */
typedef struct {
    slice text;
    uint64_t word, mask;
} terminator;

static terminator terminator_of(slice text) {
    terminator t = {.text = text};
    memcpy(&t.word, text.data, min_size(text.length, sizeof t.word));
    memset(&t.mask, 0xFF, min_size(text.length, sizeof t.mask));
    return t;
}

static bool is_terminator(const terminator *t, const uint8_t *bytes, size_t length) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return length == t->text.length && (word & t->mask) == t->word &&
           (length <= sizeof word || memcmp(bytes, t->text.data, length) == 0);
}

static void put_terminator(const terminator *t, uint8_t *out) {
    memcpy(out, &t->word, sizeof t->word);
    if (t->text.length > sizeof t->word) {
        memcpy(out, t->text.data, t->text.length);
    }
}

/* Records mostly have that very terminator between them already, and are then copied together. */
recut_status write_unchanged(const form *f, record_run *run, buffer *out, recut_error *err) {
    const terminator t = terminator_of(form_terminator(f));
    const uint8_t *bytes = run->batch->bytes;
    const span *spans = run_spans(run);
    TRY(buffer_reserve(out, spans[run->count - 1].end - spans[0].begin + run->count * t.text.length, err));
    size_t length = out->length;
    size_t first = 0; /* of those not yet copied */
    for (size_t i = 0; i < run->count; i++) {
        size_t pending = spans[i].end - spans[first].begin;
        run_note_end(run, i, length + pending + t.text.length);
        if (i + 1 == run->count ||
            !is_terminator(&t, bytes + spans[i].end, spans[i + 1].begin - spans[i].end)) {
            memcpy(out->data + length, bytes + spans[first].begin, pending);
            put_terminator(&t, out->data + length + pending);
            length += pending + t.text.length;
            first = i + 1;
        }
    }
    out->length = length;
    return RECUT_OK;
}
