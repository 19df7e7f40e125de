#include "support/seeking.h"

#include "support/rng.h"

#include <inttypes.h>

enum { SEEKS = 4, GUESSES = 6 };

static bool same_place(const cut *a, const cut *b) {
    return a->offset == b->offset && memcmp(&a->state, &b->state, sizeof a->state) == 0;
}

/* Whether ACTUAL lists those of ALL that start in [FROM, STOP). */
static bool is_part_of(const char *noun, const buffer *all, const cut *from, uint64_t stop,
                       const buffer *actual, buffer *complaint) {
    buffer part = {0};
    for (size_t i = 0; i < extent_count(all); i++) {
        extent e = extent_at(all, i);
        e.line = from->line != 0 ? e.line : 0;
        if (e.offset >= from->offset && e.offset < stop) {
            add_bytes(&part, &e, sizeof e);
        }
    }
    bool agree = extents_agree(noun, &part, actual, complaint);
    buffer_free(&part);
    return agree;
}

/* TO is NULL for the end of the file. */
static void check_between(recorder *r, cursor *c, const cut *from, const cut *to) {
    if (r->complaint->length > 0) {
        return;
    }
    uint64_t stop = to != NULL ? to->offset : CURSOR_TO_THE_END;
    recorder whole = *r;
    outcome part = {0};
    *r = (recorder){whole.sample, &part, whole.complaint, from->offset, from->number, .begun = true};
    cursor_seek(c, from, stop);
    record_cursor(r, c);
    buffer_free(&r->cuts);
    bool has_passed_footer = r->ended && cursor_input(c)->framing.options->footer > 0;
    *r = whole;

    bool fails = to == NULL && r->outcome->line != 0;
    if (is_part_of("record", &r->outcome->records, from, stop, &part.records, r->complaint) &&
        is_part_of("bad stretch", &r->outcome->stretches, from, stop, &part.stretches, r->complaint)) {
        if (part.status != (fails ? r->outcome->status : RECUT_OK) ||
            (fails && part.offset != r->outcome->offset)) {
            ADD_FORMATTED(r->complaint, "it ends with status %d: %s", (int)part.status,
                          text_of(&part.messages));
        } else if (to != NULL && !same_place(cursor_position(c), to) && !has_passed_footer) {
            ADD_FORMATTED(r->complaint, "it arrives at %" PRIu64 " or in another state",
                          cursor_position(c)->offset);
        }
    }
    if (r->complaint->length > 0) {
        ADD_FORMATTED(r->complaint, ", on seeking from %" PRIu64 " to %" PRId64, from->offset, (int64_t)stop);
    }
    outcome_free(&part);
}

static uint64_t first_damage(const outcome *o) {
    if (o->stretches.length > 0) {
        return extent_at(&o->stretches, 0).offset;
    }
    return o->line != 0 ? o->offset : UINT64_MAX;
}

static cut place_with_line(slice bytes, size_t offset) {
    cut place = {.offset = offset, .line = 1};
    for (size_t i = 0; i < offset; i++) {
        place.line += bytes.data[i] == '\r' || (bytes.data[i] == '\n' && !place.after_cr);
        place.after_cr = bytes.data[i] == '\r';
    }
    return place;
}

/* A reading that meets no damage first must pass through a proved cut. */
static void check_guess(recorder *r, cursor *c, const cut *before, rng *d) {
    slice bytes = r->sample->bytes;
    size_t offset = before->offset + rng_below(d, bytes.length - before->offset);
    cut like = cursor_input(c)->framing.counts_lines ? place_with_line(bytes, offset) : *before;
    size_t reach = 1 + rng_below(d, rng_one_in(d, 2) ? 40 : 2 * bytes.length);
    cut guessed;
    guess_quality quality = GUESS_NONE;
    recut_error err;
    if (cursor_guess(c, offset, reach, &like, &guessed, &quality, &err) != RECUT_OK) {
        ADD_FORMATTED(r->complaint, "%s", err.text);
    } else if (quality != GUESS_NONE && (guessed.offset < offset || guessed.offset > bytes.length)) {
        ADD_FORMATTED(r->complaint, "the cut %" PRIu64 " is out of reach", guessed.offset);
    } else if (quality == GUESS_PROVED && guessed.offset < first_damage(r->outcome)) {
        check_between(r, c, before, &guessed);
        check_between(r, c, &guessed, NULL);
    }
    if (r->complaint->length > 0) {
        ADD_FORMATTED(r->complaint, ", after a guess at %zu that reaches %zu bytes", offset, reach);
    }
}

void check_seeking(recorder *r, cursor *c, uint64_t seed) {
    const cut *cuts = (const void *)r->cuts.data;
    size_t count = r->cuts.length / sizeof *cuts;
    if (cuts == NULL) {
        return;
    }
    rng d = {seed};
    for (size_t i = 0; i < min_size(SEEKS, count); i++) {
        size_t from = rng_below(&d, count);
        size_t to = from + 1 + rng_below(&d, count - from);
        check_between(r, c, &cuts[from], to < count ? &cuts[to] : NULL);
    }
    for (size_t i = 0; i < GUESSES && r->complaint->length == 0; i++) {
        check_guess(r, c, &cuts[rng_below(&d, (count + 1) / 2)], &d);
    }
}
