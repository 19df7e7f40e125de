#include "table/type.h"

#include <stdlib.h>

const kind_facts type_kinds[TYPE_KINDS] = {
    [TYPE_STRING] = {"string", "u", 4},
    [TYPE_SOURCE] = {"source", "u", 4},
    [TYPE_JSON] = {"json", "u", 4},
    [TYPE_BINARY] = {"binary", "z", 4},
    [TYPE_BOOL] = {"bool", "b", 1},
    [TYPE_INT8] = {"int8", "c", 1},
    [TYPE_INT16] = {"int16", "s", 2},
    [TYPE_INT32] = {"int32", "i", 4},
    [TYPE_INT64] = {"int64", "l", 8},
    [TYPE_FLOAT32] = {"float32", "f", 4},
    [TYPE_FLOAT64] = {"float64", "g", 8},
    [TYPE_DECIMAL] = {"decimal", "d:", 16},
    [TYPE_DATE] = {"date32", "tdD", 4},
    [TYPE_TIMESTAMP] = {"timestamp[us]", "tsu:", 8},
    [TYPE_TIMESTAMP_UTC] = {"timestamp[us,UTC]", "tsu:UTC", 8},
    [TYPE_TIMESTAMP_NS] = {"timestamp[ns]", "tsn:", 8},
    [TYPE_TIMESTAMP_NS_UTC] = {"timestamp[ns,UTC]", "tsn:UTC", 8},
    [TYPE_TIME] = {"time[us]", "ttu", 8},
    [TYPE_LIST] = {"list", "+l", 4},
    [TYPE_MAP] = {"map", "+m", 4},
    [TYPE_STRUCT] = {"struct", "+s", 0},
};

const char *const column_spelling_names[COLUMN_SPELLINGS] = {"", "thousands-comma", "decimal-comma",
                                                             "day-first", "month-first"};

recut_status type_add_child(data_type *type, slice name, data_type **child, recut_error *err) {
    TRY(ARRAY_RESERVE(type->children, 1, err));
    TRY(name_list_add(&type->names, name, err));
    type->children.bytes.length += sizeof(data_type);
    *child = &type->children.items[type_child_count(type) - 1];
    **child = (data_type){0};
    return RECUT_OK;
}

recut_status type_make_map(data_type *map, data_type **value, recut_error *err) {
    data_type *entry = NULL;
    map->kind = TYPE_MAP;
    TRY(type_add_child(map, slice_of("entries"), &entry, err));
    entry->kind = TYPE_STRUCT;
    TRY(type_add_child(entry, slice_of("key"), value, err));
    return type_add_child(entry, slice_of("value"), value, err);
}

bool type_lacks_spelling(const data_type *type) {
    bool lacks = (kind_is_number(type->kind) || kind_has_date(type->kind)) && type_is_plainly_spelled(type);
    for (size_t i = 0; !lacks && i < type_child_count(type); i++) {
        lacks = type_lacks_spelling(&type->children.items[i]);
    }
    return lacks;
}

bool type_equal(const data_type *a, const data_type *b) {
    bool same = a->kind == b->kind && a->spelling == b->spelling && a->precision == b->precision &&
                a->scale == b->scale && a->is_inferred == b->is_inferred && a->is_closed == b->is_closed &&
                type_child_count(a) == type_child_count(b);
    for (size_t i = 0; same && i < type_child_count(a); i++) {
        same = slice_equal(name_at(&a->names, i), name_at(&b->names, i)) &&
               type_equal(&a->children.items[i], &b->children.items[i]);
    }
    return same;
}

recut_status type_copy(const data_type *type, data_type *copy, recut_error *err) {
    *copy = (data_type){.kind = type->kind,
                        .spelling = type->spelling,
                        .precision = type->precision,
                        .scale = type->scale,
                        .is_inferred = type->is_inferred,
                        .is_closed = type->is_closed,
                        .is_unseen = type->is_unseen};
    for (size_t i = 0; i < type_child_count(type); i++) {
        data_type *child = NULL;
        TRY(type_add_child(copy, name_at(&type->names, i), &child, err));
        TRY(type_copy(&type->children.items[i], child, err));
    }
    return RECUT_OK;
}

void type_free(data_type *type) {
    for (size_t i = 0; i < type_child_count(type); i++) {
        type_free(&type->children.items[i]);
    }
    buffer_free(&type->children.bytes);
    name_list_free(&type->names);
    free(type->sample);
    *type = (data_type){0};
}
