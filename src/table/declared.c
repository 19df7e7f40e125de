#include "table/declared.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "options/warn.h"

#include <stdio.h>

/* The index of the "with" that is spelled NAME once SUFFIX follows it, or NAME_ABSENT. */
static size_t with_named(const form *f, slice name, const char *suffix) {
    for (size_t i = 0; i < f->with_count; i++) {
        char spelled[16];
        snprintf(spelled, sizeof spelled, "%s%s", with_names[f->with[i]], suffix);
        if (slice_equal(name, slice_of(spelled))) {
            return i;
        }
    }
    return NAME_ABSENT;
}

static bool holds_binary(const data_type *type) {
    bool found = type->kind == TYPE_BINARY;
    for (size_t i = 0; !found && i < type_child_count(type); i++) {
        found = holds_binary(&type->children.items[i]);
    }
    return found;
}

static recut_status declare_field(const table_config *config, size_t index, table_schema *schema,
                                  recut_error *err) {
    const data_type *given = &config->given.children.items[index];
    slice name = name_at(&config->given.names, index);
    if (holds_binary(given) && schema->policy.put_value == NULL &&
        (config->origin == COLUMNS_OF_MEMBERS || config->framing->syntax->has_typed_values)) {
        return FAIL(err, RECUT_USAGE,
                    "column '%s' has the type binary, which recut cannot give for these records\n"
                    "  read it as a string, and decode that",
                    ESCAPED_BYTES(name.data, name.length));
    }
    /* Inference gives this name to a member that shares its own with a column of "with". */
    size_t shared =
        config->origin == COLUMNS_OF_MEMBERS ? with_named(&config->form, name, "_2") : NAME_ABSENT;
    slice in_records = shared != NAME_ABSENT ? slice_of(with_names[config->form.with[shared]]) : name;
    data_type *type = NULL;
    TRY(name_list_add(&schema->fields, in_records, err));
    TRY(type_add_child(&schema->columns, name, &type, err));
    return type_copy(given, type, err);
}

recut_status schema_declare(const table_config *config, const uint8_t *mask, table_schema *schema,
                            column_list *wanted, recut_error *err) {
    const form *f = &config->form;
    schema->columns.kind = TYPE_STRUCT;
    for (size_t i = 0; i < f->with_count; i++) {
        data_type *type = NULL;
        TRY(type_add_child(&schema->columns, slice_of(with_names[f->with[i]]), &type, err));
        type->kind = kind_of_with(f->with[i]);
    }
    for (size_t i = 0; i < type_child_count(&config->given); i++) {
        size_t index = with_named(f, name_at(&config->given.names, i), "");
        if (index == NAME_ABSENT) {
            index = type_child_count(&schema->columns);
            TRY(declare_field(config, i, schema, err));
        } else if (config->given.children.items[i].kind != kind_of_with(f->with[index])) {
            return FAIL(err, RECUT_USAGE,
                        "column '%s' comes from " OPTION("with") ", so its type is %s",
                                                         with_names[f->with[index]],
                                                         type_kinds[kind_of_with(f->with[index])].name);
        }
        TRY(mask[i] != 0 ? ARRAY_APPEND(*wanted, &index, err) : RECUT_OK);
    }
    return RECUT_OK;
}

/* COUNT fields go by their NAMES, or by position if that is NULL. */
static recut_status add_places(const table_schema *schema, const name_list *names, size_t count,
                               buffer *places, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        size_t place = names != NULL              ? name_list_search(&schema->fields, name_at(names, i))
                       : i < schema->fields.count ? i
                                                  : NAME_ABSENT;
        TRY(buffer_append(places, &place, sizeof place, err));
    }
    return RECUT_OK;
}

/* The index of the first of SOME that ALL lacks, or NAME_ABSENT. */
static size_t first_missing(const name_list *some, const name_list *all) {
    for (size_t i = 0; i < some->count; i++) {
        if (name_list_search(all, name_at(some, i)) == NAME_ABSENT) {
            return i;
        }
    }
    return NAME_ABSENT;
}

static recut_status place_named_fields(const table_config *config, const table_schema *schema,
                                       const input *in, name_list *names, buffer *places, recut_error *err) {
    TRY(table_field_names(config, in, names, err));
    if (config->origin == COLUMNS_OF_ROWS) {
        size_t unknown = first_missing(names, &schema->fields);
        if (unknown != NAME_ABSENT) {
            return FAIL(err, RECUT_USAGE,
                        "%s: the header has '%s', which the schema lacks\n"
                        "  infer the schema again, or leave out inferSchema to bind it by position",
                        ESCAPED(in->name), ESCAPED((const char *)name_at(names, unknown).data));
        }
        return add_places(schema, names, names->count, places, err);
    }
    if (first_missing(&schema->fields, names) == NAME_ABSENT) {
        return add_places(schema, names, names->count, places, err);
    }
    if (names->count != schema->fields.count) {
        return FAIL(err, RECUT_USAGE,
                    "%s: " OPTION("fields") " gives %zu columns, but the schema has %zu", ESCAPED(in->name),
                                  names->count, schema->fields.count);
    }
    return add_places(schema, NULL, names->count, places, err);
}

recut_status declared_places(const table_config *config, const table_schema *schema, const input *in,
                             buffer *places, recut_error *err) {
    if (config->origin == COLUMNS_OF_TEXT && schema->fields.count > 1) {
        return FAIL_AS(err, SCHEMA_WITHOUT_FIELDS, in->name, schema->fields.count);
    }
    if (config->origin == COLUMNS_OF_TEXT) {
        return add_places(schema, NULL, 1, places, err);
    }
    if (config->origin == COLUMNS_OF_ROWS && !(in->has_header && schema->policy.binding == BIND_BY_HEADER)) {
        return add_places(schema, NULL, in->has_header ? in->columns : schema->fields.count, places, err);
    }
    name_list names = {0};
    recut_status status = place_named_fields(config, schema, in, &names, places, err);
    name_list_free(&names);
    return status;
}

static uint8_t folded(uint8_t byte, bool folds_case) {
    return folds_case && byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
}

static bool names_match(slice a, slice b, size_t from, bool folds_case) {
    size_t at = from;
    while (a.length == b.length && at < a.length &&
           folded(a.data[at], folds_case) == folded(b.data[at], folds_case)) {
        at++;
    }
    return a.length == b.length && at == a.length;
}

static size_t declared_place(const table_schema *schema, slice name) {
    size_t place = name_list_search(&schema->fields, name);
    for (size_t i = 0; place == NAME_ABSENT && schema->policy.folds_case && i < schema->fields.count; i++) {
        place = names_match(name_at(&schema->fields, i), name, 0, true) ? i : place;
    }
    return place;
}

static recut_status judge_names(const table_schema *schema, const input *in, const name_list *header,
                                recut_error *err) {
    for (size_t i = 0; i < header->count; i++) {
        size_t place = declared_place(schema, name_at(header, i));
        if (place != NAME_ABSENT && place != i) {
            return FAIL_AS(err, SCHEMA_IN_OTHER_ORDER, in->name,
                           ESCAPED((const char *)name_at(header, i).data), i + 1, place + 1);
        }
    }
    return RECUT_OK;
}

recut_status declared_check_header(const table_config *config, const table_schema *schema, const input *in,
                                   recut_error *err) {
    if (config->origin != COLUMNS_OF_ROWS || in->columns == 0 || schema->policy.binding == BIND_BY_HEADER) {
        return RECUT_OK;
    }
    if (in->columns != schema->fields.count) {
        WARN(config->framing->options, SCHEMA_OF_OTHER_WIDTH, in->name,
             in->has_header ? "header" : "first row", in->columns, in->columns == 1 ? "" : "s",
             schema->fields.count);
    }
    if (!in->has_header || schema->policy.ignores_header) {
        return RECUT_OK;
    }
    name_list header = {0};
    recut_status status = table_field_names(config, in, &header, err);
    /* A header that cannot name columns does no harm here. */
    if (status == RECUT_OK || status == RECUT_USAGE) {
        status = judge_names(schema, in, &header, err);
    }
    name_list_free(&header);
    return status;
}

size_t declared_xml_member(const name_list *names, slice name, bool folds_case) {
    name = slice_equal(name, slice_of(OWN_TEXT_NAME)) ? slice_of("_VALUE") : name;
    for (size_t i = 0; name.length > 0 && i < names->count; i++) {
        slice known = name_at(names, i);
        bool is_attribute = name.data[0] == '@' && known.length > 0 && known.data[0] == '_';
        if (names_match(name, known, is_attribute, folds_case)) {
            return i;
        }
    }
    return NAME_ABSENT;
}
