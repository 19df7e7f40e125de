/* The state of the JSON framing: where a cut lies in its top-level value, and on its line. */
#ifndef RECUT_FRAMING_JSON_PLACE_H
#define RECUT_FRAMING_JSON_PLACE_H

#include "framing/footer/scan.h"
#include "framing/json/grammar.h"
#include "framing/json/pointer.h"

/* It has no steps without the option. */
static inline const json_pointer *json_path(const framing *f) {
    return f->own;
}

/* The records are then the members of an object, and what is said here of elements holds for those. */
static inline bool json_reads_members(const framing *f) {
    return f->type == &framing_members;
}

/* Whether a top-level value can lack what the options point at. */
static inline bool json_seeks_path(const framing *f) {
    return json_path(f)->count > 0 || json_reads_members(f);
}

/* What is expected after a comma between records. */
static inline json_expectation json_record_start(const framing *f) {
    return json_reads_members(f) ? EXPECT_KEY : EXPECT_VALUE;
}

/* Only recovery needs it, whether to set damage aside or to find a footer. */
static inline bool json_keeps_indent(const framing *f) {
    return f->recovers || footer_records(f) > 0;
}

typedef struct {
    uint32_t blanks, complete;
} json_indent;

/* All zeros at the top level, but for the indent. */
typedef struct {
    json_indent indent;
    uint32_t matched; /* open levels that lie on the path, the array of records included */
    uint32_t members; /* in the innermost of those: elements counted so far, or 1 after the key sought */
    uint32_t found;   /* the path, in this top-level value */
    uint32_t in_string;
    uint32_t after_damage; /* in the array of records, where the comma is then optional */
    json_nesting nesting;
} json_place;

_Static_assert(sizeof(json_place) <= sizeof(framing_state), "a place is a framing's state");

/* A state may come from an index, which anyone can write, so whatever is used to index is brought into
 * bounds. */
static inline json_place json_place_of(const framing *f, const framing_state *state) {
    json_place place;
    memcpy(&place, state, sizeof place);
    json_nesting *n = &place.nesting;
    n->depth = (uint32_t)min_size(n->depth, MOST_NESTING);
    n->expect = n->depth > 0 ? (uint32_t)min_size(n->expect, EXPECT_COMMA) : EXPECT_VALUE;
    place.matched = (uint32_t)min_size(place.matched, min_size(n->depth, json_path(f)->count + 1));
    return place;
}

static inline bool json_among_elements(const framing *f, const json_place *place) {
    return place->matched > json_path(f)->count;
}

/* Moves past BYTES. */
static inline void json_indent_advance(json_indent *indent, slice bytes) {
    size_t at = bytes.length;
    while (at > 0 && !is_line_end(bytes.data[at - 1])) {
        at--;
    }
    *indent = at > 0 ? (json_indent){0} : *indent;
    for (; at < bytes.length && !indent->complete; at++) {
        indent->complete = bytes.data[at] != ' ' && bytes.data[at] != '\t';
        indent->blanks += !indent->complete && indent->blanks < UINT32_MAX;
    }
}

guess_quality json_guess(const framing *f, guess *g);

#endif
