/* Which JSON values are records: those at the top level, in a top-level array, or at a pointer. */
#include "reference/json_grammar.h"
#include "reference/json_recovery.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    walk *w;
    size_t at;
    size_t found; /* times that the pointer was */
} document;

/* The functions that return bool give false when reading has been thrown back to the top level. */

static int peek(document *d) {
    d->at = skip_all(d->w, d->at, WHITE_SPACE);
    return byte_at(d->w, d->at);
}

static bool is_good(const document *d, size_t *end, size_t depth) {
    walk *w = d->w;
    if (!accept_value(w, end, depth)) {
        w->out.may_be_limit |=
            !w->sample->rejects && is_one_of(byte_at(w, *end), "{[") && *end - d->at + depth >= DEEPEST;
        return false;
    }
    bool may_be_cut_short = depth > 0 && *end == w->size && isdigit(w->bytes[*end - 1]);
    return !may_be_cut_short && *end - d->at <= w->most;
}

/* Returns whether it was good. */
static bool try_record(document *d, size_t depth) {
    size_t end = d->at;
    if (!is_good(d, &end, depth)) {
        return false;
    }
    give_record(d->w, d->at, end);
    d->at = end;
    return true;
}

static void set_aside(document *d, size_t resume) {
    give_stretch(d->w, d->at, resume);
    d->at = resume;
}

static bool read_single_record(document *d, size_t depth, int closer) {
    if (try_record(d, depth)) {
        return true;
    }
    resumption resume = after_bad_record(d->w, d->at, closer, false);
    set_aside(d, resume.at);
    return resume.closed;
}

static bool read_array_of_records(document *d, size_t depth) {
    enum { OPENED, AFTER_COMMA, AFTER_RECORD, AFTER_STRETCH } state = OPENED;
    for (d->at++; peek(d) != ']';) {
        int next = peek(d);
        if (!goes_on(d->w, d->at)) {
            give_cut_off(d->w);
            return false;
        }
        size_t end = d->at;
        bool lacks_comma = state == AFTER_RECORD && is_one_of(next, "{[") && is_good(d, &end, depth + 1);
        if (next == ',' && (state == AFTER_RECORD || state == AFTER_STRETCH)) {
            d->at++;
            state = AFTER_COMMA;
        } else if (next == ',' || lacks_comma) {
            give_bad(d->w, d->at, d->at + !lacks_comma);
            d->at += !lacks_comma;
            state = AFTER_STRETCH;
        } else if (state != AFTER_RECORD && try_record(d, depth + 1)) {
            state = AFTER_RECORD;
        } else {
            set_aside(d, after_bad_record(d->w, d->at, ']', true).at);
            state = AFTER_STRETCH;
        }
    }
    if (state == AFTER_COMMA) {
        give_bad(d->w, d->at, d->at + 1);
    }
    d->at++;
    return true;
}

static bool give_up_surroundings(document *d, size_t depth, bool in_string) {
    if (d->at == d->w->size || (in_string && is_cut_character(d->w, d->at))) {
        d->at = d->w->size;
        give_cut_off(d->w);
    } else {
        set_aside(d, after_bad_surroundings(d->w, d->at, depth, in_string));
    }
    return false;
}

/* What is left of POINTER after its first step if that is NAME; NULL if not, or if POINTER is. */
static const char *after_step(const char *pointer, slice name) {
    if (pointer == NULL) {
        return NULL;
    }
    pointer++;
    for (size_t i = 0; i < name.length; i++) {
        char plain[] = {(char)name.data[i], '\0'};
        const char *spelled = plain[0] == '~' ? "~0" : plain[0] == '/' ? "~1" : plain;
        if (plain[0] == '\0' || strncmp(pointer, spelled, strlen(spelled)) != 0) {
            return NULL;
        }
        pointer += strlen(spelled);
    }
    return *pointer == '/' || *pointer == '\0' ? pointer : NULL;
}

/* Moves to a member's value, and *POINTER down to it. */
static bool read_key(document *d, size_t depth, const char **pointer) {
    bool is_string = peek(d) == '"';
    buffer key = {0};
    bool valid = accept_string(d->w, &d->at, &key);
    *pointer = after_step(*pointer, buffer_slice(&key));
    buffer_free(&key);
    if (!valid || peek(d) != ':') {
        return give_up_surroundings(d, depth, is_string && !valid);
    }
    d->at++;
    return true;
}

static bool read_value(document *d, size_t depth, int closer, const char *pointer);

static bool read_surrounding_container(document *d, size_t depth, const char *pointer) {
    int closer = d->w->bytes[d->at++] == '{' ? '}' : ']';
    for (size_t index = 0; peek(d) != closer; index++) {
        if (index > 0 && peek(d) != ',') {
            return give_up_surroundings(d, depth, false);
        }
        d->at += index > 0;
        char number[24];
        snprintf(number, sizeof number, "%zu", index);
        const char *rest = closer == ']' ? after_step(pointer, slice_of(number)) : pointer;
        if ((closer == '}' && !read_key(d, depth, &rest)) || !read_value(d, depth, closer, rest)) {
            return false;
        }
    }
    d->at++;
    return true;
}

/* POINTER is the way still to go: empty at the records, and NULL off the way. */
static bool read_value(document *d, size_t depth, int closer, const char *pointer) {
    int first = peek(d);
    bool too_deep = depth == DEEPEST && is_one_of(first, "{[");
    d->w->out.may_be_limit |= too_deep && !d->w->sample->rejects;
    if (first == END || is_one_of(first, ",:]}") || too_deep) {
        return give_up_surroundings(d, depth, false);
    }
    if (pointer != NULL && *pointer == '\0') {
        d->found++;
        return first == '[' && !d->w->options->json_values ? read_array_of_records(d, depth)
                                                           : read_single_record(d, depth, closer);
    }
    if (is_one_of(first, "{[")) {
        return read_surrounding_container(d, depth + 1, pointer);
    }
    return accept_value(d->w, &d->at, depth) || give_up_surroundings(d, depth, first == '"');
}

static bool is_stray_key(const document *d) {
    size_t end = d->at;
    return d->w->bytes[d->at] == '"' && is_good(d, &end, 0) && byte_at(d->w, end) == ':';
}

void read_json(walk *w) {
    const char *pointer = w->options->path.data != NULL ? option_string(&w->options->path) : "";
    document d = {w, w->start, 0};
    bool some_lack = false;
    w->pads_with_space = true;
    while (peek(&d) != END && goes_on(w, d.at)) {
        size_t found_before = d.found;
        if (is_one_of(peek(&d), ",:]}") || (*pointer == '\0' && is_stray_key(&d))) {
            set_aside(&d, after_stray_punctuation(w, d.at));
        } else {
            read_value(&d, 0, END, pointer);
            some_lack |= d.found == found_before;
        }
    }
    if (some_lack && d.found == 0) {
        give_failure(w, RECUT_USAGE, NOWHERE);
    }
    give_warning_if(w, some_lack);
}
