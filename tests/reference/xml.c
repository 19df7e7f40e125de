#include "reference/walk.h"

#include <ctype.h>

typedef enum { TEXT, OPENING, CLOSING, SELF_CLOSING } token_kind;

/* Comments and the like count as text. */
typedef struct {
    token_kind kind;
    size_t named; /* it is a tag with a name sought: the place of that in the list, from 1 */
    size_t end;   /* NOWHERE if it is bad */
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

static size_t place_of_name(const walk *w, size_t begin) {
    size_t end = skip_to(w, begin, WHITE_SPACE "/><=");
    const char *list = option_string(&w->options->xml);
    for (size_t place = 1; *list != '\0'; place++) {
        slice name = {(const uint8_t *)list, strcspn(list, ",")};
        size_t at = begin;
        for (size_t i = at; i < end && memchr(list, ':', name.length) == NULL; i++) {
            at = w->bytes[i] == ':' ? i + 1 : at;
        }
        if (slice_equal((slice){w->bytes + at, end - at}, name)) {
            return place;
        }
        list += name.length + (list[name.length] == ',');
    }
    return 0;
}

enum { COMMENT };
static const char *const brackets[][2] = {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}};

static token read_markup(const walk *w, size_t at) {
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        slice opening = slice_of(brackets[i][0]);
        opening.length = min_size(opening.length, w->size - at);
        if (has_at(w, at, opening)) {
            return (token){TEXT, 0, past(w, at + opening.length, brackets[i][1])};
        }
    }
    int next = byte_at(w, at + 1);
    if (next == '!') {
        return (token){TEXT, 0, declaration_end(w, at)};
    }
    if (next == '/') {
        return (token){CLOSING, place_of_name(w, at + 2), tag_end(w, at)};
    }
    if (next >= 0x80 || isalpha(next) || is_one_of(next, "_:")) {
        size_t end = tag_end(w, at);
        return (token){end != NOWHERE && w->bytes[end - 2] == '/' ? SELF_CLOSING : OPENING,
                       place_of_name(w, at + 1), end};
    }
    return (token){TEXT, 0, at + 1};
}

static token read_token(const walk *w, size_t at) {
    return w->bytes[at] == '<' ? read_markup(w, at) : (token){TEXT, 0, skip_to(w, at + 1, "<&")};
}

static bool starts_record(token t) {
    return t.named > 0 && t.kind != CLOSING;
}

/* NOWHERE if the record is bad. */
static size_t record_end(walk *w, size_t begin) {
    size_t names[DEEPEST + 1] = {0};
    size_t open = 0;
    for (size_t at = begin; at < w->size;) {
        token t = read_token(w, at);
        at = t.end;
        if (t.named > 0 && t.kind == OPENING) {
            names[open++] = t.named;
        } else if (t.named > 0 && t.kind == CLOSING && (open == 0 || names[--open] != t.named)) {
            break;
        }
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

/* Marks each kind of section from BEGIN to END that holds its own opening. */
static void mark_nested(const walk *w, size_t begin, size_t end, bool *nested) {
    for (size_t at = begin, next = 0; at < end; at = next) {
        next = read_token(w, at).end;
        for (size_t i = 0; i < COUNT_OF(brackets); i++) {
            nested[i] |= has_at(w, at, slice_of(brackets[i][0])) &&
                         memmem(w->bytes + at + 1, next - strlen(brackets[i][1]) - at - 1, brackets[i][0],
                                strlen(brackets[i][0])) != NULL;
        }
    }
}

/* The end of the stray end tag that AT leads up to, with no unpaired tag between them; else NOWHERE. */
static size_t orphan_end(const walk *w, size_t begin) {
    size_t depth = 0;
    for (size_t at = begin; at < w->size && !is_one_of(w->bytes[begin], WHITE_SPACE);) {
        token t = read_token(w, at);
        if (t.end == NOWHERE || t.end - begin > min_size(w->most, 256 * KIB) || starts_record(t)) {
            break;
        }
        if (t.kind == CLOSING && (t.named > 0 || depth == 0)) {
            return t.named > 0 && depth == 0 ? t.end : NOWHERE;
        }
        depth = depth + (t.kind == OPENING) - (t.kind == CLOSING);
        at = t.end;
    }
    return NOWHERE;
}

/* Text is passed a byte at a time where orphaned content could start in it. */
static bool passes_orphan(walk *w, size_t *at) {
    size_t end = w->sample->rejects ? orphan_end(w, *at) : NOWHERE;
    if (end != NOWHERE) {
        give_bad(w, *at, end);
    } else if (!w->sample->rejects || w->bytes[*at] == '<') {
        return false;
    }
    *at = end != NOWHERE ? end : *at + 1;
    return true;
}

/* Between records, a reference to an entity that may hold some is bad. */
static bool passes_holder(walk *w, size_t *at) {
    const span *holders = (const span *)(const void *)w->head.holders.data;
    for (size_t i = 0; w->bytes[*at] == '&' && i < w->head.holders.length / sizeof *holders; i++) {
        if (holders[i].begin == *at && (!w->sample->rejects || orphan_end(w, *at) == NOWHERE)) {
            give_bad(w, *at, holders[i].end);
            *at = holders[i].end;
            return true;
        }
    }
    return false;
}

void read_xml(walk *w) {
    bool nested[COUNT_OF(brackets)] = {false};
    size_t depth = 0;
    bool found = false;
    w->pads_with_space = true;
    for (size_t at = w->start; goes_on(w, at);) {
        if (passes_holder(w, &at) || passes_orphan(w, &at)) {
            continue;
        }
        size_t begin = at;
        token t = read_token(w, begin);
        found |= starts_record(t);
        at = starts_record(t) ? record_end(w, begin) : t.end;
        bool here[COUNT_OF(brackets)] = {false};
        if (at != NOWHERE) {
            mark_nested(w, begin, at, here);
        }
        for (size_t i = 0; i < COUNT_OF(brackets); i++) {
            nested[i] |= here[i] && !here[COMMENT];
        }
        if (at == NOWHERE) {
            at = next_record_after(w, begin);
            give_stretch(w, begin, at);
        } else if (starts_record(t) && !here[COMMENT]) {
            give_record(w, begin, at);
        } else if (here[COMMENT] || (t.kind == CLOSING && (t.named > 0 || depth == 0))) {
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
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        give_warning_if(w, nested[i]);
    }
}
