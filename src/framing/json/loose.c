#include "framing/json/loose.h"

enum { NO_BYTE = -1 };

static int peek(loose_text *text, size_t at) {
    text->furthest = max_size(text->furthest, at + 1);
    return at < text->v.bytes.length ? text->v.bytes.data[at] : NO_BYTE;
}

static bool stops_line(int byte) {
    return byte == NO_BYTE || is_line_end((uint8_t)byte);
}

static size_t skip_blanks(loose_text *text, size_t at) {
    while (peek(text, at) == ' ' || peek(text, at) == '\t') {
        at++;
    }
    return at;
}

bool loose_ends_line(loose_text *text, size_t at) {
    return stops_line(peek(text, skip_blanks(text, at)));
}

static bool opens_comment(loose_text *text, size_t at) {
    return peek(text, at) == '/' && (peek(text, at + 1) == '/' || peek(text, at + 1) == '*');
}

size_t loose_comment_end(loose_text *text, size_t at, bool first_on_line) {
    if (!opens_comment(text, at) && !(first_on_line && peek(text, at) == '#')) {
        return at;
    }
    if (peek(text, at) == '#' || peek(text, at + 1) == '/') {
        while (!stops_line(peek(text, at))) {
            at++;
        }
        return at;
    }
    for (at += 2; peek(text, at) != NO_BYTE; at++) {
        if (peek(text, at) == '*' && peek(text, at + 1) == '/') {
            return at + 2;
        }
    }
    return at;
}

/* Quotes are told apart by their neighbours, not by counting, so that a lost or stray one upsets only the
 * string that it belongs to. */
static bool can_close_string(loose_text *text, size_t quote) {
    size_t at = skip_blanks(text, quote + 1);
    int byte = peek(text, at);
    return stops_line(byte) || json_is_punctuation((uint8_t)byte) ||
           (at > quote + 1 && opens_comment(text, at));
}

static void read_string(loose_text *text, size_t at, loose_token *t) {
    bool holds_quote = false;
    bool holds_bracket = false;
    for (int byte = 0; !stops_line(byte = peek(text, at)); at++) {
        if (byte == '"' && can_close_string(text, at)) {
            t->kind = holds_quote && holds_bracket ? TOKEN_TANGLE : TOKEN_STRING;
            t->end = at + 1;
            return;
        }
        holds_quote |= byte == '"';
        holds_bracket |= json_is_opener((uint8_t)byte) || json_is_closer((uint8_t)byte);
        at += byte == '\\' && !stops_line(peek(text, at + 1));
    }
    t->kind = TOKEN_HALF_QUOTE;
    t->end = at;
}

static void read_word(loose_text *text, loose_token *t) {
    while (peek(text, t->end) != NO_BYTE && !json_ends_scalar((uint8_t)peek(text, t->end))) {
        t->end++;
    }
    bool valid = json_read_scalar((slice){text->v.bytes.data, t->end}, t->begin, true, true).whole;
    t->kind = valid ? TOKEN_SCALAR : TOKEN_JUNK;
}

static loose_token read_token(loose_text *text, size_t at, size_t indent, uint8_t previous) {
    int byte = peek(text, at);
    loose_token t = {at, at + 1, indent, (uint8_t)byte, previous};
    bool string_is_due = json_is_opener(previous) || previous == ',' || previous == ':';
    if (byte == NO_BYTE) {
        t.kind = TOKEN_END;
        t.end = at;
    } else if (byte == '"' && !string_is_due && can_close_string(text, at)) {
        t.kind = TOKEN_HALF_QUOTE;
    } else if (byte == '"') {
        read_string(text, at + 1, &t);
    } else if (!json_ends_scalar((uint8_t)byte)) {
        read_word(text, &t);
    }
    return t;
}

loose_token loose_first(loose_text *text, size_t at, bool in_string) {
    if (!in_string) {
        return read_token(text, at, NOT_FIRST_ON_LINE, ',');
    }
    loose_token t = {.begin = at, .indent = NOT_FIRST_ON_LINE};
    read_string(text, at, &t);
    return t;
}

loose_token loose_next(loose_text *text, loose_token after) {
    /* A string that has lost its opening quote may hold // or the like, and the rest of its line is data. */
    bool may_be_text = after.kind == ':' || after.kind == TOKEN_JUNK;
    size_t line_start = NOT_FIRST_ON_LINE;
    for (size_t at = after.end;;) {
        int byte = peek(text, at);
        if (byte != NO_BYTE && is_white_space((uint8_t)byte)) {
            at++;
            line_start = is_line_end((uint8_t)byte) ? at : line_start;
            continue;
        }
        bool first_on_line = line_start != NOT_FIRST_ON_LINE;
        bool is_text = may_be_text && !first_on_line;
        if (after.kind == TOKEN_HALF_QUOTE && byte == '/') {
            /* So may one that a line end has cut in two. */
            int third = peek(text, at + 2);
            is_text = third > ' ' && !json_is_opener((uint8_t)third);
        }
        size_t end = is_text ? at : loose_comment_end(text, at, first_on_line);
        if (end == at) {
            return read_token(text, at, first_on_line ? at - line_start : NOT_FIRST_ON_LINE, after.kind);
        }
        at = end;
        line_start = NOT_FIRST_ON_LINE;
    }
}

bool loose_is_top_level_string(loose_text *text, loose_token t) {
    if (peek(text, t.begin) != '"') {
        return false;
    }
    json_extent string = json_read_string(text->v.bytes, t.begin + 1, SIZE_MAX);
    peek(text, string.whole || string.fault != NULL ? string.end : text->v.bytes.length);
    uint8_t next = string.whole ? loose_next(text, (loose_token){.end = string.end}).kind : TOKEN_JUNK;
    return next != TOKEN_JUNK && !json_is_punctuation(next);
}

bool loose_is_first_key_of(loose_text *text, loose_token t, size_t object) {
    const uint8_t *bytes = text->v.bytes.data;
    if (t.kind != TOKEN_STRING || bytes[object] != '{') {
        return false;
    }
    size_t length = t.end - t.begin;
    size_t first = json_skip_space((slice){bytes, t.begin}, object + 1);
    return first < t.begin && memcmp(bytes + first, bytes + t.begin, length) == 0;
}

/* Lets faults pass unless a lost or stray bracket could be their cause. OPEN expects a key until an object's
 * member has had its colon. */
static bool take_loosely(json_nesting *open, loose_token t) {
    bool in_object = json_in_object(open);
    bool lacks_colon = open->expect == EXPECT_KEY || open->expect == EXPECT_FIRST_KEY;
    if (json_is_opener(t.kind)) {
        bool is_due =
            open->depth == 0 || (in_object ? t.previous == ':' : t.previous == ',' || t.previous == '[');
        open->expect = EXPECT_VALUE;
        return is_due && json_nesting_take(open, t.kind, MOST_NESTING) == NULL;
    }
    if (json_is_closer(t.kind)) {
        bool cuts_member = t.previous == ':' || (lacks_colon && t.previous != '{' && t.previous != ',');
        open->expect = EXPECT_COMMA;
        return !cuts_member && json_nesting_take(open, t.kind, MOST_NESTING) == NULL;
    }
    if (loose_is_scalar(t) ? json_is_closer(t.previous) : t.kind == ',' && t.previous == '[') {
        return false;
    }
    if (lacks_colon && t.indent != NOT_FIRST_ON_LINE && loose_is_scalar(t) && !json_is_opener(t.previous) &&
        t.previous != ',') {
        return false;
    }
    if (in_object && t.kind == ',') {
        open->expect = EXPECT_KEY;
        return !lacks_colon;
    }
    open->expect = t.kind == ':' ? EXPECT_VALUE : open->expect;
    return t.kind != TOKEN_END && t.kind != TOKEN_HALF_QUOTE && t.kind != TOKEN_TANGLE;
}

bool loose_close(loose_text *text, loose_token *t, json_nesting open, size_t reach) {
    size_t stop = t->begin + min_size(reach, text->max_record);
    for (; t->begin < stop; *t = loose_next(text, *t)) {
        if (!take_loosely(&open, *t)) {
            return false;
        }
        if (open.depth == 0) {
            return true;
        }
    }
    *t = (loose_token){t->begin, t->begin, NOT_FIRST_ON_LINE, TOKEN_END, t->previous};
    return false;
}

bool loose_value(loose_text *text, loose_token *t) {
    return json_is_opener(t->kind) ? loose_close(text, t, (json_nesting){0}, SIZE_MAX) : loose_is_scalar(*t);
}
