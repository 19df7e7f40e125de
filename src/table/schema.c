#include "table/schema.h"

#include "base/escape.h"
#include "fields/columns.h"
#include "record/column_names.h"
#include "table/observer.h"

#include <stdio.h>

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
    error_set(err, RECUT_USAGE, 0, "--types names '%s', which is none of the fields\n  they are",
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
        TRY(given != NULL ? type_copy(given, type, err)
                          : evidence_to_type(schema->is_whole_record ? evidence_of_whole(config, root)
                                                                     : &root->members.items[i - with_count],
                                             type, err));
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

recut_status schema_make(const table_config *config, const evidence *root, table_schema *schema,
                         recut_error *err) {
    schema->columns.kind = TYPE_STRUCT;
    schema->columns.is_inferred = true;
    schema->is_whole_record = is_whole_record(config, root);
    TRY(list_fields(config, root, schema, err));
    column_names names = {0};
    recut_status status = add_columns(config, root, &names, schema, err);
    column_names_free(&names);
    schema->size = count_descendants(&schema->columns);
    return status;
}

void schema_free(table_schema *schema) {
    type_free(&schema->columns);
    name_list_free(&schema->fields);
}

/* The columns that stay text for want of one option. One of nothing but words such as NA is no such. */
typedef struct {
    reading_flag reading;
    size_t count;
    slice name; /* of the first */
    const char *example;
} near_misses;

static void find_near_misses(const evidence *parent, near_misses *found) {
    for (size_t i = 0; i < parent->names.count; i++) {
        const evidence *e = &parent->members.items[i];
        if (e->example[0] != '\0' && (e->excluded & (found->reading | AS_NULL)) == AS_NULL &&
            !evidence_is_irregular(e) && found->count++ == 0) {
            found->name = name_at(&parent->names, i);
            found->example = e->example;
        }
        find_near_misses(e, found);
    }
}

static void hint_at_option(const recut_options *options, const evidence *root, reading_flag reading,
                           const char *advice) {
    near_misses found = {.reading = reading};
    find_near_misses(root, &found);
    char others[48] = "";
    if (found.count > 1) {
        snprintf(others, sizeof others, ", and %zu more like it", found.count - 1);
    }
    if (found.count > 0) {
        options_hint(options, "column '%s' stays text, with values such as %s%s\n  %s",
                     ESCAPED_BYTES(found.name.data, found.name.length), ESCAPED(found.example), others,
                     advice);
    }
}

static void hint_at_thousands(const recut_options *options, const evidence *root) {
    for (size_t i = 0; (root->seen & SEEN_SEMICOLONS) != 0 && i < root->names.count; i++) {
        const evidence *e = &root->members.items[i];
        if ((e->excluded & (AS_THOUSANDS | AS_INT64)) == AS_INT64 && !evidence_is_irregular(e)) {
            slice name = name_at(&root->names, i);
            options_hint(
                options,
                "column '%s' is read with decimal points, but each could divide thousands, as in 1.200\n"
                "  settle it with --decimal-mark . or, to keep such values as text, --decimal-mark ,",
                ESCAPED_BYTES(name.data, name.length));
            return;
        }
    }
}

void schema_give_hints(const table_config *config, const evidence *root, const recut_options *options) {
    if (is_whole_record(config, root)) {
        if (evidence_is_irregular(root) && (root->seen & SEEN_MEMBERS) != 0 &&
            config->given.names.count == 0) {
            options_hint(options,
                         "not all the records are objects, so the table has the one column 'record'\n"
                         "  name the columns with --fields");
        }
        return;
    }
    if (options->decimal_mark.data == NULL) {
        hint_at_option(options, root, AS_NUMBER_WITH_COMMA,
                       "if the comma is a decimal mark, use --decimal-mark ,");
        hint_at_thousands(options, root);
    }
    hint_at_option(
        options, root, AS_DATE_WITH_FORMAT,
        options->date_format.data != NULL
            ? "if they are dates, --date-format does not match all of them"
            : "if they are dates, say which part is which with --date-format, such as %d/%m/%Y or %m/%d/%Y");
    if (options->null.data == NULL && framing_has_columns(config->framing)) {
        hint_at_option(options, root, AS_NUMBER_OR_NULL,
                       "the others are numbers; name a missing value with --null, or keep NaN and inf with "
                       "--types NAME:float64");
    }
    for (size_t i = 0; root->names.count > 0 && i < config->given.names.count; i++) {
        slice name = name_at(&config->given.names, i);
        if (name_list_search(&root->names, name) == NAME_ABSENT && !restates_with(config, i)) {
            options_hint(options, "--types names '%s', which no record was seen to have",
                         ESCAPED_BYTES(name.data, name.length));
        }
    }
}
