#include "reference/walk.h"

#include <ctype.h>

typedef enum { TEXT, OPENING, CLOSING, SELF_CLOSING } token_kind;

/* Comments and the like count as text. */
typedef struct {
    token_kind kind;
    bool named; /* it is a tag with the name sought */
    size_t end; /* NOWHERE if it is bad */
} token;

static size_t past(const walk *w, size_t at, const char *text) {
    for (; at < w->size; at++) {
        if (has_at(w, at, slice_of(text))) {
            return at + strlen(text);
        }
    }
    return NOWHERE;
}

static size_t past_quoted(const walk *w, size_t at) {
    return past(w, at + 1, w->bytes[at] == '"' ? "\"" : "'");
}

static size_t past_attribute_value(const walk *w, size_t at) {
    size_t end = past_quoted(w, at);
    bool ran_away =
        end != NOWHERE && skip_to(w, at, "<") < end && !is_one_of(byte_at(w, end), WHITE_SPACE "/>");
    return ran_away ? NOWHERE : end;
}

static size_t tag_end(const walk *w, size_t at) {
    for (at++; at < w->size && w->bytes[at] != '<';) {
        if (w->bytes[at] == '>') {
            return at + 1;
        }
        if (w->bytes[at++] == '=') {
            at = skip_all(w, at, WHITE_SPACE);
            at = is_one_of(byte_at(w, at), "\"'") ? past_attribute_value(w, at) : at;
        }
    }
    return NOWHERE;
}

/* The internal subset of a DOCTYPE holds only more markup, so it is read as that: the declaration ends at [.
 */
static size_t declaration_end(const walk *w, size_t at) {
    while (at < w->size && !is_one_of(w->bytes[at], "[>")) {
        at = is_one_of(w->bytes[at], "\"'") ? past_quoted(w, at) : at + 1;
    }
    return at < w->size ? at + 1 : NOWHERE;
}

static bool is_name_sought(const walk *w, size_t at) {
    const char *name = option_string(&w->options->xml);
    size_t end = skip_to(w, at, WHITE_SPACE "/><=");
    for (size_t i = at; i < end && strchr(name, ':') == NULL; i++) {
        at = w->bytes[i] == ':' ? i + 1 : at;
    }
    return slice_equal((slice){w->bytes + at, end - at}, slice_of(name));
}

static token read_markup(const walk *w, size_t at) {
    static const char *const brackets[][2] = {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        slice opening = slice_of(brackets[i][0]);
        opening.length = min_size(opening.length, w->size - at);
        if (has_at(w, at, opening)) {
            return (token){TEXT, false, past(w, at + opening.length, brackets[i][1])};
        }
    }
    int next = byte_at(w, at + 1);
    if (next == '!') {
        return (token){TEXT, false, declaration_end(w, at)};
    }
    if (next == '/') {
        return (token){CLOSING, is_name_sought(w, at + 2), tag_end(w, at)};
    }
    if (next >= 0x80 || isalpha(next) || is_one_of(next, "_:")) {
        size_t end = tag_end(w, at);
        return (token){end != NOWHERE && w->bytes[end - 2] == '/' ? SELF_CLOSING : OPENING,
                       is_name_sought(w, at + 1), end};
    }
    return (token){TEXT, false, at + 1};
}

static token read_token(const walk *w, size_t at) {
    return w->bytes[at] == '<' ? read_markup(w, at) : (token){TEXT, false, skip_to(w, at, "<")};
}

static bool starts_record(token t) {
    return t.named && t.kind != CLOSING;
}

/* NOWHERE if the record is bad. */
static size_t record_end(walk *w, size_t begin) {
    size_t open = 0;
    for (size_t at = begin; at < w->size;) {
        token t = read_token(w, at);
        at = t.end;
        open += t.named && t.kind == OPENING;
        open -= t.named && t.kind == CLOSING;
        if (open > DEEPEST) {
            w->out.may_be_limit |= !w->sample->rejects;
            break;
        }
        if (open == 0) {
            return at != NOWHERE && at - begin <= w->most ? at : NOWHERE;
        }
    }
    return NOWHERE;
}

static size_t next_record_after(const walk *w, size_t begin) {
    size_t at = begin;
    while (at < w->size) {
        token t = read_token(w, at);
        if (at > begin && starts_record(t)) {
            break;
        }
        at = t.end != NOWHERE ? t.end : at + 1;
    }
    return at;
}

void read_xml(walk *w) {
    size_t depth = 0;
    bool found = false;
    w->pads_with_space = true;
    for (size_t at = w->start; goes_on(w, at);) {
        size_t begin = at;
        token t = read_token(w, begin);
        found |= starts_record(t);
        at = starts_record(t) ? record_end(w, begin) : t.end;
        if (at == NOWHERE) {
            at = next_record_after(w, begin);
            give_stretch(w, begin, at);
        } else if (starts_record(t)) {
            give_record(w, begin, at);
        } else if (t.kind == CLOSING && (t.named || depth == 0)) {
            give_bad(w, begin, at);
        } else if (t.kind == OPENING && depth == DEEPEST) {
            give_failure(w, RECUT_LIMIT, begin);
        } else {
            depth = depth + (t.kind == OPENING) - (t.kind == CLOSING);
        }
    }
    if (depth > 0) {
        give_cut_off(w);
    }
    give_warning_if(w, !found);
}
