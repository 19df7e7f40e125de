#include "framing/json/lookahead.h"

/* Whether T, after a value, may be more of a string that has lost a quote. */
static bool is_text(loose_token t) {
    return (t.kind == TOKEN_JUNK || t.kind == TOKEN_HALF_QUOTE) && t.indent == NOT_FIRST_ON_LINE;
}

run_verdict json_try_values(json_lookahead *l, loose_token *t, size_t count) {
    for (size_t i = 0; i < count && t->kind != TOKEN_END; i++) {
        if (!loose_value(&l->text, t)) {
            /* A bracket that the wrong one closes at once is a stray one, inside a longer value. */
            bool is_stray = json_is_opener(t->previous) && json_is_closer(t->kind);
            return i == 0 ? RUN_UNREADABLE : is_stray ? RUN_REFUTED : RUN_LIKELY;
        }
        *t = loose_next(&l->text, *t);
        if (json_is_punctuation(t->kind) || is_text(*t)) {
            return RUN_REFUTED;
        }
    }
    return RUN_CONFIRMED;
}

/* A ] ends the array of records if what is open around that then closes, and nothing is left over. */
static run_verdict try_closer(json_lookahead *l, loose_token *t) {
    if (!loose_close(&l->text, t, l->place->nesting, JSON_HORIZON)) {
        return t->kind == TOKEN_END ? RUN_CONFIRMED : RUN_REFUTED;
    }
    loose_token next = *t = loose_next(&l->text, *t);
    bool starts_value = json_is_opener(next.kind) || next.kind == TOKEN_STRING || next.kind == TOKEN_SCALAR;
    run_verdict rest = starts_value ? json_try_values(l, &next, 2) : RUN_UNREADABLE;
    return rest == RUN_REFUTED || (rest == RUN_UNREADABLE && next.kind != TOKEN_END) ? RUN_REFUTED
                                                                                     : RUN_CONFIRMED;
}

run_verdict json_try_elements(json_lookahead *l, loose_token *t) {
    /* A member's key and value, or a few words of text, can pass for a short run of anything but objects. */
    enum { LONG_RUN = 8 };
    size_t wanted = t->kind == '{' || (t->kind == '[' && t->indent != NOT_FIRST_ON_LINE) ? 1 : LONG_RUN;
    size_t horizon = t->begin + min_size(JSON_HORIZON, l->text.max_record);
    for (size_t count = 0; t->begin <= horizon; count++) {
        if (t->kind == ']') {
            return try_closer(l, t);
        }
        if (!loose_value(&l->text, t)) {
            return count == 0 ? RUN_UNREADABLE : count >= wanted ? RUN_LIKELY : RUN_REFUTED;
        }
        *t = loose_next(&l->text, *t);
        if (t->kind == ',') {
            *t = loose_next(&l->text, *t);
        } else if (count == 0 && (json_is_opener(t->kind) || t->kind == TOKEN_END)) {
            return RUN_UNDIVIDED;
        } else if (t->kind != ']') {
            return count >= (is_text(*t) ? LONG_RUN : wanted + (t->kind == ':')) ? RUN_LIKELY : RUN_REFUTED;
        }
    }
    return RUN_CONFIRMED;
}

/* Whether the value from FIRST to LAST could hold the path. */
static bool may_hold_path(const json_lookahead *l, loose_token first, loose_token last) {
    const json_pointer *path = json_path(l->f);
    if (path->count == 0 || first.kind == '[') {
        return first.kind == '[' && (path->count == 0 || path->steps[0].index != JSON_NO_INDEX);
    }
    slice key = path->steps[0].name;
    return memmem(l->text.v.bytes.data + first.begin, last.end - first.begin, key.data, key.length) != NULL;
}

bool json_starts_document(json_lookahead *l, loose_token t) {
    loose_token last = t;
    if (!json_is_opener(t.kind) || !loose_value(&l->text, &last) || !may_hold_path(l, t, last)) {
        return false;
    }
    loose_token next = loose_next(&l->text, last);
    return next.kind == TOKEN_END ? t.previous != ',' && t.previous != '['
                                  : next.kind == t.kind && json_try_values(l, &next, 1) == RUN_CONFIRMED;
}

/* Whether the array of records is a member of an object. */
static bool array_is_member(json_nesting n) {
    n.depth--;
    return json_in_object(&n);
}

bool json_array_goes_on(json_lookahead *l, size_t at) {
    loose_text *text = &l->text;
    const json_nesting *n = &l->place->nesting;
    loose_token next = loose_next(text, loose_first(text, at, false));
    if (n->depth == 1 && loose_is_top_level_string(text, next)) {
        return false;
    }
    bool comma = next.kind == ',';
    next = comma ? loose_next(text, next) : next;
    bool opens_another = next.kind == '[' && n->expect != EXPECT_VALUE;
    if (comma ? n->depth > 1 && !array_is_member(*n) : opens_another || json_is_closer(next.kind)) {
        return false;
    }
    if (loose_is_key(text, next)) {
        /* Without the comma, the ] stands for the { of the next record, unless one is missing after it. */
        return n->depth == 1 || (!comma && n->expect != EXPECT_COMMA);
    }
    if (!comma && loose_is_scalar(next)) {
        uint8_t follower = loose_next(text, next).kind;
        return follower == ',' || follower == ']';
    }
    bool is_array = next.kind == '[';
    run_verdict verdict = json_is_closer(next.kind) ? RUN_REFUTED : json_try_elements(l, &next);
    return verdict == RUN_CONFIRMED || (verdict == RUN_LIKELY && !is_array);
}

size_t json_find_swallowed_records(json_lookahead *l, size_t begin, size_t end) {
    static const uint8_t sign[] = "[{},{";
    size_t matched = 0;
    size_t empty_end = 0;
    for (loose_token t = loose_first(&l->text, begin, false); t.begin < end && t.kind != TOKEN_END;
         t = loose_next(&l->text, t)) {
        if (matched == sizeof sign - 1 && loose_is_first_key_of(&l->text, t, begin)) {
            return empty_end;
        }
        empty_end = t.kind == '}' ? t.end : empty_end;
        matched = matched < sizeof sign - 1 && t.kind == sign[matched] ? matched + 1 : t.kind == sign[0];
    }
    return end;
}

/* A top-level value that is laid out as records are need not wait for the line after it. */
static bool is_plainly_laid_out(json_lookahead *l, span value) {
    const uint8_t *bytes = l->text.v.bytes.data;
    size_t length = value.end - value.begin;
    return l->place->nesting.depth == 0 && json_is_opener(bytes[value.begin]) && length > 2 &&
           loose_ends_line(&l->text, value.end) &&
           (is_line_end(bytes[value.end - 2]) || memchr(bytes + value.begin, '\n', length) == NULL);
}

/* Whether NEXT, after a value with brackets, is the rest of a string that a stray quote has ended. */
static bool is_rest_of_string(loose_text *text, loose_token next) {
    enum { MOST_TOKENS = 64 };
    bool is_junk = next.kind == TOKEN_JUNK || next.kind == '}' ||
                   (next.kind == '{' && loose_next(text, next).kind == TOKEN_JUNK);
    for (size_t i = 0; is_junk && i < MOST_TOKENS && next.kind > TOKEN_STRING; i++) {
        if (next.kind == TOKEN_HALF_QUOTE || next.indent != NOT_FIRST_ON_LINE) {
            break;
        }
        next = loose_next(text, next);
    }
    return next.kind == TOKEN_HALF_QUOTE && next.indent == NOT_FIRST_ON_LINE && next.end == next.begin + 1;
}

/* Whether NEXT, with no comma before it, cannot be a record but would fit inside VALUE. */
static bool is_rest_of_value(json_lookahead *l, span value, loose_token next) {
    const uint8_t *bytes = l->text.v.bytes.data;
    uint8_t last = bytes[value.end - 1];
    bool adjoins = next.begin == value.end;
    if (next.kind == ':') {
        return true;
    }
    if (last == '"' && adjoins && next.kind == TOKEN_SCALAR &&
        json_is_punctuation(loose_next(&l->text, next).kind)) {
        return true;
    }
    if (!json_is_closer(last)) {
        return (last == '"' && is_text(next)) || (l->place->nesting.depth > 0 && adjoins &&
                                                  next.kind != TOKEN_END && !json_is_punctuation(next.kind));
    }
    bool cuts_number = adjoins && (uint8_t)(bytes[value.end - 2] - '0') < 10;
    if (!loose_is_scalar(next) || (last != ']' && !cuts_number)) {
        return false;
    }
    return json_is_punctuation(loose_next(&l->text, next).kind);
}

/* With a closing bracket too many in the value at a path, its document ends early, and leaves the rest over.
 */
static bool leaves_rest_of_document(json_lookahead *l, span value, loose_token next) {
    size_t reach = 4 * KIB + 16 * (size_t)(value.end - value.begin);
    if (!loose_close(&l->text, &next, l->place->nesting, reach) || loose_ends_line(&l->text, next.end)) {
        return false;
    }
    return json_is_punctuation(loose_next(&l->text, next).kind);
}

/* Whether the elements from T on, after the array ROW, are the rest of it or a row without its [: they soon
 * end in a ] that cannot close the array of records. */
static bool is_rest_of_row(json_lookahead *l, span row, loose_token t) {
    loose_text *text = &l->text;
    const json_nesting *n = &l->place->nesting;
    t = t.kind == ',' ? loose_next(text, t) : t; /* it may stand in place of the [ */
    if (t.kind == '[' || (n->depth > 1 && !array_is_member(*n))) {
        return false;
    }
    size_t stop = t.begin + 256 + 4 * (size_t)(row.end - row.begin);
    while (t.begin < stop &&
           (json_is_opener(t.kind) ? loose_close(text, &t, (json_nesting){0}, stop - t.begin)
                                   : loose_is_scalar(t))) {
        t = loose_next(text, t);
        if (t.kind != ',') {
            loose_token next = loose_next(text, t);
            return t.kind == ']' &&
                   (next.kind == ']' || (next.kind == ',' && loose_next(text, next).kind == '['));
        }
        t = loose_next(text, t);
    }
    return false;
}

/* Whether VALUE, an array that nothing but the end of the file follows, ends as the array of records would.
 */
static bool ends_like_records(const uint8_t *bytes, span value) {
    size_t at = value.end - 1;
    while (is_white_space(bytes[at - 1])) {
        at--;
    }
    return json_is_closer(bytes[at - 1]);
}

/* VALUE is among the elements, and no comma or ] follows it, but NEXT. */
static value_verdict judge_undivided(json_lookahead *l, span value, loose_token next) {
    const uint8_t *bytes = l->text.v.bytes.data;
    const json_nesting *n = &l->place->nesting;
    loose_token first = {value.begin, value.begin + 1, NOT_FIRST_ON_LINE, bytes[value.begin],
                         n->expect == EXPECT_COMMA ? '}' : ','};
    if (first.kind == '[' &&
        (n->depth > 1 ? next.kind == '}' : next.kind == TOKEN_END && ends_like_records(bytes, value))) {
        return VALUE_HOLDS_RECORDS;
    }
    if (n->depth > 1 && json_starts_document(l, first)) {
        return VALUE_IS_DOCUMENT;
    }
    bool took_rest =
        first.kind == '{' && ((n->depth > 1 && json_starts_document(l, next)) ||
                              json_find_swallowed_records(l, value.begin, value.end) < value.end);
    return took_rest ? VALUE_IS_MISCUT : VALUE_IS_RECORD;
}

value_verdict json_judge_value(json_lookahead *l, span value) {
    loose_text *text = &l->text;
    const json_place *p = l->place;
    if (is_plainly_laid_out(l, value)) {
        return VALUE_IS_RECORD;
    }
    uint8_t last = text->v.bytes.data[value.end - 1];
    loose_token next =
        loose_next(text, (loose_token){.end = value.end, .kind = json_is_closer(last) ? last : TOKEN_SCALAR});
    if (p->nesting.depth == 0 && loose_is_top_level_string(text, next)) {
        return VALUE_IS_RECORD;
    }
    bool among_elements = json_among_elements(l->f, p);
    bool comma = next.kind == ',';
    if (p->nesting.depth > 0 && !among_elements) {
        bool fits = comma ? !json_is_closer(last) || !leaves_rest_of_document(l, value, next)
                          : next.kind == TOKEN_END || json_is_closer(next.kind);
        return fits ? VALUE_IS_RECORD : VALUE_IS_MISCUT;
    }
    loose_token after = comma ? loose_next(text, next) : next;
    if (loose_is_key(text, after)) {
        /* A key that the value has already is that of the next record, which has lost its brace. */
        return loose_is_first_key_of(text, after, value.begin) ? VALUE_IS_RECORD
               : last == ']' && p->nesting.depth > 1           ? VALUE_HOLDS_RECORDS
                                                               : VALUE_IS_MISCUT;
    }
    if ((comma ? last != '}' && (!among_elements || (last == ']' && is_rest_of_row(l, value, after)))
               : is_rest_of_value(l, value, next)) ||
        (json_is_closer(last) && is_rest_of_string(text, after))) {
        return VALUE_IS_MISCUT;
    }
    return among_elements && !comma && next.kind != ']' ? judge_undivided(l, value, next) : VALUE_IS_RECORD;
}
