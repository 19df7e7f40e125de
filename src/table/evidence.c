#include "table/evidence.h"

#include "base/diagnostic.h"

/* Returns how many there were, at every level. */
static size_t drop_members(evidence *e) {
    size_t count = e->names.count;
    for (size_t i = 0; i < e->names.count; i++) {
        count += drop_members(&e->members.items[i]);
    }
    name_list_free(&e->names);
    buffer_free(&e->members.bytes);
    return count;
}

void evidence_tree_free(evidence_tree *tree) {
    drop_members(&tree->root);
    *tree = (evidence_tree){0};
}

void evidence_add_seen(evidence_tree *tree, evidence *e, unsigned seen) {
    tree->changed = true;
    e->seen |= seen;
    unsigned kinds = e->seen & (SEEN_STRING | SEEN_LITERAL | SEEN_MEMBERS | SEEN_ITEMS);
    if ((kinds & (kinds - 1)) != 0 || evidence_is_irregular(e)) {
        e->seen |= SEEN_IRREGULAR;
        tree->size -= drop_members(e);
    }
}

recut_status evidence_add_member(evidence_tree *tree, evidence *e, slice name, recut_error *err) {
    if (e != &tree->root && e->names.count == MOST_KEYS) {
        evidence_add_seen(tree, e, SEEN_IRREGULAR);
        return RECUT_OK;
    }
    if (tree->size == MOST_COLUMNS) {
        return FAIL_AS(err, TOO_MANY_COLUMNS, NULL, MOST_COLUMNS);
    }
    TRY(ARRAY_RESERVE(e->members, 1, err));
    TRY(name_list_add(&e->names, name, err));
    e->members.items[e->names.count - 1] = (evidence){0};
    e->members.bytes.length += sizeof(evidence);
    tree->size++;
    tree->added++;
    tree->changed = true;
    return RECUT_OK;
}

static unsigned readings_as_number(const numeral *n) {
    int64_t integer = 0;
    return (looks_like_integer(n) && numeral_to_int64(n, &integer) ? AS_INT64 : 0) |
           (looks_like_float(n) && numeral_fits_double(n) ? AS_FLOAT64 : 0);
}

static unsigned readings_of_literal(slice text) {
    numeral n;
    if (numeral_scan(text, &plain_marks, &n)) {
        return readings_as_number(&n);
    }
    /* What is left is NaN or an infinity, under --allow-nan. */
    return text.data[0] == 't' || text.data[0] == 'f' ? AS_BOOL : AS_FLOAT64;
}

static bool may_be_thousands(const numeral *n) {
    return n->is_integer ? n->digits <= 3
                         : n->exponent == -3 && n->fraction.length == 3 && n->digits > 3 && n->digits <= 6;
}

/* What one value allows and shows. */
typedef struct {
    unsigned readings, seen;
    bool is_example;
} value_evidence;

static bool is_number_with(slice text, number_marks notation) {
    numeral n;
    return numeral_scan(text, &notation, &n) && readings_as_number(&n) != 0;
}

/* The other spellings of numbers that the options leave open. */
static unsigned open_readings(const spelling *s) {
    return s->marks.thousands.length > 0 ? 0
           : s->has_given_marks          ? AS_GROUPED
                                         : AS_OTHER_NUMBER | AS_POINTS_OF_THOUSANDS;
}

static value_evidence evidence_of_number(const spelling *s, const numeral *n) {
    value_evidence v = {.readings = readings_as_number(n)};
    unsigned others = AS_GROUPED | (n->is_integer ? AS_OTHER_NUMBER : 0);
    if (may_be_thousands(n)) {
        others |= AS_POINTS_OF_THOUSANDS | AS_GROUPED_BY_POINTS;
        v.seen = !n->is_integer  ? SEEN_FRACTION | (n->mantissa % 10 == 0 ? SEEN_FINAL_ZERO : 0)
                 : n->digits > 0 ? SEEN_INTEGER
                                 : 0;
    }
    v.readings |= v.readings != 0 ? others & open_readings(s) : 0;
    return v;
}

static unsigned readings_with_options(const spelling *s, slice text, unsigned wanted) {
    const unsigned open = wanted & open_readings(s);
    unsigned readings = 0;
    readings |= (open & AS_GROUPED) != 0 && is_number_with(text, marks_with_groups(s->marks.decimal))
                    ? AS_GROUPED
                    : 0;
    readings |= (open & AS_DECIMAL_COMMA) != 0 && is_number_with(text, (number_marks){.decimal = ','})
                    ? AS_DECIMAL_COMMA
                    : 0;
    readings |= (open & AS_GROUPED_BY_POINTS) != 0 && is_number_with(text, marks_with_groups(','))
                    ? AS_GROUPED_BY_POINTS
                    : 0;
    return readings | datetime_usual_formats(text, wanted >> USUAL_FORMATS_AT) << USUAL_FORMATS_AT;
}

/* The readings that are not in WANTED may be left out. */
static value_evidence evidence_of_text(const spelling *s, slice text, unsigned wanted) {
    enum {
        AS_NUMBER = AS_INT64 | AS_FLOAT64 | AS_OTHER_NUMBER,
        AS_TIME = AS_DATE | AS_TIMESTAMP | AS_TIMESTAMP_UTC | AS_OTHER_DATE
    };
    value_evidence v = {0};
    numeral n;
    if ((wanted & AS_NUMBER) != 0 && numeral_scan(text, &s->marks, &n)) {
        v = evidence_of_number(s, &n);
    }
    datetime moment;
    if ((wanted & AS_TIME) != 0 && parse_datetime(s, text, &moment)) {
        v.readings |= AS_OTHER_DATE | (moment.has_offset ? AS_TIMESTAMP_UTC : AS_TIMESTAMP) |
                      (moment.has_time ? 0 : AS_DATE);
    }
    bool truth = false;
    double special = 0;
    if (v.readings != 0) {
        return v;
    }
    if (parse_bool(text, &truth)) {
        return (value_evidence){.readings = AS_BOOL};
    }
    if (is_null_word(text) || parse_non_finite(text, &special)) {
        return (value_evidence){.readings = AS_WORD | AS_FLOAT64 | open_readings(s) |
                                            (is_null_word(text) ? AS_INT64 | AS_TIME : 0)};
    }
    return (value_evidence){.readings = readings_with_options(s, text, wanted), .is_example = true};
}

void evidence_add_scalar(evidence_tree *tree, evidence *e, const spelling *s, slice text) {
    unsigned wanted = AS_ANYTHING & ~e->excluded;
    value_evidence v = s != NULL ? evidence_of_text(s, text, wanted)
                                 : (value_evidence){.readings = readings_of_literal(text)};
    evidence_see(tree, e, v.seen);
    if ((wanted & ~v.readings) != 0) {
        e->excluded |= wanted & ~v.readings;
        tree->changed = true;
    }
    if (v.is_example && e->example[0] == '\0') {
        memcpy(e->example, text.data, min_size(text.length, sizeof e->example - 1));
        tree->changed = true;
    }
}

static recut_status merge(evidence_tree *tree, evidence *e, const evidence *later, recut_error *err) {
    evidence_see(tree, e, later->seen);
    e->excluded |= later->excluded;
    if (e->example[0] == '\0') {
        memcpy(e->example, later->example, sizeof e->example);
    }
    for (size_t i = 0; i < later->names.count && !evidence_is_irregular(e); i++) {
        size_t index = name_list_find(&e->names, name_at(&later->names, i), i);
        if (index == NAME_ABSENT) {
            index = e->names.count;
            TRY(evidence_add_member(tree, e, name_at(&later->names, i), err));
        }
        TRY(evidence_is_irregular(e) ? RECUT_OK
                                     : merge(tree, &e->members.items[index], &later->members.items[i], err));
    }
    return RECUT_OK;
}

recut_status evidence_merge(evidence_tree *tree, const evidence_tree *later, recut_error *err) {
    return merge(tree, &tree->root, &later->root, err);
}

static bool has_decimal_commas(const evidence *e) {
    bool found = (e->excluded & (AS_DECIMAL_COMMA | AS_GROUPED)) == AS_GROUPED && !evidence_is_irregular(e);
    for (size_t i = 0; !found && i < e->names.count; i++) {
        found = has_decimal_commas(&e->members.items[i]);
    }
    return found;
}

/* A program that writes 1.200 for 1.2 would not write 987 without a fraction. */
static void doubt_points(evidence *e, bool expects_commas) {
    enum { SEEN_BOTH = SEEN_INTEGER | SEEN_FINAL_ZERO };
    bool has_such_points = (e->excluded & AS_POINTS_OF_THOUSANDS) == 0 && (e->seen & SEEN_FRACTION) != 0;
    e->excluded |= has_such_points && (expects_commas || (e->seen & SEEN_BOTH) == SEEN_BOTH) ? AS_FLOAT64 : 0;
    for (size_t i = 0; i < e->names.count; i++) {
        doubt_points(&e->members.items[i], expects_commas);
    }
}

void evidence_settle(evidence *root) {
    doubt_points(root, (root->seen & SEEN_SEMICOLONS) != 0 || has_decimal_commas(root));
}

/* Dates come before numbers, since only a date-format makes text both. */
static type_kind scalar_kind(unsigned seen, unsigned excluded) {
    static const type_kind by_flag[] = {TYPE_DATE, TYPE_TIMESTAMP, TYPE_TIMESTAMP_UTC,
                                        TYPE_BOOL, TYPE_INT64,     TYPE_FLOAT64};
    bool has_values = (seen & (SEEN_TEXT | SEEN_LITERAL)) != 0 && (excluded & AS_WORD) != 0;
    for (size_t i = 0; has_values && i < COUNT_OF(by_flag); i++) {
        if ((excluded >> i & 1) == 0) {
            return by_flag[i];
        }
    }
    return (seen & SEEN_LITERAL) != 0 ? TYPE_SOURCE : TYPE_STRING;
}

/* An XML element that was at times mere text has that as its own text. */
static bool has_text_in_children(const evidence *e) {
    bool has = false;
    for (size_t i = 0; !has && i < e->names.count; i++) {
        const evidence *child = &e->members.items[i];
        slice name = name_at(&e->names, i);
        has = !starts_with(name, slice_of("@")) && !slice_equal(name, slice_of(OWN_TEXT_NAME)) &&
              ((child->seen & (SEEN_TEXT | SEEN_IRREGULAR)) != 0 ||
               name_list_search(&child->names, slice_of(OWN_TEXT_NAME)) != NAME_ABSENT ||
               has_text_in_children(child));
    }
    return has;
}

/* An element's text takes in that of its children even where it has none of its own, which was not observed.
 */
recut_status evidence_member_to_type(const evidence *parent, size_t index, data_type *type,
                                     recut_error *err) {
    const evidence *e = &parent->members.items[index];
    TRY(evidence_to_type(e, type, err));
    if ((e->seen & SEEN_TEXT) != 0 && slice_equal(name_at(&parent->names, index), slice_of(OWN_TEXT_NAME)) &&
        (parent->seen & SEEN_MEMBERS) != 0 && has_text_in_children(parent)) {
        type->kind = TYPE_STRING;
    }
    return RECUT_OK;
}

static recut_status add_members(const evidence *e, data_type *type, recut_error *err) {
    data_type *member = NULL;
    for (size_t i = 0; i < e->names.count; i++) {
        TRY(type_add_child(type, name_at(&e->names, i), &member, err));
        TRY(evidence_member_to_type(e, i, member, err));
    }
    if ((e->seen & SEEN_TEXT) == 0) {
        return RECUT_OK;
    }
    size_t index = name_list_search(&e->names, slice_of(OWN_TEXT_NAME));
    unsigned excluded = has_text_in_children(e) ? AS_ANYTHING : e->excluded;
    if (index == NAME_ABSENT) {
        TRY(type_add_child(type, slice_of(OWN_TEXT_NAME), &member, err));
        *member = (data_type){.kind = scalar_kind(SEEN_TEXT, excluded), .is_inferred = true};
    } else {
        type->children.items[index].kind =
            scalar_kind(SEEN_TEXT, excluded | e->members.items[index].excluded);
    }
    return RECUT_OK;
}

recut_status evidence_to_type(const evidence *e, data_type *type, recut_error *err) {
    type->is_inferred = true;
    if ((e->seen & SEEN_REPEATED) != 0) {
        type->kind = TYPE_LIST;
        TRY(type_add_child(type, slice_of("item"), &type, err));
        type->is_inferred = true;
    }
    bool is_nested = (e->seen & (SEEN_MEMBERS | SEEN_ITEMS)) != 0;
    /* Few consumers take a struct without members. */
    if (evidence_is_irregular(e) || (is_nested && e->names.count == 0)) {
        type->kind = TYPE_SOURCE;
        return RECUT_OK;
    }
    type->kind = !is_nested                    ? scalar_kind(e->seen, e->excluded)
                 : (e->seen & SEEN_ITEMS) != 0 ? TYPE_LIST
                                               : TYPE_STRUCT;
    return is_nested ? add_members(e, type, err) : RECUT_OK;
}
