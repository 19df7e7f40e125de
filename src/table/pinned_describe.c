/* From a table to the schema file that pins it. */
#include "table/pinned.h"

#include "table/schema_file.h"

#include <stdio.h>

/* A header's name that is also one of "with" has a suffix, but only as long as that column is there. */
static bool keeps_with(const table_schema *schema, const column_list *wanted, size_t index) {
    char suffixed[16];
    snprintf(suffixed, sizeof suffixed, "%s_2", (const char *)name_at(&schema->columns.names, index).data);
    bool keeps = name_list_search(&schema->fields, slice_of(suffixed)) != NAME_ABSENT;
    for (size_t i = 0; i < ARRAY_COUNT(*wanted); i++) {
        keeps |= wanted->items[i] == index;
    }
    return keeps;
}

static recut_status gather(const table_schema *schema, const column_list *wanted,
                           const recut_options *options, schema_file *file, recut_error *err) {
    const size_t with_count = type_child_count(&schema->columns) - schema->fields.count;
    TRY(options_copy(options, &file->settings, err));
    buffer_free(&file->settings->with);
    for (size_t i = 0; i < with_count; i++) {
        const char *name = (const char *)name_at(&schema->columns.names, i).data;
        TRY(keeps_with(schema, wanted, i) ? options_add(file->settings, "with", name, err) : RECUT_OK);
    }
    for (const size_t *index = wanted->items; index < wanted->items + ARRAY_COUNT(*wanted); index++) {
        data_type *type = NULL;
        if (*index >= with_count) {
            TRY(type_add_child(&file->columns, name_at(&schema->fields, *index - with_count), &type, err));
            TRY(type_copy(&schema->columns.children.items[*index], type, err));
        }
    }
    const bool has_all = type_child_count(&file->columns) == schema->fields.count;
    file->columns.is_closed = has_all && type_is_closed(&schema->columns);
    file->is_whole_record = has_all && schema->is_whole_record && schema->origin == COLUMNS_OF_MEMBERS;
    return RECUT_OK;
}

recut_status pinned_describe(const table_schema *schema, const column_list *wanted,
                             const recut_options *options, buffer *out, recut_error *err) {
    schema_file file = {0};
    recut_status status = gather(schema, wanted, options, &file, err);
    status = status == RECUT_OK ? schema_file_print(&file, schema->has_elements, out, err) : status;
    schema_file_free(&file);
    return status;
}
