#include "support/generate.h"

size_t list_length(const char *const *list) {
    size_t length = 0;
    while (list[length] != NULL) {
        length++;
    }
    return length;
}

void add_padding(buffer *bytes, const file_kind *kind, size_t length) {
    add_text(bytes, kind->padding[0]);
    add_repeated(bytes, kind->padding[1], length);
    add_text(bytes, kind->padding[2]);
}

bool wants_more(const draft *d) {
    return d->bytes.length < d->goal;
}

void put(draft *d, const char *text) {
    add_text(&d->bytes, text);
}

void put_one_of(draft *d, const char *const *list) {
    put(d, list[rng_below(d->rng, list_length(list))]);
}

void put_line_end(draft *d) {
    if (d->line_end != NULL) {
        put(d, d->line_end);
    } else {
        put_one_of(d, LIST("\n", "\r\n", "\r"));
    }
}

void put_text(draft *d, const char *const *list) {
    for (size_t pieces = rng_below(d->rng, d->wordiness + 1); pieces > 0; pieces--) {
        if (rng_one_in(d->rng, 3)) {
            put_one_of(d, list);
        } else {
            add_repeated(&d->bytes, "x", 1 + rng_below(d->rng, rng_one_in(d->rng, 30) ? 150 : 6));
        }
    }
}

static void put_any_token(draft *d, const file_kind *kind) {
    if (rng_one_in(d->rng, 8)) {
        put_one_of(d, LIST("\n", "\r\n", "\r", " ", "x", "~", "\xEF\xBB\xBF", "\xE6\x9D", "\x80"));
    } else if (rng_one_in(d->rng, 50)) {
        add_bytes(&d->bytes, "", 1);
    } else {
        put_one_of(d, kind->tokens);
    }
}

/* A few tokens dominate, so that runs and near misses are common. */
static void write_adversarial(draft *d, const file_kind *kind) {
    const char *favourites[5] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(favourites); i++) {
        favourites[i] = kind->tokens[rng_below(d->rng, list_length(kind->tokens))];
    }
    size_t odds = 1 + rng_below(d->rng, 6);
    while (wants_more(d)) {
        if (rng_one_in(d->rng, odds)) {
            put_any_token(d, kind);
        } else {
            put_one_of(d, favourites);
        }
    }
}

/* Returns where copying from WHOLE goes on. */
static size_t injure(draft *d, const file_kind *kind, slice whole, size_t at) {
    switch (rng_below(d->rng, 6)) {
    case 0:
        return at + 1;
    case 1:
        return at + rng_below(d->rng, 60);
    case 2:
        while (at < whole.length && !is_line_end(whole.data[at])) {
            at++;
        }
        return at;
    case 3: {
        size_t from = rng_below(d->rng, whole.length);
        add_bytes(&d->bytes, whole.data + from, min_size(rng_below(d->rng, 30), whole.length - from));
        return at;
    }
    default:
        put_any_token(d, kind);
        return at + rng_below(d->rng, 2);
    }
}

static void damage(draft *d, const file_kind *kind) {
    buffer whole = d->bytes;
    d->bytes = (buffer){0};
    if (rng_one_in(d->rng, 4)) {
        whole.length -= rng_below(d->rng, min_size(whole.length, 100));
    }
    size_t most_gap = 20 + whole.length / (1 + rng_below(d->rng, 8));
    for (size_t at = 0; at < whole.length;) {
        size_t gap = min_size(rng_below(d->rng, most_gap), whole.length - at);
        add_bytes(&d->bytes, whole.data + at, gap);
        at = at + gap < whole.length ? injure(d, kind, buffer_slice(&whole), at + gap) : whole.length;
    }
    buffer_free(&whole);
}

buffer generate(rng *d, const file_kind *kind, const recut_options *options, condition state, size_t length) {
    static const char *const line_ends[] = {"\n", "\n", "\n", "\r\n", "\r\n", "\r", NULL};
    static const size_t wordiness[] = {1, 3, 3, 8, 40};
    draft file = {.rng = d, .options = options, .goal = length};
    file.line_end = RNG_PICK(d, line_ends);
    file.wordiness = RNG_PICK(d, wordiness);
    put(&file, rng_one_in(d, 10) ? "\xEF\xBB\xBF" : "");
    for (uint64_t i = 0; i < options->skip; i++) {
        put(&file, "a \"title <[");
        put_line_end(&file);
    }
    if (state == ADVERSARIAL) {
        write_adversarial(&file, kind);
    } else {
        kind->write(&file);
    }
    if (state == DAMAGED) {
        damage(&file, kind);
    }
    return file.bytes;
}
