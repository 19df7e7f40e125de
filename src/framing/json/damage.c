#include "framing/json/damage.h"

#include "framing/json/member_damage.h"

typedef struct {
    json_lookahead ahead;
    json_damage damage;
    loose_token first;
    size_t indent; /* a line that is indented no more may start a record */
    bool among_elements;
    size_t broken_at;   /* the bytes before here read as part of the damaged value */
    size_t second_line; /* its first token, if that comes before the break */
} search;

/* Whether a stretch that has reached the end of T, outside all brackets, ends there. Text that is no value
 * runs to the end of its line, or of its element. */
static bool ends_value(search *x, loose_token t) {
    loose_text *text = &x->ahead.text;
    bool is_bare = x->first.kind != TOKEN_STRING && !json_is_opener(x->first.kind);
    if (loose_ends_line(text, t.end) || json_is_opener(x->first.kind)) {
        return true;
    }
    loose_token next = loose_next(text, t);
    bool ends_element = x->ahead.place->nesting.depth > 0 && (next.kind == ',' || json_is_closer(next.kind));
    return next.kind != ':' && (!is_bare || ends_element || (t.kind == '}' && next.kind == '{'));
}

/* Moves *T to the damaged value's last token, or to the one at which its structure breaks. */
static bool pass_damaged_value(search *x, loose_token *t) {
    loose_text *text = &x->ahead.text;
    const json_place *p = x->ahead.place;
    if (!x->damage.is_record && p->nesting.depth > 0) {
        return loose_close(text, t, p->nesting, SIZE_MAX);
    }
    for (; t->begin - x->first.begin < text->max_record; *t = loose_next(text, *t)) {
        bool whole = t->kind == TOKEN_HALF_QUOTE || (t->begin > x->first.begin && t->kind == ',');
        if (t->kind == ':' && t->begin > x->first.begin) {
            /* After a string, this is inside an object whose start is lost. */
            const json_nesting object = {EXPECT_COLON, 1, {1}};
            whole = text->v.bytes.data[t->begin - 1] != '"' || loose_close(text, t, object, SIZE_MAX);
        } else {
            whole = whole || loose_value(text, t);
        }
        if (!whole || ends_value(x, *t)) {
            return whole;
        }
    }
    return false;
}

/* Whether more of the damaged record follows LAST, although its brackets have closed. */
static bool goes_on_after(search *x, loose_token last) {
    loose_text *text = &x->ahead.text;
    bool is_inside = x->damage.is_record && x->ahead.place->nesting.depth > 0;
    if (!is_inside && loose_ends_line(text, last.end)) {
        return false;
    }
    loose_token next = loose_next(text, last);
    if (!json_is_closer(last.kind) && !json_is_punctuation(next.kind)) {
        return false;
    }
    if (!x->among_elements) {
        return is_inside ? !json_is_punctuation(next.kind)
                         : !json_is_opener(next.kind) && next.kind != TOKEN_END;
    }
    if (next.kind == ',') {
        loose_token key = loose_next(text, next);
        return loose_is_key(text, key) && !loose_is_first_key_of(text, key, x->first.begin);
    }
    return next.kind == ']' ? json_try_elements(&x->ahead, &next) == RUN_REFUTED
                            : !json_is_opener(next.kind) && next.kind != TOKEN_END;
}

/* Whether the bracket T starts the line after the damaged record's first, or has its members indented. */
static bool is_laid_out_as_record(search *x, loose_token t) {
    loose_token member = loose_next(&x->ahead.text, t);
    bool indents =
        member.indent != NOT_FIRST_ON_LINE && member.indent > t.indent && !json_is_closer(member.kind);
    return t.begin == x->second_line ? t.indent <= x->indent : t.indent == x->indent && indents;
}

/* The bracket at which the structure breaks may be a stray one, which makes an object of the last members of
 * another. So it must look like the start of a record. */
static bool may_be_stray(search *x, loose_token t) {
    return t.begin == x->broken_at && !is_laid_out_as_record(x, t) &&
           !loose_is_first_key_of(&x->ahead.text, loose_next(&x->ahead.text, t), x->first.begin);
}

static bool is_candidate(search *x, loose_token t) {
    bool after_break = t.begin >= x->broken_at;
    if (json_is_opener(t.kind)) {
        return (t.indent <= x->indent || (after_break && t.previous != ':')) && !may_be_stray(x, t);
    }
    bool is_value = after_break && (t.kind == TOKEN_STRING || t.kind == TOKEN_SCALAR);
    if (x->among_elements) {
        return t.kind == ']' ? after_break || t.indent < x->indent : is_value && t.previous == ',';
    }
    /* After a string that a line end has cut, the next lines are likely to be more of it. */
    bool is_in_brackets = json_is_opener(x->first.kind) || x->ahead.place->nesting.depth > 0;
    bool may_be_text = is_in_brackets && (t.previous == TOKEN_HALF_QUOTE || t.previous == TOKEN_JUNK);
    /* Where a value of several lines breaks, a scalar may stand in place of its closing bracket. */
    bool may_be_closer = is_in_brackets && t.begin == x->broken_at && x->second_line < x->broken_at;
    return is_value && !may_be_text && !may_be_closer && t.previous != ':' && t.indent <= x->indent;
}

/* Each of these two moves *PAST beyond what it has ruled out, and gives DAMAGE_UNSETTLED for that. A run
 * that starts within the damaged value must outlast it. */

static damage_ending try_top_level(search *x, loose_token t, loose_token *past) {
    bool within = t.begin < x->broken_at;
    run_verdict verdict = json_try_values(&x->ahead, past, within ? 2 : 1);
    bool holds = verdict == RUN_UNREADABLE ? t.indent <= x->indent
                                           : verdict != RUN_REFUTED && (!within || t.previous == ':' ||
                                                                        is_laid_out_as_record(x, t));
    return holds ? DAMAGE_ENDS_AT_TOP : DAMAGE_UNSETTLED;
}

static damage_ending try_among_elements(search *x, loose_token t, loose_token *past) {
    run_verdict verdict = json_try_elements(&x->ahead, past);
    bool is_outside = x->ahead.place->nesting.depth > 1 && t.indent == 0 && t.previous == '}';
    if (verdict == RUN_UNDIVIDED && (is_outside || json_starts_document(&x->ahead, t))) {
        return DAMAGE_ENDS_AT_TOP;
    }
    bool opens_line = json_is_opener(t.kind) && t.indent <= x->indent;
    bool outlasts = past->begin > x->broken_at || past->kind == TOKEN_END;
    bool holds =
        verdict == RUN_CONFIRMED || (verdict == RUN_UNREADABLE && opens_line) ||
        (verdict == RUN_UNDIVIDED && opens_line && outlasts) ||
        (verdict == RUN_LIKELY && past->begin > x->broken_at && (t.kind != '[' || x->first.kind == '['));
    return holds ? DAMAGE_ENDS_IN_PLACE : DAMAGE_UNSETTLED;
}

static damage_ending find_next_record(search *x, size_t *next) {
    loose_text *text = &x->ahead.text;
    loose_token before = x->first;
    loose_token t = loose_next(text, before);
    while (t.kind != TOKEN_END && before.begin <= x->first.begin + text->max_record) {
        loose_token past = t;
        damage_ending ending = !is_candidate(x, t) ? DAMAGE_UNSETTLED
                               : x->among_elements ? try_among_elements(x, t, &past)
                                                   : try_top_level(x, t, &past);
        if (ending != DAMAGE_UNSETTLED) {
            /* The comma between two records is no part of the first. */
            bool has_comma = ending == DAMAGE_ENDS_IN_PLACE && t.kind != ']' && before.kind == ',' &&
                             json_is_closer(before.previous);
            *next = has_comma ? before.begin : t.begin;
            return ending;
        }
        if (past.begin == t.begin && t.begin > x->broken_at && t.previous == ':') {
            loose_value(text, &past); /* a member's value holds no records */
        }
        before = past.begin > t.begin ? (loose_token){.begin = t.begin} : t;
        t = past.begin > t.begin ? past : loose_next(text, t);
    }
    *next = t.begin;
    return DAMAGE_ENDS_AT_TOP;
}

/* Among top-level objects, a [ in place of a { opens what seems to be an array of records. */
static bool was_no_array(search *x, loose_token last) {
    const json_nesting *n = &x->ahead.place->nesting;
    return x->among_elements && n->depth == 1 && n->expect == EXPECT_FIRST_ELEMENT &&
           x->first.kind == TOKEN_STRING && last.kind == '}' &&
           !json_is_punctuation(loose_next(&x->ahead.text, last).kind);
}

static size_t second_line_of(slice bytes, size_t at) {
    while (at < bytes.length && !is_line_end(bytes.data[at])) {
        at++;
    }
    return json_skip_space(bytes, at);
}

/* An array that has taken the records after it breaks at the first bracket inside it, which may be a stray
 * one. Only if that opens an object at once is the array's own bracket the stray one. */
static size_t start_of_taken_records(search *x, size_t end) {
    loose_token t = x->first;
    do {
        t = loose_next(&x->ahead.text, t);
    } while (!json_is_opener(t.kind) && t.end < end);
    return t.kind == '{' && t.previous == '[' ? x->first.begin : min_size(t.begin, end);
}

/* A damaged row is judged by what follows it, as a valid one is. */
static value_verdict judge_row(search *x, loose_token last) {
    span row = {(uint32_t)x->first.begin, (uint32_t)last.end};
    return x->among_elements && x->first.kind == '[' ? json_judge_value(&x->ahead, row) : VALUE_IS_RECORD;
}

static damage_ending find_end(search *x, size_t *next) {
    loose_token t = x->first;
    if (x->damage.miscut_end > 0 && json_is_opener(t.kind)) {
        x->broken_at = x->damage.miscut_end;
    } else if (!pass_damaged_value(x, &t)) {
        x->broken_at = t.begin;
    } else if (judge_row(x, t) == VALUE_HOLDS_RECORDS) {
        x->broken_at = start_of_taken_records(x, t.end);
    } else if (judge_row(x, t) == VALUE_IS_MISCUT || goes_on_after(x, t)) {
        x->broken_at = t.end;
    } else {
        *next = t.end;
        return x->damage.is_record && !was_no_array(x, t) ? DAMAGE_ENDS_IN_PLACE : DAMAGE_ENDS_AT_TOP;
    }
    if (x->among_elements) {
        x->broken_at = json_find_swallowed_records(&x->ahead, x->first.begin, x->broken_at);
    }
    x->second_line = second_line_of((slice){x->ahead.text.v.bytes.data, x->broken_at}, x->first.begin);
    return find_next_record(x, next);
}

damage_ending json_find_damage_end(const framing *f, const scan *s, const json_place *place,
                                   json_damage damage, resumption *resume) {
    search x = {.ahead = {loose_text_of(f, s, damage.begin, f->max_record + f->max_lookahead), f, place},
                .damage = damage,
                .indent = damage.is_record ? place->indent.blanks : 0,
                .among_elements = damage.is_record && json_among_elements(f, place)};
    const loose_text *text = &x.ahead.text;
    x.first = loose_first(&x.ahead.text, damage.begin, place->in_string);
    damage_ending ending = x.among_elements && json_reads_members(f)
                               ? json_find_member_damage_end(&x.ahead, x.first, damage, &resume->next)
                               : find_end(&x, &resume->next);
    if (!loose_is_settled(text)) {
        return DAMAGE_UNSETTLED;
    }
    resume->wasted += text->furthest - min_size(text->furthest, resume->next);
    resume->end = resume->next;
    bool ran_out = resume->next == text->v.bytes.length && text->v.limited;
    while (!ran_out && resume->end > damage.begin && is_white_space(s->bytes[resume->end - 1])) {
        resume->end--;
    }
    /* A stretch that runs into the end of the file also stands for what that cuts off. */
    return text->v.final && resume->next == text->v.bytes.length ? DAMAGE_ENDS_AT_TOP : ending;
}
