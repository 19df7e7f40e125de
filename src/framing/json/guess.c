/* Guesses at cuts in JSON. */
#include "framing/json/place.h"
#include "framing/marks.h"

enum { NEARBY = 16 * 1024 };

/* Each of these returns the cut, or 0 for none. */

/* Inside an array or object a comma or colon stands between any two values, and no string holds a line end.
 * So where a line end is all that divides two values, they are at the top level. */
static size_t find_value_on_new_line(const framing *f, slice bytes, size_t from) {
    marks ends;
    marks_open(&ends, find_line_ends[f->isa], (byte_pair){0}, bytes, from);
    for (size_t end = 0, next = from; marks_next_from(&ends, next, &end);) {
        if (end > from && (bytes.data[end - 1] == ',' || json_is_opener(bytes.data[end - 1]))) {
            next = end + 1; /* most lines of indented JSON, whose indents then need no look */
            continue;
        }
        next = json_skip_space(bytes, end);
        while (end > from && is_white_space(bytes.data[end - 1])) {
            end--;
        }
        uint8_t before = end > from ? bytes.data[end - 1] : ',';
        if (next < bytes.length && !json_is_punctuation(bytes.data[next]) && before != ',' && before != ':' &&
            !json_is_opener(before)) {
            return next;
        }
    }
    return 0;
}

/* A closing bracket, a comma if one is wanted, and an opening bracket of the same kind. */
static size_t find_next_bracketed(const framing *f, slice bytes, size_t from, bool comma) {
    marks closers;
    marks_open(&closers, find_pairs[f->isa], (byte_pair){{'}', ']'}, {'}', ']'}, 0}, bytes, from);
    for (size_t closer = 0; marks_next(&closers, &closer);) {
        size_t at = json_skip_space(bytes, closer + 1);
        if (comma) {
            at = at < bytes.length && bytes.data[at] == ',' ? json_skip_space(bytes, at + 1) : bytes.length;
        }
        if (at < bytes.length && bytes.data[at] == (bytes.data[closer] == '}' ? '{' : '[')) {
            return at;
        }
    }
    return 0;
}

static size_t find_element(const framing *f, slice bytes, size_t from) {
    size_t cut = find_next_bracketed(f, bytes, from, true);
    const uint8_t *comma = cut == 0 ? memchr(bytes.data + from, ',', bytes.length - from) : NULL;
    return comma != NULL ? (size_t)(comma - bytes.data) + 1 : cut;
}

/* After a comma that a quote follows. It may lie inside a record, which the scan then finds out. */
static size_t find_member(slice bytes, size_t from) {
    for (const uint8_t *comma; (comma = memchr(bytes.data + from, ',', bytes.length - from)) != NULL;) {
        from = json_skip_space(bytes, (size_t)(comma - bytes.data) + 1);
        if (from < bytes.length && bytes.data[from] == '"') {
            return from;
        }
    }
    return 0;
}

guess_quality json_guess(const framing *f, guess *g) {
    slice bytes = {g->bytes, g->length};
    json_place hint = json_place_of(f, &g->state);
    json_place place = {0};
    bool among_elements = json_among_elements(f, &hint);
    size_t reach = among_elements || g->from > 0 ? min_size(g->length, g->from + NEARBY) : g->length;
    g->cut = find_value_on_new_line(f, (slice){g->bytes, reach}, g->from);
    bool proved = g->cut > 0 && !json_seeks_path(f) && !json_keeps_indent(f);
    if (g->cut == 0 && among_elements) {
        g->cut = json_reads_members(f) ? find_member(bytes, g->from) : find_element(f, bytes, g->from);
        place = hint;
        place.after_damage = false;
        place.nesting.expect = json_record_start(f);
    } else if (g->cut == 0) {
        g->cut = find_next_bracketed(f, bytes, g->from, false);
    }
    if (json_keeps_indent(f)) {
        place.indent = (json_indent){hint.indent.blanks, true};
        json_indent_advance(&place.indent, (slice){g->bytes, g->cut});
    }
    memcpy(&g->state, &place, sizeof place);
    return proved ? GUESS_PROVED : g->cut > 0 ? GUESS_LIKELY : GUESS_NONE;
}
