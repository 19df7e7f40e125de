#include "table/schema.h"

#include "base/escape.h"
#include "options/warn.h"
#include "record/column_names.h"
#include "table/observer.h"
#include "table/spelling_hints.h"

static const data_type *given_type(const table_config *config, slice name) {
    size_t index = name_list_search(&config->given.names, name);
    return index != NAME_ABSENT ? &config->given.children.items[index] : NULL;
}

/* So that a whole schema can be given back as "types". */
static bool restates_with(const table_config *config, size_t given) {
    for (size_t i = 0; i < config->form.with_count; i++) {
        with_field which = config->form.with[i];
        if (slice_equal(name_at(&config->given.names, given), slice_of(with_names[which]))) {
            return config->given.children.items[given].kind == kind_of_with(which);
        }
    }
    return false;
}

static bool is_whole_record(const table_config *config, const evidence *root) {
    if (config->is_pinned) {
        return config->origin == COLUMNS_OF_MEMBERS && config->pins_whole_record;
    }
    if (config->origin != COLUMNS_OF_MEMBERS) {
        return root->names.count == 0 && (config->origin == COLUMNS_OF_TEXT || !types_name_members(config));
    }
    slice record = slice_of(RECORD_COLUMN_NAME);
    bool is_mere_text = !config->framing->syntax->has_typed_values && root->names.count == 1 &&
                        slice_equal(name_at(&root->names, 0), slice_of(OWN_TEXT_NAME));
    bool has_members = (root->seen & SEEN_MEMBERS) != 0 && root->names.count > 0 && !is_mere_text;
    return !types_name_members(config) &&
           (!has_members ||
            (given_type(config, record) != NULL && name_list_search(&root->names, record) == NAME_ABSENT));
}

static recut_status refuse_given(const table_schema *schema, slice name, recut_error *err) {
    enum { MOST_TEXT = 2500, MOST_NAME_BYTES = 80 };
    error_set(err, RECUT_USAGE, 0,
              OPTION("types") " names '%s', which is none of the fields\n  they are",
                     ESCAPED_BYTES(name.data, name.length));
    size_t i = 0;
    for (; i < schema->fields.count && strlen(err->text) < MOST_TEXT; i++) {
        slice known = name_at(&schema->fields, i);
        error_append(err, "%s '%s'", i > 0 ? "," : "",
                     escaped_excerpt(known.data, known.length, MOST_NAME_BYTES).text);
    }
    error_append(err, "%s", i < schema->fields.count ? ", ..." : "");
    return RECUT_USAGE;
}

/* A member may be missing from every record of one file, and input that is empty has no header. */
static recut_status list_fields(const table_config *config, const evidence *root, table_schema *schema,
                                recut_error *err) {
    TRY(schema->is_whole_record ? name_list_add(&schema->fields, slice_of(RECORD_COLUMN_NAME), err)
                                : RECUT_OK);
    for (size_t i = 0; !schema->is_whole_record && i < root->names.count; i++) {
        TRY(name_list_add(&schema->fields, name_at(&root->names, i), err));
    }
    bool takes_any =
        !schema->is_whole_record && (config->origin == COLUMNS_OF_MEMBERS || root->names.count == 0);
    for (size_t i = 0; i < config->given.names.count; i++) {
        slice name = name_at(&config->given.names, i);
        if (name_list_search(&schema->fields, name) == NAME_ABSENT && !restates_with(config, i)) {
            TRY(takes_any ? name_list_add(&schema->fields, name, err) : refuse_given(schema, name, err));
        }
    }
    return RECUT_OK;
}

/* A key's column takes its name from the header, which may have it in another letter case. */
static slice name_in_schema(const table_config *config, const name_list *names, const name_list *taken,
                            size_t index) {
    const slice name = name_at(names, index);
    const size_t place =
        config->framing->expects_header ? name_list_search_any_case(&config->given.names, name) : NAME_ABSENT;
    const slice pinned = place != NAME_ABSENT ? name_at(&config->given.names, place) : name;
    return name_list_search(names, pinned) == NAME_ABSENT && name_list_search(taken, pinned) == NAME_ABSENT
               ? pinned
               : name;
}

/* Keys choose among the columns, and are then the only names in ROOT. */
static recut_status list_pinned_fields(const table_config *config, const evidence *root, table_schema *schema,
                                       recut_error *err) {
    const name_list *names = config->origin == COLUMNS_OF_KEYS ? &root->names : &config->given.names;
    for (size_t i = 0; i < names->count; i++) {
        const slice name = name_in_schema(config, names, &schema->fields, i);
        if (given_type(config, name) == NULL) {
            return FAIL_AS(err, KEY_NOT_IN_SCHEMA, NULL, ESCAPED_BYTES(name.data, name.length));
        }
        TRY(name_list_add(&schema->fields, name, err));
    }
    return RECUT_OK;
}

/* A header's names are made distinct from those of "with" before they are looked up. */
static recut_status bind_pinned(const table_config *config, table_schema *schema, recut_error *err) {
    schema->columns.is_inferred = false;
    schema->columns.is_closed = config->given.is_closed;
    schema->policy.binding = config->origin == COLUMNS_OF_ROWS   ? BIND_AS_PINNED
                             : config->origin == COLUMNS_OF_TEXT ? BIND_BY_POSITION
                                                                 : BIND_AS_INFERRED;
    if (config->origin == COLUMNS_OF_ROWS) {
        name_list_free(&schema->fields);
        for (size_t i = config->form.with_count; i < type_child_count(&schema->columns); i++) {
            TRY(name_list_add(&schema->fields, name_at(&schema->columns.names, i), err));
        }
    }
    return RECUT_OK;
}

/* The text of an XML record that has nothing else was observed as its member. */
static const evidence *evidence_of_whole(const table_config *config, const evidence *root) {
    static const evidence nothing;
    return config->framing->syntax->has_typed_values ? root
           : root->names.count > 0                   ? root->members.items
                                                     : &nothing;
}

static recut_status add_columns(const table_config *config, const evidence *root, column_names *names,
                                table_schema *schema, recut_error *err) {
    const size_t with_count = config->form.with_count;
    for (size_t i = 0; i < with_count + schema->fields.count; i++) {
        TRY(column_names_add(names,
                             i < with_count ? slice_of(with_names[config->form.with[i]])
                                            : name_at(&schema->fields, i - with_count),
                             err));
    }
    TRY(column_names_make_distinct(names, err));
    for (size_t i = 0; i < column_names_count(names); i++) {
        data_type *type = NULL;
        TRY(type_add_child(&schema->columns, column_name(names, i), &type, err));
        if (i < with_count) {
            type->kind = kind_of_with(config->form.with[i]);
            continue;
        }
        const data_type *given = given_type(config, name_at(&schema->fields, i - with_count));
        TRY(given != NULL             ? type_copy(given, type, err)
            : schema->is_whole_record ? evidence_to_type(evidence_of_whole(config, root), type, err)
                                      : evidence_member_to_type(root, i - with_count, type, err));
        type->is_unseen &= config->origin != COLUMNS_OF_TEXT; /* which is not looked at */
        if (given != NULL && (schema->is_whole_record || i - with_count < root->names.count)) {
            evidence_spell_given(schema->is_whole_record ? evidence_of_whole(config, root)
                                                         : &root->members.items[i - with_count],
                                 type);
        }
    }
    return RECUT_OK;
}

static size_t count_descendants(const data_type *type) {
    size_t count = type_child_count(type);
    for (size_t i = 0; i < type_child_count(type); i++) {
        count += count_descendants(&type->children.items[i]);
    }
    return count;
}

/* Appends the type that holds a whole record in the room that it takes. */
static recut_status describe_whole(evidence_tree *tree, buffer *out, recut_error *err) {
    enum { LONGEST = 200 };
    if ((tree->root.seen & SEEN_OBJECT) == 0) {
        return buffer_printf(out, err, "source");
    }
    data_type type = {0};
    recut_status status = evidence_make_map(tree, &tree->root, err);
    status = status == RECUT_OK ? evidence_to_type(&tree->root, &type, err) : status;
    status = status == RECUT_OK ? type_describe(&type, out, err) : status;
    const bool is_usable = type.kind == TYPE_MAP && out->length <= LONGEST;
    type_free(&type);
    TRY(status);
    out->length = is_usable ? out->length : 0;
    return is_usable ? RECUT_OK : buffer_printf(out, err, "map<string,json>");
}

recut_status schema_refuse_sparse(const table_config *config, evidence_tree *tree, uint64_t rows,
                                  uint64_t bytes, recut_error *err) {
    enum { FEW_CELLS = 1 << 27, MOST_CELLS_PER_BYTE = 32 };
    const size_t columns = tree->root.names.count;
    if (config->origin != COLUMNS_OF_MEMBERS || config->needs_only_shapes || columns <= MOST_KEYS ||
        rows * columns <= FEW_CELLS || rows * columns <= MOST_CELLS_PER_BYTE * bytes ||
        is_whole_record(config, &tree->root)) {
        return RECUT_OK;
    }
    buffer type = {0};
    recut_status status = describe_whole(tree, &type, err);
    if (status == RECUT_OK) {
        status = FAIL_AS(err, TOO_SPARSE, NULL, columns, rows, ESCAPED_BYTES(type.data, type.length));
    }
    buffer_free(&type);
    return status;
}

recut_status schema_make(const table_config *config, evidence *root, table_schema *schema, recut_error *err) {
    root->seen |= schema->is_sampled ? SEEN_IN_PART : 0;
    evidence_settle(root);
    schema->columns.kind = TYPE_STRUCT;
    schema->columns.is_inferred = true;
    schema->is_whole_record = is_whole_record(config, root);
    schema->origin = config->origin;
    schema->has_elements = config->origin == COLUMNS_OF_MEMBERS && framing_has_elements(config->framing);
    TRY((config->is_pinned ? list_pinned_fields : list_fields)(config, root, schema, err));
    column_names names = {0};
    recut_status status = add_columns(config, root, &names, schema, err);
    column_names_free(&names);
    schema->size = count_descendants(&schema->columns);
    return status == RECUT_OK && config->is_pinned ? bind_pinned(config, schema, err) : status;
}

bool schema_equal(const table_schema *a, const table_schema *b) {
    bool same = a->is_whole_record == b->is_whole_record && type_equal(&a->columns, &b->columns);
    for (size_t i = 0; same && i < a->fields.count; i++) {
        same = slice_equal(name_at(&a->fields, i), name_at(&b->fields, i));
    }
    return same;
}

void schema_free(table_schema *schema) {
    type_free(&schema->columns);
    name_list_free(&schema->fields);
}

void schema_give_hints(const table_config *config, const evidence *root, const recut_options *options) {
    if (config->is_pinned) {
        return;
    }
    const bool is_whole = is_whole_record(config, root);
    if (!config->needs_only_shapes && !(is_whole && config->given.names.count > 0)) {
        hint_at_spellings(root, slice_of(is_whole ? RECORD_COLUMN_NAME : OWN_TEXT_NAME), options);
    }
    if (is_whole) {
        if (evidence_is_irregular(root) && (root->seen & SEEN_MEMBERS) != 0 &&
            config->given.names.count == 0) {
            WARN(options, NOT_ALL_OBJECTS, NULL);
        }
        return;
    }
    for (size_t i = 0; root->names.count > 0 && i < config->given.names.count; i++) {
        slice name = name_at(&config->given.names, i);
        if (name_list_search(&root->names, name) == NAME_ABSENT && !restates_with(config, i)) {
            WARN(options, TYPE_FOR_NO_FIELD, NULL, ESCAPED_BYTES(name.data, name.length));
        }
    }
}
