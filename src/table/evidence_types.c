/* The types that evidence comes to. */
#include "table/evidence.h"

#include "base/os.h"

#include <stdlib.h>

static bool has_decimal_commas(const evidence *e) {
    bool found = !evidence_is_irregular(e) && scalar_needs_decimal_comma(&e->scalars);
    for (size_t i = 0; !found && i < e->names.count; i++) {
        found = has_decimal_commas(&e->members.items[i]);
    }
    return found;
}

static void set_context(evidence *e, number_context context) {
    e->context = context;
    for (size_t i = 0; i < e->names.count; i++) {
        set_context(&e->members.items[i], context);
    }
}

void evidence_settle(evidence *root) {
    set_context(root, (number_context){.commas_separate = (root->seen & SEEN_COMMAS) != 0,
                                       .expects_decimal_commas =
                                           (root->seen & SEEN_SEMICOLONS) != 0 || has_decimal_commas(root),
                                       .is_sample = (root->seen & SEEN_IN_PART) != 0});
}

static data_type type_of_text(const scalar_evidence *scalars, number_context context) {
    const scalar_choice choice = scalar_choose(scalars, context);
    return (data_type){.kind = choice.kind, .spelling = choice.spelling, .is_inferred = true};
}

/* TYPE was chosen from SCALARS. Values of any other type, and JSON's, can be judged one by one. */
static recut_status keep_sample(const evidence *e, const scalar_evidence *scalars, data_type *type,
                                recut_error *err) {
    if (!e->context.is_sample || (e->seen & SEEN_LITERAL) != 0 ||
        (type->kind != TYPE_FLOAT64 && !kind_has_date(type->kind))) {
        return RECUT_OK;
    }
    if ((type->sample = os_malloc(sizeof *type->sample)) == NULL) {
        return FAIL_MEMORY(err);
    }
    *type->sample = (evidence){.context = e->context, .scalars = *scalars};
    return RECUT_OK;
}

/* A string that is not inferred takes literals too. */
static data_type type_of_scalars(const evidence *e) {
    data_type type = type_of_text(&e->scalars, e->context);
    type.is_unseen = (e->seen & (SEEN_TEXT | SEEN_STRING | SEEN_LITERAL)) == 0;
    const bool is_mixed =
        (e->seen & SEEN_LITERAL) != 0 && ((e->seen & SEEN_STRING) != 0 || type.kind == TYPE_STRING);
    return is_mixed ? (data_type){.kind = TYPE_STRING} : type;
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

static recut_status make_type(const evidence *e, bool is_in_map, data_type *type, recut_error *err);

/* An element's text takes in that of its children even where it has none of its own, which was not observed.
 */
static recut_status make_member_type(const evidence *parent, size_t index, bool is_in_map, data_type *type,
                                     recut_error *err) {
    const evidence *e = &parent->members.items[index];
    TRY(make_type(e, is_in_map, type, err));
    if ((e->seen & (SEEN_TEXT | SEEN_REPEATED | SEEN_MEMBERS)) == SEEN_TEXT &&
        slice_equal(name_at(&parent->names, index), slice_of(OWN_TEXT_NAME)) &&
        (parent->seen & SEEN_MEMBERS) != 0 && has_text_in_children(parent)) {
        type_free(type);
        *type = (data_type){.is_inferred = true};
    }
    return RECUT_OK;
}

scalar_evidence evidence_of_own_text(const evidence *e) {
    const size_t index = name_list_search(&e->names, slice_of(OWN_TEXT_NAME));
    scalar_evidence all = e->scalars;
    if (index != NAME_ABSENT) {
        scalar_evidence_merge(&all, &e->members.items[index].scalars);
    }
    return all;
}

static recut_status add_own_text(const evidence *e, data_type *type, recut_error *err) {
    const size_t index = name_list_search(&e->names, slice_of(OWN_TEXT_NAME));
    const scalar_evidence all = evidence_of_own_text(e);
    data_type *member = NULL;
    if (index == NAME_ABSENT) {
        TRY(type_add_child(type, slice_of(OWN_TEXT_NAME), &member, err));
    } else {
        member = &type->children.items[index];
    }
    type_free(member);
    *member = has_text_in_children(e) ? (data_type){.is_inferred = true} : type_of_text(&all, e->context);
    return keep_sample(e, &all, member, err);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((const char *)((const slice *)a)->data, (const char *)((const slice *)b)->data);
}

/* Below a map, the order in which members were added depends on when it became one. So they are sorted. */
static recut_status add_members(const evidence *e, bool is_in_map, data_type *type, recut_error *err) {
    ARRAY_OF(slice) names = {0};
    TRY(buffer_append(&names.bytes, e->names.names.items, e->names.count * sizeof(slice), err));
    if (is_in_map) {
        qsort(names.items, e->names.count, sizeof(slice), compare_names);
    }
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < e->names.count; i++) {
        data_type *member = NULL;
        status = type_add_child(type, names.items[i], &member, err);
        status = status == RECUT_OK ? make_member_type(e, name_list_find(&e->names, names.items[i], i),
                                                       is_in_map, member, err)
                                    : status;
    }
    buffer_free(&names.bytes);
    return status == RECUT_OK && (e->seen & SEEN_TEXT) != 0 ? add_own_text(e, type, err) : status;
}

static recut_status make_map_type(const evidence *e, data_type *type, recut_error *err) {
    data_type *value = NULL;
    TRY(type_make_map(type, &value, err));
    TRY(make_type(e->members.items, true, value, err));
    const bool share_a_type = value->kind != TYPE_JSON && value->is_inferred;
    if (!share_a_type) {
        type_free(type);
        *type = (data_type){.kind = TYPE_JSON, .is_inferred = true};
    }
    return RECUT_OK;
}

static recut_status make_type(const evidence *e, bool is_in_map, data_type *type, recut_error *err) {
    type->is_inferred = true;
    if ((e->seen & SEEN_REPEATED) != 0) {
        type->kind = TYPE_LIST;
        TRY(type_add_child(type, slice_of("item"), &type, err));
        type->is_inferred = true;
    }
    bool is_nested = (e->seen & (SEEN_MEMBERS | SEEN_ITEMS)) != 0;
    /* Few consumers take a struct without members. */
    if (evidence_is_irregular(e) || (is_nested && e->names.count == 0)) {
        type->kind = (e->seen & (SEEN_OBJECT | SEEN_ITEMS)) != 0 ? TYPE_JSON : TYPE_SOURCE;
        return RECUT_OK;
    }
    if (!is_nested) {
        *type = type_of_scalars(e);
        return keep_sample(e, &e->scalars, type, err);
    }
    if (evidence_is_map(e)) {
        return make_map_type(e, type, err);
    }
    type->kind = (e->seen & SEEN_ITEMS) != 0 ? TYPE_LIST : TYPE_STRUCT;
    return add_members(e, is_in_map, type, err);
}

recut_status evidence_to_type(const evidence *e, data_type *type, recut_error *err) {
    return make_type(e, false, type, err);
}

recut_status evidence_member_to_type(const evidence *parent, size_t index, data_type *type,
                                     recut_error *err) {
    return make_member_type(parent, index, false, type, err);
}

/* Only text has a spelling, and a list of text is an element that repeats, with the evidence of all. */
void evidence_spell_given(const evidence *e, data_type *given) {
    if (given->kind == TYPE_LIST) {
        evidence_spell_given(e, given->children.items);
    } else if (given->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type_child_count(given); i++) {
            const slice name = name_at(&given->names, i);
            const size_t index = name_list_search(&e->names, name);
            const bool is_own_text = slice_equal(name, slice_of(OWN_TEXT_NAME));
            if (is_own_text || index != NAME_ABSENT) {
                evidence_spell_given(is_own_text ? e : &e->members.items[index], &given->children.items[i]);
            }
        }
    } else if (given->spelling == SPELLED_AS_OPTIONS_SAY) {
        const scalar_evidence text = evidence_of_own_text(e);
        given->spelling = scalar_choose_spelling(&text, given->kind);
    }
}
