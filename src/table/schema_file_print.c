#include "table/schema_file.h"

#include "base/escape.h"

#include <ctype.h>

static recut_status print_quoted(slice text, buffer *out, recut_error *err) {
    TRY(buffer_append(out, "\"", 1, err));
    for (size_t at = 0; at < text.length;) {
        const uint8_t byte = text.data[at];
        const size_t length = printable_length(text.data + at, text.length - at);
        TRY(buffer_append(out, "\\", byte == '"' || byte == '\\', err));
        TRY(length > 0     ? buffer_append(out, text.data + at, length, err)
            : byte == '\n' ? buffer_printf(out, err, "\\n")
                           : buffer_printf(out, err, "\\x%02x", byte));
        at += max_size(length, 1);
    }
    return buffer_append(out, "\"", 1, err);
}

static bool may_be_bare(slice name) {
    for (size_t at = 0, length = 0; at < name.length; at += length) {
        const uint8_t byte = name.data[at];
        const bool is_inside = at > 0 && at + 1 < name.length && name.data[at - 1] != ':';
        length = printable_length(name.data + at, name.length - at);
        if (length == 0 ||
            (byte < 0x80 && !isalnum(byte) && strchr(is_inside ? "_@-./: " : "_@/", byte) == NULL)) {
            return false;
        }
    }
    return name.length > 0;
}

/* Sets *INNER to what the lists and maps hold in the end. */
static recut_status print_type(const data_type *type, const data_type **inner, buffer *out,
                               recut_error *err) {
    if (kind_has_items(type->kind)) {
        const bool is_map = type->kind == TYPE_MAP;
        TRY(buffer_printf(out, err, "%s", is_map ? "map<string," : "list<"));
        TRY(print_type(is_map ? type_of_map_values(type) : type->children.items, inner, out, err));
        return buffer_append(out, ">", 1, err);
    }
    *inner = type;
    TRY(type->kind == TYPE_STRUCT ? buffer_printf(out, err, "struct") : type_describe(type, out, err));
    return type_is_plainly_spelled(type)
               ? RECUT_OK
               : buffer_printf(out, err, " as %s", column_spelling_names[type->spelling]);
}

static recut_status print_members(const data_type *parent, int indent, bool has_elements, buffer *out,
                                  recut_error *err) {
    for (size_t i = 0; i < type_child_count(parent); i++) {
        const slice name = name_at(&parent->names, i);
        const data_type *inner = NULL;
        TRY(buffer_printf(out, err, "%*s", indent, ""));
        TRY(may_be_bare(name) ? buffer_append(out, name.data, name.length, err)
                              : print_quoted(name, out, err));
        TRY(buffer_printf(out, err, ": "));
        TRY(print_type(&parent->children.items[i], &inner, out, err));
        const bool skips_markup = has_elements && inner->kind != TYPE_STRUCT &&
                                  !kind_is_source(inner->kind) && !type_is_closed(inner);
        TRY(buffer_printf(out, err, "%s%s\n", skips_markup ? " " SCHEMA_OTHERS : "",
                          inner->is_unseen ? "  # no value was seen" : ""));
        TRY(inner->kind == TYPE_STRUCT ? print_members(inner, indent + 2, has_elements, out, err) : RECUT_OK);
    }
    return type_is_closed(parent) ? RECUT_OK : buffer_printf(out, err, "%*s" SCHEMA_OTHERS "\n", indent, "");
}

static recut_status print_setting(const recut_options *settings, const char *name, buffer *out,
                                  recut_error *err) {
    for (slice rest = options_value(settings, name).text, value; option_list_next(&rest, &value);) {
        TRY(buffer_printf(out, err, "%s = ", name));
        TRY(print_quoted(value, out, err));
        TRY(buffer_append(out, "\n", 1, err));
    }
    return RECUT_OK;
}

recut_status schema_file_print(const schema_file *file, bool has_elements, buffer *out, recut_error *err) {
    TRY(buffer_printf(out, err, SCHEMA_SIGNATURE " %d\n", SCHEMA_VERSION));
    for (size_t i = 0; i < COUNT_OF(schema_settings); i++) {
        TRY(print_setting(file->settings, schema_settings[i], out, err));
    }
    TRY(file->is_whole_record ? buffer_printf(out, err, SCHEMA_WHOLE_RECORD " = true\n") : RECUT_OK);
    return print_members(&file->columns, 0, has_elements, out, err);
}
