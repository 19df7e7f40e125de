#include "table/append.h"

#include "base/diagnostic.h"
#include "base/utf8.h"
#include "table/declared.h"
#include "table/misfit.h"
#include "table/news.h"
#include "table/put_scalar.h"
#include "table/repeated_keys.h"
#include "table/sample_check.h"
#include "table/short_number.h"

/* Says whether the text, which is padded, is all ASCII. It may write past the end of OUT. */
ALWAYS_INLINE bool copy_text(uint8_t *out, slice text) {
    typedef uint64_t words __attribute__((vector_size(16)));
    enum { STEP = 2 * sizeof(words) };
    static const uint8_t ones_then_zeros[2 * STEP] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
                                                      255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
                                                      255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    words any = {0};
    words step[2];
    size_t at = 0;
    for (;; at += STEP) {
        memcpy(&step[0], text.data + at, sizeof(words));
        memcpy(&step[1], text.data + at + sizeof(words), sizeof(words));
        memcpy(out + at, &step[0], sizeof(words));
        memcpy(out + at + sizeof(words), &step[1], sizeof(words));
        if (text.length - at <= STEP) {
            break;
        }
        any |= step[0] | step[1];
    }
    words within[2];
    memcpy(within, ones_then_zeros + STEP - (text.length - at), STEP);
    any |= (step[0] & within[0]) | (step[1] & within[1]);
    return ((any[0] | any[1]) & 0x8080808080808080) == 0;
}

ALWAYS_INLINE recut_status put_text(appender *a, column *c, const field *value, slice text,
                                    recut_error *err) {
    TRY(buffer_reserve(&c->text, text.length, err));
    bool is_ascii = copy_text(c->text.data + c->text.length, text);
    /* The framing has checked JSON, but for what its escapes stand for. */
    bool is_checked =
        is_ascii || c->kind == TYPE_BINARY || (value->kind == FIELD_STRING && !value->is_encoded);
    if (!is_checked && !utf8_is_valid(text.data, text.length)) {
        return refuse_encoding(c, *value, err);
    }
    a->bytes += text.length;
    c->text.length += text.length;
    uint32_t end = (uint32_t)c->text.length;
    column_put(c, &end, sizeof end);
    return RECUT_OK;
}

/* Any value as its text. One that is blank is null in every column but one of text. */
static recut_status append_as_text(appender *a, column *c, size_t row, const field *value, recut_error *err) {
    if (c->is_inferred && !kind_is_source(c->kind) &&
        (c->kind == TYPE_STRING ? kind_is_unquoted(value->kind) : value->kind == FIELD_STRING)) {
        return refuse_value(a, c, *value, err);
    }
    slice text;
    TRY(decoded_text(&a->decoder, *value, &text, err));
    if (kind_is_text(c->kind)) {
        text = a->trims_text ? without_white_space(text) : text;
        return text.length == 0 && a->policy.empty_text_is_null ? column_fill(c, row + 1, err)
                                                                : put_text(a, c, value, text, err);
    }
    text = without_white_space(text);
    if (text.length == 0 && !(a->policy.refuses_blank_strings && value->kind == FIELD_STRING)) {
        return column_fill(c, row + 1, err);
    }
    if (c->kind < TYPE_LIST && !contradicts_sample(a, c, text) &&
        put_scalar(&a->spelling, c, text, kind_is_unquoted(value->kind))) {
        return RECUT_OK;
    }
    if (kind_takes_null_words(c->kind) && value->kind < FIELD_STRING && is_null_word(text)) {
        return column_fill(c, row + 1, err);
    }
    return refuse_value(a, c, (field){text, value->kind, false}, err);
}

static recut_status append_members(appender *a, column *c, const name_list *names, size_t row,
                                   const field *parent, recut_error *err);
static recut_status append_list(appender *a, column *c, const field *value, recut_error *err);
static recut_status append_map(appender *a, column *c, const field *object, recut_error *err);

/* Where names repeat, what occurs once in a record may occur twice in another. */
static bool is_one_item(const appender *a, const field *value) {
    const field_syntax *syntax = a->decoder.framing->syntax;
    return value->kind == FIELD_ELEMENT || (value->kind == FIELD_NULL && syntax->is_flat) ||
           (value->kind == FIELD_TEXT && (syntax->is_flat || (a->elements_are_text && syntax->names_repeat)));
}

/* C has been prepared. */
static recut_status append_any(appender *a, column *c, size_t row, const field *value, recut_error *err) {
    note_value(a, c, value);
    bool is_element = value->kind == FIELD_ELEMENT;
    field simple = is_element && c->kind != TYPE_LIST && c->kind != TYPE_SOURCE
                       ? field_simplified(a->decoder.framing, *value)
                       : *value;
    /* An element that is nil still has its attributes. */
    if (is_element && simple.kind == FIELD_NULL &&
        (c->kind != TYPE_STRUCT ||
         element_is_leaf(a->decoder.framing, &(field){value->raw, FIELD_ELEMENT, true}))) {
        return column_fill(c, row + 1, err);
    }
    if (c->kind == TYPE_STRUCT && (is_element || value->kind == FIELD_OBJECT)) {
        c->length++;
        return append_members(a, c, &c->type->names, row, value, err);
    }
    if (c->kind == TYPE_LIST &&
        (value->kind == FIELD_ARRAY || value->kind == FIELD_MATCHES || is_one_item(a, value))) {
        return append_list(a, c, value, err);
    }
    if (c->kind == TYPE_MAP && value->kind == FIELD_OBJECT) {
        return append_map(a, c, value, err);
    }
    if (value->kind == FIELD_MATCHES) {
        return refuse_repeat(a, c, *value, err);
    }
    field text = *value;
    if (field_is_null(text)) {
        return column_fill(c, row + 1, err);
    }
    if (c->kind == TYPE_JSON && value->kind < FIELD_STRING) {
        return refuse_value(a, c, *value, err);
    }
    if (kind_is_source(c->kind) && (is_element || value->kind == FIELD_STRING)) {
        text = (field){field_source(*value), FIELD_TEXT, false};
    } else if (is_element && type_is_closed(c->type) && !a->elements_are_text &&
               !element_is_leaf(a->decoder.framing, &text)) {
        return refuse_element(a, c, *value, err);
    } else if (is_element && a->policy.keeps_markup && !a->elements_are_text &&
               !element_is_childless(a->decoder.framing, &text)) {
        if (!kind_is_text(c->kind)) {
            return refuse_value(a, c, *value, err);
        }
        TRY(element_markup(&a->decoder, *value, &text, err));
    }
    return append_as_text(a, c, row, is_element && simple.kind == FIELD_TEXT ? &simple : &text, err);
}

/* The column has no value at ROW or after it. The commonest values take a short way to what append_any would
 * do. TYPE is the column's, and may be a constant. */
ALWAYS_INLINE recut_status append_value_of(type_kind type, appender *a, column *c, size_t row,
                                           const field *value, recut_error *err) {
    TRY(column_prepare(c, row, err));
    const evidence *e = evidence_to_check(a, c);
    const field_kind kind = value->kind;
    const slice raw = {value->raw.data, value->raw.length};
    if (type == TYPE_STRING) {
        bool is_plain = kind == FIELD_STRING || (kind == FIELD_TEXT && raw.length > 0 && !a->trims_text);
        if (is_plain && !value->is_encoded &&
            (e == NULL ||
             (kind == FIELD_STRING ? evidence_covers_strings(e) : evidence_covers_any_text(e)))) {
            return put_text(a, c, value, raw, err);
        }
    } else if (type == TYPE_INT64 || type == TYPE_FLOAT64) {
        short_number n = short_number_of(value, decimal_mark_of(&a->spelling, c->type));
        n.places = e == NULL || n.places < 0 || is_known_number(e, c, n) ? n.places : -1;
        if (type == TYPE_INT64 && n.places == 0) {
            column_put(c, &n.scaled, sizeof n.scaled);
            return RECUT_OK;
        }
        if (type == TYPE_FLOAT64 && n.places >= 0) {
            column_put(c, &(double){short_number_value(n)}, sizeof(double));
            return RECUT_OK;
        }
    } else if (type == TYPE_DATE && kind == FIELD_TEXT && a->spelling.date_format_count == 0) {
        int32_t days = iso_date_days(raw);
        if (days != NO_DATE && (e == NULL || evidence_covers_iso_date(e, days))) {
            column_put(c, &days, sizeof days);
            return RECUT_OK;
        }
    }
    return append_any(a, c, row, value, err);
}

ALWAYS_INLINE recut_status append_value(appender *a, column *c, size_t row, const field *value,
                                        recut_error *err) {
    return append_value_of(c->kind, a, c, row, value, err);
}

/* Adds to the last value of a list. */
static recut_status append_item(appender *a, column *list, const field *item, recut_error *err) {
    if ((a->bytes += list->children->row_bytes) > a->most_bytes) {
        return refuse_long_list(list, err);
    }
    uint32_t *end = (uint32_t *)(void *)list->values.data + list->length;
    return append_value(a, list->children, (*end)++, item, err);
}

static recut_status append_list(appender *a, column *c, const field *value, recut_error *err) {
    uint32_t end = (uint32_t)column_end_offset(c);
    column_put(c, &end, sizeof end);
    if (is_one_item(a, value)) {
        return append_item(a, c, value, err);
    }
    if (value->kind == FIELD_MATCHES) {
        for (size_t i = 0; i < field_match_count(*value); i++) {
            TRY(append_item(a, c, field_match(*value, i), err));
        }
        return RECUT_OK;
    }
    member_walk w;
    members_begin(&w, a->decoder.framing, value);
    while (children_next(&w.walk, &w.child)) {
        TRY(append_item(a, c, &w.child.value, err));
    }
    return RECUT_OK;
}

static recut_status append_map(appender *a, column *c, const field *object, recut_error *err) {
    column *entries = c->children;
    bool are_sound = c->is_inferred && !a->is_sampled;
    TRY(are_sound ? RECUT_OK : object_has_sound_keys(&a->decoder, object, &are_sound, err));
    if (!are_sound) {
        return refuse_keys(c, err);
    }
    uint32_t end = (uint32_t)column_end_offset(c);
    column_put(c, &end, sizeof end);
    member_walk w;
    members_begin(&w, a->decoder.framing, object);
    while (children_next(&w.walk, &w.child)) {
        if ((a->bytes += entries->row_bytes) > a->most_bytes) {
            return refuse_long_list(c, err);
        }
        const size_t row = ((uint32_t *)(void *)c->values.data)[c->length]++;
        TRY(column_prepare(entries, row, err));
        entries->length++;
        TRY(append_value(a, &entries->children[MAP_KEY], row, &w.child.name, err));
        TRY(append_value(a, &entries->children[MAP_VALUE], row, &w.child.value, err));
    }
    return RECUT_OK;
}

/* Where other rows mix text with markup, text that lies wholly in markup is wanted too. */
static recut_status append_hidden_text(appender *a, column *members, const name_list *names, size_t row,
                                       const field *element, recut_error *err) {
    size_t index = name_list_search(names, slice_of(OWN_TEXT_NAME));
    if (index == NAME_ABSENT || members[index].is_skipped || !kind_is_text(members[index].kind)) {
        return RECUT_OK;
    }
    field text = {.kind = FIELD_TEXT};
    TRY(decoded_text(&a->decoder, *element, &text.raw, err));
    if (without_white_space(text.raw).length == 0) {
        return RECUT_OK;
    }
    TRY(column_prepare(&members[index], row, err));
    return append_as_text(a, &members[index], row, &text, err);
}

static recut_status append_members(appender *a, column *c, const name_list *names, size_t row,
                                   const field *parent, recut_error *err) {
    column *members = c->children + (type_child_count(c->type) - names->count);
    member_walk w;
    members_begin(&w, a->decoder.framing, parent);
    const field *value = &w.child.value;
    for (size_t index = 0;; index++) {
        if (index == names->count || !members_next_with(&w, &members[index].prefix)) {
            recut_status status = members_next(&w, &a->decoder, err);
            if (status != RECUT_OK) {
                return status != RECUT_END     ? status
                       : members_hide_text(&w) ? append_hidden_text(a, members, names, row, parent, err)
                                               : RECUT_OK;
            }
            size_t found = name_list_find(names, w.name, index);
            /* A struct that was given may name only some members. */
            if (found == NAME_ABSENT && type_is_closed(c->type) && !a->policy.skips_unknown_members) {
                return refuse_member(a, c, w.name, err);
            }
            if (found == NAME_ABSENT && a->policy.has_xml_aliases && parent->kind == FIELD_ELEMENT) {
                found = declared_xml_member(names, w.name, a->policy.folds_case);
            }
            if (found == NAME_ABSENT) {
                index--; /* the same member is still expected */
                continue;
            }
            index = found;
            members_learn(&w, &members[index].prefix);
        }
        column *member = &members[index];
        if (member->is_skipped) {
            continue;
        }
        if (member->length > row) {
            bool is_item = member->kind == TYPE_LIST && member_may_repeat(&w);
            TRY(is_item ? append_item(a, member, value, err) : refuse_repeat(a, member, *value, err));
        } else if (member_is_own_text(&w)) {
            note_text(a, member, value);
            TRY(column_prepare(member, row, err));
            TRY(append_as_text(a, member, row, value, err));
        } else {
            TRY(append_value(a, member, row, value, err));
        }
    }
}

recut_status append_fields(appender *a, column *columns, const size_t *places, size_t row,
                           const field *fields, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        TRY(places[i] != NAME_ABSENT ? append_value(a, &columns[places[i]], row, &fields[i], err) : RECUT_OK);
    }
    return RECUT_OK;
}

ALWAYS_INLINE recut_status append_column_of(type_kind type, appender *a, column *c, size_t row,
                                            const field *fields, size_t stride, size_t count,
                                            recut_error *err) {
    for (size_t end = row + count; row < end; row++, fields += stride) {
        TRY(append_value_of(type, a, c, row, fields, err));
    }
    return RECUT_OK;
}

recut_status append_column(appender *a, column *c, size_t row, const field *fields, size_t stride,
                           size_t count, recut_error *err) {
    if (a->policy.put_value != NULL) {
        for (size_t i = 0; i < count; i++) {
            TRY(a->policy.put_value(a->policy.context, c, row + i, &fields[i * stride], err));
        }
        return RECUT_OK;
    }
    switch (c->kind) {
    case TYPE_STRING:
        return append_column_of(TYPE_STRING, a, c, row, fields, stride, count, err);
    case TYPE_INT64:
        return append_column_of(TYPE_INT64, a, c, row, fields, stride, count, err);
    case TYPE_FLOAT64:
        return append_column_of(TYPE_FLOAT64, a, c, row, fields, stride, count, err);
    default:
        return append_column_of(c->kind, a, c, row, fields, stride, count, err);
    }
}

recut_status append_record(appender *a, column *table, const name_list *names, size_t row, field root,
                           recut_error *err) {
    if (a->decoder.framing->syntax->has_typed_values && root.kind != FIELD_OBJECT) {
        if (field_is_null(root)) {
            return RECUT_OK;
        }
        return FAIL_AS(err, NO_OBJECT, NULL);
    }
    a->trims_text = a->policy.trims_xml && root.kind == FIELD_ELEMENT;
    recut_status status = append_members(a, table, names, row, &root, err);
    a->trims_text = false;
    return status;
}
