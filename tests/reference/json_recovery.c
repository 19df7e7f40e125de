#include "reference/json_recovery.h"

#include "reference/json_grammar.h"

#define INDENT " \t"

/* From inside a string to past its quote, or to its line's end. */
static size_t loose_string_end(const walk *w, size_t at) {
    for (; at < w->size && !is_one_of(w->bytes[at], LINE_ENDS); at++) {
        if (w->bytes[at] == '"') {
            return at + 1;
        }
        at += w->bytes[at] == '\\' && is_one_of(byte_at(w, at + 1), "\"\\");
    }
    return at;
}

/* Past one byte or one string. */
static size_t loose_step(const walk *w, size_t at, size_t *depth) {
    *depth += is_one_of(w->bytes[at], "{[");
    *depth -= is_one_of(w->bytes[at], "}]") && *depth > 0;
    return w->bytes[at] == '"' ? loose_string_end(w, at + 1) : at + 1;
}

static bool opens_line(const walk *w, size_t at) {
    return is_one_of(w->bytes[trimmed(w, 0, at, INDENT) - 1], LINE_ENDS);
}

/* The end of the value at BEGIN, or NOWHERE if it is taken never to close. */
static size_t loose_value_end(const walk *w, size_t begin) {
    uint8_t openers[DEEPEST] = {w->bytes[begin]};
    size_t depth = 0;
    size_t at = is_one_of(w->bytes[begin], "{[\"") ? loose_step(w, begin, &depth) : word_end(w, begin);
    for (int last = w->bytes[begin]; depth > 0; at = loose_step(w, at, &depth)) {
        if (at == w->size || at - begin >= w->most) {
            return NOWHERE;
        }
        if (is_one_of(w->bytes[at], "{[")) {
            bool is_due = is_one_of(last, ":[") || (last == ',' && openers[depth - 1] == '[');
            if (depth == DEEPEST || (opens_line(w, at) && !is_due)) {
                return NOWHERE;
            }
            openers[depth] = w->bytes[at];
        }
        last = is_one_of(w->bytes[at], WHITE_SPACE) ? last : w->bytes[at];
    }
    return at - begin <= w->most ? at : NOWHERE;
}

static bool is_followed_by(const walk *w, size_t end, const char *followers) {
    return end != NOWHERE && is_one_of(byte_at(w, skip_all(w, end, WHITE_SPACE)), followers);
}

static size_t indent_of_line(const walk *w, size_t at) {
    while (at > w->start && !is_one_of(w->bytes[at - 1], LINE_ENDS)) {
        at--;
    }
    return skip_all(w, at, INDENT) - at;
}

/* At a line end. Returns whether reading resumes on the next line, and moves *AT there, or else past the line
 * end and any piece that follows it. */
static bool resumes_on_next_line(const walk *w, size_t *at, size_t indent, bool among_records) {
    size_t line = *at + 1;
    *at = skip_all(w, line, INDENT);
    if (among_records && byte_at(w, *at) == ']') {
        return *at - line < indent;
    }
    if (!is_one_of(byte_at(w, *at), "{[") || *at - line > indent) {
        return false;
    }
    size_t end = among_records ? NOWHERE : loose_value_end(w, *at);
    bool is_piece = is_followed_by(w, end, ",]}");
    *at = is_piece ? end : *at;
    return !is_piece;
}

static resumption after_bad_value(const walk *w, size_t begin, size_t indent, int closer,
                                  bool among_records) {
    bool is_bare = !is_one_of(w->bytes[begin], "{[\"");

    size_t depth = 0;
    size_t at = loose_step(w, begin, &depth);
    while (at < w->size && (is_bare || depth > 0)) {
        int byte = w->bytes[at];
        if (depth == 0 &&
            (is_one_of(byte, LINE_ENDS) || (closer != END && (byte == ',' || byte == closer)))) {
            break;
        }
        if (!is_one_of(byte, LINE_ENDS)) {
            at = loose_step(w, at, &depth);
        } else if (resumes_on_next_line(w, &at, indent, among_records)) {
            break;
        }
    }
    return (resumption){at, depth == 0};
}

resumption after_bad_record(const walk *w, size_t begin, int closer, bool among_records) {
    return after_bad_value(w, begin, indent_of_line(w, begin), closer, among_records);
}

size_t after_bad_surroundings(const walk *w, size_t at, size_t depth, bool in_string) {
    if (depth == 0 && !in_string) {
        return after_bad_value(w, at, 0, END, false).at;
    }
    at = in_string ? loose_string_end(w, at) : at;
    while (at < w->size && depth > 0) {
        if (!is_one_of(w->bytes[at], LINE_ENDS)) {
            at = loose_step(w, at, &depth);
        } else if (resumes_on_next_line(w, &at, 0, false)) {
            break;
        }
    }
    return at;
}

size_t after_stray_punctuation(const walk *w, size_t at) {
    bool follows_colon = false;
    for (; at < w->size; at = skip_all(w, at, WHITE_SPACE)) {
        if (is_one_of(w->bytes[at], ",:]}")) {
            follows_colon = w->bytes[at++] == ':';
            continue;
        }
        size_t end = loose_value_end(w, at);
        if (end == NOWHERE || !(follows_colon || is_followed_by(w, end, ",:]}"))) {
            break;
        }
        at = end;
        follows_colon = false;
    }
    return at;
}
