/* Which JSON values are records: those at the top level, in a top-level array, or at a pointer; and which
 * members. Where reading resumes after damage is a matter of judgement, so this goes only as far as the first
 * fault. */
#include "reference/json_grammar.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    walk *w;
    size_t at;
    size_t found; /* times that the pointer was */
} document;

/* The functions that return bool give false after a fault. */

static int peek(document *d) {
    d->at = skip_all(d->w, d->at, WHITE_SPACE);
    return byte_at(d->w, d->at);
}

static bool fault_at(document *d, size_t at) {
    walk *w = d->w;
    w->out.stops_at_damage |= w->sample->rejects && w->out.status == RECUT_OK;
    if (w->sample->rejects) {
        give_failure(w, RECUT_BAD_RECORD, at);
    } else {
        give_bad(w, at, at);
    }
    return false;
}

static bool reads_members(const walk *w) {
    return w->options->members.data != NULL;
}

static bool accept_record(const walk *w, size_t *at, size_t depth) {
    if (reads_members(w)) {
        if (!accept_string(w, at, NULL) || byte_at(w, *at = skip_all(w, *at, WHITE_SPACE)) != ':') {
            return false;
        }
        *at = skip_all(w, *at + 1, WHITE_SPACE);
    }
    return accept_value(w, at, depth);
}

static bool is_good(const document *d, size_t *end, size_t depth) {
    walk *w = d->w;
    if (!accept_record(w, end, depth)) {
        w->out.may_be_limit |= is_one_of(byte_at(w, *end), "{[") && *end - d->at + depth >= DEEPEST;
        return false;
    }
    bool may_be_cut_short = depth > 0 && *end == w->size && isdigit(w->bytes[*end - 1]);
    bool is_key = depth == 0 && w->bytes[d->at] == '"' && byte_at(w, *end) == ':';
    return !may_be_cut_short && !is_key && *end - d->at <= w->most;
}

static bool read_record(document *d, size_t depth) {
    peek(d);
    size_t end = d->at;
    if (!is_good(d, &end, depth)) {
        return fault_at(d, d->at);
    }
    give_record(d->w, d->at, end);
    d->at = end;
    return true;
}

static bool read_container_of_records(document *d, size_t depth) {
    int closer = d->w->bytes[d->at++] == '{' ? '}' : ']';
    for (size_t index = 0; peek(d) != closer; index++) {
        if (index > 0 && peek(d) != ',') {
            return fault_at(d, d->at);
        }
        d->at += index > 0;
        if (!read_record(d, depth + 1)) {
            return false;
        }
    }
    d->at++;
    return true;
}

static bool fault_in_surroundings(document *d, bool in_string) {
    bool is_cut_off = d->at < d->w->size && in_string && is_cut_character(d->w, d->at);
    return fault_at(d, is_cut_off ? d->w->size : d->at);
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
static bool read_key(document *d, const char **pointer) {
    bool is_string = peek(d) == '"';
    buffer key = {0};
    bool valid = accept_string(d->w, &d->at, &key);
    *pointer = after_step(*pointer, buffer_slice(&key));
    buffer_free(&key);
    if (!valid || peek(d) != ':') {
        return fault_in_surroundings(d, is_string && !valid);
    }
    d->at++;
    return true;
}

static bool read_value(document *d, size_t depth, const char *pointer);

static bool read_surrounding_container(document *d, size_t depth, const char *pointer) {
    int closer = d->w->bytes[d->at++] == '{' ? '}' : ']';
    for (size_t index = 0; peek(d) != closer; index++) {
        if (index > 0 && peek(d) != ',') {
            return fault_in_surroundings(d, false);
        }
        d->at += index > 0;
        char number[24];
        snprintf(number, sizeof number, "%zu", index);
        const char *rest = closer == ']' ? after_step(pointer, slice_of(number)) : pointer;
        if ((closer == '}' && !read_key(d, &rest)) || !read_value(d, depth, rest)) {
            return false;
        }
    }
    d->at++;
    return true;
}

/* POINTER is the way still to go: empty at the records, and NULL off the way. */
static bool read_value(document *d, size_t depth, const char *pointer) {
    int first = peek(d);
    bool too_deep = depth == DEEPEST && is_one_of(first, "{[");
    d->w->out.may_be_limit |= too_deep;
    if (first == END || is_one_of(first, ",:]}") || too_deep) {
        return fault_in_surroundings(d, false);
    }
    bool is_reached = pointer != NULL && *pointer == '\0';
    if (is_reached && (first == '{' || !reads_members(d->w))) {
        d->found++;
        return reads_members(d->w) || (first == '[' && !d->w->options->json_values)
                   ? read_container_of_records(d, depth)
                   : read_record(d, depth);
    }
    if (is_one_of(first, "{[")) {
        return read_surrounding_container(d, depth + 1, is_reached ? NULL : pointer);
    }
    return accept_value(d->w, &d->at, depth) || fault_in_surroundings(d, first == '"');
}

void read_json(walk *w) {
    const buffer *option = reads_members(w) ? &w->options->members : &w->options->path;
    const char *pointer = option->data != NULL ? option_string(option) : "";
    document d = {w, w->start, 0};
    bool some_lack = false;
    while (peek(&d) != END && goes_on(w, d.at)) {
        size_t found_before = d.found;
        read_value(&d, 0, pointer);
        some_lack |= d.found == found_before;
    }
    if (some_lack && d.found == 0) {
        give_failure(w, RECUT_USAGE, NOWHERE);
    }
    give_warning_if(w, some_lack);
}

/* Outside a path, only white space and the punctuation of an array may be neither record nor stretch. */
const char *json_flaw_of_recovery(const walk *w, const outcome *o) {
    const char *between = w->options->json_values ? WHITE_SPACE : WHITE_SPACE "[],";
    bool has_surroundings = w->options->path.data != NULL || reads_members(w);
    size_t at = w->start;
    for (size_t record = 0, stretch = 0;
         record + stretch < extent_count(&o->records) + extent_count(&o->stretches);) {
        bool is_record = stretch == extent_count(&o->stretches) ||
                         (record < extent_count(&o->records) &&
                          extent_at(&o->records, record).offset < extent_at(&o->stretches, stretch).offset);
        extent e = is_record ? extent_at(&o->records, record++) : extent_at(&o->stretches, stretch++);
        walk value = *w;
        value.size = e.offset + e.length;
        size_t end = e.offset;
        if (e.offset < at || e.length > w->most) {
            return "a record or stretch overlaps another, or is too long";
        }
        if (is_record && (!accept_record(&value, &end, 0) || end != value.size)) {
            return "a record is not one valid value";
        }
        if (!has_surroundings && skip_all(w, at, between) < e.offset) {
            return "bytes are neither in a record nor set aside";
        }
        at = value.size;
    }
    bool leaves_end = o->status == RECUT_OK && !has_surroundings && skip_all(w, at, between) < w->size;
    return leaves_end ? "the last bytes are neither in a record nor set aside" : NULL;
}
