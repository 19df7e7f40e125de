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
    if (numeral_scan(text, '.', &n)) {
        return readings_as_number(&n);
    }
    /* What is left is NaN or an infinity, under --allow-nan. */
    return text.data[0] == 't' || text.data[0] == 'f' ? AS_BOOL : AS_FLOAT64;
}

/* What programs write where a number is missing, or is not finite. */
static bool stands_for_no_number(slice text) {
    static const char *const words[] = {"na", "n/a", "#n/a", "null", "none"};
    double ignored = 0;
    bool found = parse_non_finite(text, &ignored) || slice_equal(text, slice_of("\\N"));
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        found |= spells_word(text, words[i]);
    }
    return found;
}

static bool may_be_thousands(const numeral *n) {
    return n->is_integer ? n->digits <= 3
                         : n->exponent == -3 && n->fraction.length == 3 && n->digits > 3 && n->digits <= 6;
}

/* Those not in WANTED may be left out. *NEEDS_OPTION is set for a value that only an option would read. */
static unsigned readings_of_text(const spelling *s, slice text, unsigned wanted, bool *needs_option) {
    enum { AS_NUMBER = AS_INT64 | AS_FLOAT64, AS_TIME = AS_DATE | AS_TIMESTAMP | AS_TIMESTAMP_UTC };
    unsigned readings = 0;
    numeral n;
    if ((wanted & (AS_NUMBER | AS_NUMBER_WITH_COMMA | AS_NUMBER_OR_NULL)) != 0 &&
        numeral_scan(text, s->decimal_mark, &n) && (readings = readings_as_number(&n)) != 0) {
        readings |= AS_NUMBER_OR_NULL | (n.fraction.length == 0 ? AS_NUMBER_WITH_COMMA : 0) |
                    (may_be_thousands(&n) ? AS_THOUSANDS : 0);
    }
    datetime moment;
    if ((wanted & (AS_TIME | AS_DATE_WITH_FORMAT)) != 0 && parse_datetime(s, text, &moment)) {
        readings |= AS_DATE_WITH_FORMAT | (moment.has_offset ? AS_TIMESTAMP_UTC : AS_TIMESTAMP) |
                    (moment.has_time ? 0 : AS_DATE);
    }
    bool truth = false;
    if (readings != 0 || parse_bool(text, &truth)) {
        return readings != 0 ? readings : AS_BOOL;
    }
    if ((wanted & AS_NUMBER_WITH_COMMA) != 0 && numeral_scan(text, ',', &n) && readings_as_number(&n) != 0) {
        readings = AS_NUMBER_WITH_COMMA;
    } else if ((wanted & AS_DATE_WITH_FORMAT) != 0 && datetime_needs_format(text)) {
        readings = AS_DATE_WITH_FORMAT;
    } else if ((wanted & AS_NUMBER_OR_NULL) != 0 && stands_for_no_number(text)) {
        readings = AS_NUMBER_OR_NULL | AS_NULL;
    }
    *needs_option = readings != 0;
    return readings;
}

void evidence_add_scalar(evidence_tree *tree, evidence *e, const spelling *s, slice text) {
    unsigned wanted = AS_ANYTHING & ~e->excluded;
    bool needs_option = false;
    unsigned lost =
        wanted & ~(s != NULL ? readings_of_text(s, text, wanted, &needs_option) : readings_of_literal(text));
    if (lost != 0) {
        e->excluded |= lost;
        tree->changed = true;
    }
    if (needs_option && e->example[0] == '\0') {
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

/* Dates come before numbers, since only a date-format makes text both. */
static type_kind scalar_kind(unsigned seen, unsigned excluded) {
    static const type_kind by_flag[] = {TYPE_DATE, TYPE_TIMESTAMP, TYPE_TIMESTAMP_UTC,
                                        TYPE_BOOL, TYPE_INT64,     TYPE_FLOAT64};
    for (size_t i = 0; (seen & (SEEN_TEXT | SEEN_LITERAL)) != 0 && i < COUNT_OF(by_flag); i++) {
        if ((excluded >> i & 1) == 0) {
            return by_flag[i];
        }
    }
    return (seen & SEEN_LITERAL) != 0 ? TYPE_SOURCE : TYPE_STRING;
}

/* An XML element that was at times mere text has that as its own text. */
static recut_status add_members(const evidence *e, data_type *type, recut_error *err) {
    data_type *member = NULL;
    for (size_t i = 0; i < e->names.count; i++) {
        TRY(type_add_child(type, name_at(&e->names, i), &member, err));
        TRY(evidence_to_type(&e->members.items[i], member, err));
    }
    if ((e->seen & SEEN_TEXT) == 0) {
        return RECUT_OK;
    }
    size_t index = name_list_search(&e->names, slice_of(OWN_TEXT_NAME));
    if (index == NAME_ABSENT) {
        TRY(type_add_child(type, slice_of(OWN_TEXT_NAME), &member, err));
        *member = (data_type){.kind = scalar_kind(SEEN_TEXT, e->excluded), .is_inferred = true};
    } else {
        type->children.items[index].kind =
            scalar_kind(SEEN_TEXT, e->excluded | e->members.items[index].excluded);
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
