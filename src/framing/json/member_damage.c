#include "framing/json/member_damage.h"

/* A key that holds an escape counts as any step, since it may not be valid. */
static bool may_be_step(const json_lookahead *l, loose_token t) {
    const json_pointer *path = json_path(l->f);
    const slice name = {l->text.v.bytes.data + t.begin + 1, t.end - t.begin - 2};
    bool may_be = memchr(name.data, '\\', name.length) != NULL;
    for (size_t i = 0; i < path->count; i++) {
        may_be |= slice_equal(name, path->steps[i].name);
    }
    return may_be;
}

/* Whether NEXT, after a whole top-level value, is more of an object. */
static bool is_left_over(loose_text *text, loose_token next) {
    return next.kind == '}' || next.kind == ':' ||
           (!loose_is_top_level_string(text, next) &&
            loose_is_key(text, next.kind == ',' ? loose_next(text, next) : next));
}

/* What follows a } that would end the object of records. */
typedef struct {
    bool is_stray;    /* the document then closes with more to come */
    bool closes;      /* else it runs past the horizon or the end of the file */
    loose_token next; /* the token after the document, if that closes */
    size_t siblings;  /* of the object */
} closing;

/* It stops where the path may be entered again, so that no byte is passed for two objects. */
static closing follow_closer(json_lookahead *l, loose_token t) {
    loose_text *text = &l->text;
    const size_t around = l->place->nesting.depth - 1;
    const size_t horizon = t.begin + JSON_HORIZON;
    closing c = {0};
    size_t depth = around;
    for (t = loose_next(text, t); depth > 0; t = loose_next(text, t)) {
        bool may_enter = depth <= around && loose_is_key(text, t) && may_be_step(l, t);
        if (t.kind == TOKEN_END || t.begin > horizon || may_enter) {
            return c;
        }
        c.siblings += t.kind == ':' && depth == around;
        depth = depth + json_is_opener(t.kind) - json_is_closer(t.kind);
    }
    c.closes = true;
    c.next = t;
    c.is_stray = is_left_over(text, t);
    return c;
}

bool json_object_goes_on(json_lookahead *l, size_t at) {
    return follow_closer(l, loose_first(&l->text, at, false)).is_stray;
}

/* Moves *T from a key to the first token of its value, or to where the member breaks. */
static bool reach_value(loose_text *text, loose_token *t) {
    if (!loose_is_scalar(*t) || (*t = loose_next(text, *t)).kind != ':') {
        return false;
    }
    *t = loose_next(text, *t);
    return true;
}

/* Moves *T from a key to the first token that is no part of a run of members, and counts those. */
static size_t pass_members(loose_text *text, loose_token *t, size_t stop) {
    size_t count = 0;
    while (t->begin < stop && reach_value(text, t) && loose_value(text, t)) {
        *t = loose_next(text, *t);
        if (t->kind != ',') {
            return count + (t->kind == '}');
        }
        *t = loose_next(text, *t);
        count++;
    }
    return count;
}

/* The names of fields come again in the next records, where those of records do not. */
static bool is_field_name(loose_text *text, loose_token key, size_t reach) {
    const slice bytes = text->v.bytes;
    const size_t length = key.end - key.begin;
    const uint8_t *again =
        memmem(bytes.data + key.end, min_size(reach, bytes.length - key.end), bytes.data + key.begin, length);
    text->furthest =
        max_size(text->furthest, again != NULL ? (size_t)(again - bytes.data) + length : key.end + reach);
    return again != NULL;
}

/* Whether the member at KEY has an object for its value that starts as the one at OBJECT does. */
static bool starts_alike(loose_text *text, loose_token key, size_t object) {
    return reach_value(text, &key) && key.kind == '{' &&
           loose_is_first_key_of(text, loose_next(text, key), object);
}

/* An object that has lost its } takes the records after it for its members, and the } that ends those. */
static bool holds_its_like(loose_text *text, loose_token object, size_t least) {
    for (loose_token t = object; t.kind == ',' || t.begin == object.begin; t = loose_next(text, t)) {
        t = loose_next(text, t);
        if (starts_alike(text, t, object.begin) && --least == 0) {
            return true;
        }
        if (!reach_value(text, &t) || !loose_value(text, &t)) {
            break;
        }
    }
    return false;
}

/* Whether the file ends before STOP, with one level still open after the tokens from T on. */
static bool lacks_last_closer(json_lookahead *l, loose_token t, size_t stop) {
    size_t depth = l->place->nesting.depth;
    for (; t.kind != TOKEN_END && t.begin < stop && depth > 0; t = loose_next(&l->text, t)) {
        depth = depth + json_is_opener(t.kind) - json_is_closer(t.kind);
    }
    return t.kind == TOKEN_END && depth == 1 && json_is_closer(t.previous);
}

/* Whether the member at KEY is the start of the record that the } at END closes, and not one of its fields.
 */
static bool starts_closed_record(loose_text *text, loose_token key, loose_token end) {
    loose_token value = key;
    return reach_value(text, &value) && !is_field_name(text, key, 4 * KIB) &&
           starts_alike(text, loose_next(text, loose_next(text, end)), value.begin);
}

/* MEMBER's value is an object, after which come NEXT and no other such member. A } too many in it leaves the
 * rest of it as members, which soon end in a stray }. With one too few, the document is left open. Where this
 * is not sure, the reading stops at that } or at the end of the wrapper. */
static bool has_wrong_braces(json_lookahead *l, span member, loose_token next) {
    loose_text *text = &l->text;
    const size_t stop = next.begin + 256 + 4 * (size_t)(member.end - member.begin);
    loose_token t = next.kind == ',' ? loose_next(text, next) : next;
    if (pass_members(text, &t, stop) > 0 && t.kind == '}' && follow_closer(l, t).is_stray) {
        return starts_closed_record(text, loose_first(text, member.begin, false), t);
    }
    loose_token value = loose_first(text, member.begin, false);
    /* Among the last few records, fields cannot be known by coming again. */
    const size_t least = l->place->nesting.depth > 1 ? 8 : 1;
    return lacks_last_closer(l, next, stop) && reach_value(text, &value) &&
           holds_its_like(text, value, least);
}

value_verdict json_judge_member(json_lookahead *l, span member) {
    loose_text *text = &l->text;
    const uint8_t last = text->v.bytes.data[member.end - 1];
    const loose_token next = loose_next(
        text, (loose_token){.end = member.end, .kind = json_is_closer(last) ? last : TOKEN_SCALAR});
    const bool is_ended = next.kind == ',' || next.kind == '}' || next.kind == TOKEN_END;
    /* Only a comma may be missing. */
    if (!is_ended && !((json_is_closer(last) || next.indent != NOT_FIRST_ON_LINE) &&
                       loose_is_key(text, next) && !is_field_name(text, next, 4 * KIB))) {
        return VALUE_IS_MISCUT;
    }
    loose_token value = next.kind == ',' ? loose_next(text, next) : next;
    const bool is_last_object = last == '}' && !(reach_value(text, &value) && value.kind == '{');
    return is_last_object && has_wrong_braces(l, member, next) ? VALUE_IS_MISCUT : VALUE_IS_RECORD;
}

typedef struct {
    json_lookahead *ahead;
    loose_token first;
    loose_token
        value; /* the first token of the damaged member's value, or the one at which it breaks before */
    size_t broken_at; /* the bytes before here read as part of it */
} search;

/* Whether KEY starts a line as the damaged record's does, where no member inside a record would. */
static bool is_laid_out_as_record(search *x, loose_token key) {
    loose_text *text = &x->ahead->text;
    const json_indent indent = x->ahead->place->indent;
    if (key.indent != indent.blanks || indent.blanks > 0) {
        return key.indent == indent.blanks;
    }
    return reach_value(text, &key) && json_is_opener(key.kind) &&
           loose_next(text, key).indent == NOT_FIRST_ON_LINE && !json_is_closer(loose_next(text, key).kind);
}

/* Whether the } at T ends the object of records. Where the document does not show that, the records that
 * would follow a stray one are many more than a wrapper's members are. */
static bool ends_records(json_lookahead *l, loose_token t) {
    enum { MOST_SIBLINGS = 32 };
    const closing c = follow_closer(l, t);
    loose_token next = c.next;
    return !c.closes ? c.siblings <= MOST_SIBLINGS
                     : next.kind == TOKEN_END ||
                           (next.kind == '{' && json_try_values(l, &next, 2) == RUN_CONFIRMED);
}

/* Moves *PAST beyond what it has ruled out. */
static bool starts_records(search *x, loose_token key, loose_token *past) {
    loose_text *text = &x->ahead->text;
    const json_indent indent = x->ahead->place->indent;
    if (x->first.kind == TOKEN_STRING && !indent.complete &&
        (key.indent > indent.blanks || is_laid_out_as_record(x, key))) {
        return key.indent <= indent.blanks;
    }
    if ((key.begin < x->broken_at && !starts_alike(text, key, x->value.begin)) ||
        is_field_name(text, key, 4 * KIB)) {
        return false;
    }
    const size_t horizon = key.begin + min_size(JSON_HORIZON, text->max_record);
    const size_t count = pass_members(text, past, horizon);
    if (past->begin >= horizon || json_is_closer(past->kind)) {
        return past->begin >= horizon || (past->kind == '}' && count > 0 && ends_records(x->ahead, *past));
    }
    return count > 1 && past->begin > x->broken_at;
}

/* After a document that is cut off, the next starts a line. */
static bool starts_document(search *x, loose_token t) {
    return t.kind == '{' && t.indent == 0 && json_try_values(x->ahead, &t, 1) == RUN_CONFIRMED;
}

static damage_ending find_next_record(search *x, size_t *next) {
    loose_text *text = &x->ahead->text;
    loose_token t = loose_next(text, x->first);
    for (size_t comma = 0; t.kind != TOKEN_END && t.begin - x->first.begin <= text->max_record;) {
        loose_token past = t;
        const bool is_after_break = t.begin >= x->broken_at;
        *next = t.begin;
        if (starts_document(x, t)) {
            return DAMAGE_ENDS_AT_TOP;
        }
        if (t.kind == '}' ? is_after_break && ends_records(x->ahead, t)
                          : (t.previous == ',' || t.indent != NOT_FIRST_ON_LINE) && loose_is_key(text, t) &&
                                starts_records(x, t, &past)) {
            *next = t.kind != '}' && t.previous == ',' && comma > 0 ? comma : t.begin;
            return DAMAGE_ENDS_IN_PLACE;
        }
        comma = t.kind == ',' ? t.begin : 0;
        t = past.begin > t.begin ? past : loose_next(text, t);
    }
    *next = t.begin;
    return DAMAGE_ENDS_AT_TOP;
}

/* Whether the damaged member, whose brackets close at LAST, ends there. */
static bool ends_at(search *x, loose_token last) {
    loose_text *text = &x->ahead->text;
    const loose_token next = loose_next(text, last);
    const loose_token key = loose_next(text, next);
    const span member = {(uint32_t)x->first.begin, (uint32_t)last.end};
    loose_token value = key;
    const bool may_end = next.kind == ',' ? reach_value(text, &value) &&
                                                !is_field_name(text, key, 4 * (last.end - x->first.begin))
                                          : next.kind == '}' && ends_records(x->ahead, next);
    return may_end && json_judge_member(x->ahead, member) == VALUE_IS_RECORD;
}

damage_ending json_find_member_damage_end(json_lookahead *l, loose_token first, json_damage damage,
                                          size_t *next) {
    search x = {.ahead = l, .first = first, .value = first};
    loose_token last = first;
    if (first.kind == '}') {
        *next = first.end;
        return DAMAGE_ENDS_IN_PLACE;
    }
    if (first.kind == '{' && l->place->indent.blanks == 0 && !l->place->indent.complete &&
        json_try_values(l, &last, 1) == RUN_CONFIRMED) {
        *next = first.begin;
        return DAMAGE_ENDS_AT_TOP;
    }
    const bool has_value = reach_value(&l->text, &x.value);
    last = x.value;
    const bool closes = has_value && loose_value(&l->text, &last);
    if (closes && damage.miscut_end == 0 && ends_at(&x, last)) {
        *next = last.end;
        return DAMAGE_ENDS_IN_PLACE;
    }
    x.broken_at = closes ? last.end : last.begin;
    return find_next_record(&x, next);
}
