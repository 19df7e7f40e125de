/* The types are those of LogicalTypes.md in Parquet's specification, each with its converted type for older
 * readers. */
#include "parquet/leaf.h"

/* From parquet.thrift: the fields of SchemaElement and of the union LogicalType, and three enums. */
enum {
    ELEMENT_TYPE = 1,
    ELEMENT_TYPE_LENGTH,
    ELEMENT_REPETITION,
    ELEMENT_NAME,
    ELEMENT_CHILDREN,
    ELEMENT_CONVERTED_TYPE,
    ELEMENT_SCALE,
    ELEMENT_PRECISION,
    ELEMENT_LOGICAL_TYPE = 10
};
typedef enum {
    LOGICAL_NONE,
    LOGICAL_STRING,
    LOGICAL_MAP,
    LOGICAL_LIST,
    LOGICAL_DECIMAL = 5,
    LOGICAL_DATE,
    LOGICAL_TIME,
    LOGICAL_TIMESTAMP,
    LOGICAL_INTEGER = 10
} logical_type;
typedef enum {
    CONVERTED_NONE = -1,
    CONVERTED_UTF8,
    CONVERTED_MAP,
    CONVERTED_LIST = 3,
    CONVERTED_DECIMAL = 5,
    CONVERTED_DATE,
    CONVERTED_TIME_MICROS = 8,
    CONVERTED_TIMESTAMP_MICROS = 10,
    CONVERTED_INT_8 = 15,
    CONVERTED_INT_16
} converted_type;
typedef enum { REPETITION_REQUIRED, REPETITION_OPTIONAL, REPETITION_REPEATED } repetition;
typedef enum { UNIT_NONE, UNIT_MICROS = 2, UNIT_NANOS } time_unit;

typedef struct {
    physical_type physical;
    logical_type logical;
    converted_type converted;
    time_unit unit;
    bool is_utc;
} stored_type;

static stored_type stored_type_of(const data_type *type) {
    enum { INT32_DIGITS = 9, INT64_DIGITS = 18 };
    stored_type s = {PHYSICAL_INT64, LOGICAL_NONE, CONVERTED_NONE, UNIT_NONE, false};
    switch (type->kind) {
    case TYPE_STRUCT:
        if (type_child_count(type) > 0) {
            break;
        }
        /* fallthrough */
    case TYPE_STRING:
    case TYPE_SOURCE:
    case TYPE_JSON: /* Polars reads the type JSON as bytes, and ClickHouse takes only objects in it */
        return (stored_type){PHYSICAL_BYTE_ARRAY, LOGICAL_STRING, .converted = CONVERTED_UTF8};
    case TYPE_BINARY:
        return (stored_type){PHYSICAL_BYTE_ARRAY, .converted = CONVERTED_NONE};
    case TYPE_BOOL:
        return (stored_type){PHYSICAL_BOOLEAN, .converted = CONVERTED_NONE};
    case TYPE_INT8:
        return (stored_type){PHYSICAL_INT32, LOGICAL_INTEGER, .converted = CONVERTED_INT_8};
    case TYPE_INT16:
        return (stored_type){PHYSICAL_INT32, LOGICAL_INTEGER, .converted = CONVERTED_INT_16};
    case TYPE_INT32:
        return (stored_type){PHYSICAL_INT32, .converted = CONVERTED_NONE};
    case TYPE_FLOAT32:
        return (stored_type){PHYSICAL_FLOAT, .converted = CONVERTED_NONE};
    case TYPE_FLOAT64:
        return (stored_type){PHYSICAL_DOUBLE, .converted = CONVERTED_NONE};
    case TYPE_DECIMAL:
        return (stored_type){type->precision <= INT32_DIGITS   ? PHYSICAL_INT32
                             : type->precision <= INT64_DIGITS ? PHYSICAL_INT64
                                                               : PHYSICAL_FIXED_LEN_BYTE_ARRAY,
                             LOGICAL_DECIMAL, .converted = CONVERTED_DECIMAL};
    case TYPE_DATE:
        return (stored_type){PHYSICAL_INT32, LOGICAL_DATE, .converted = CONVERTED_DATE};
    case TYPE_TIMESTAMP:
    case TYPE_TIMESTAMP_UTC:
        return (stored_type){PHYSICAL_INT64, LOGICAL_TIMESTAMP, CONVERTED_TIMESTAMP_MICROS, UNIT_MICROS,
                             type->kind == TYPE_TIMESTAMP_UTC};
    case TYPE_TIMESTAMP_NS:
    case TYPE_TIMESTAMP_NS_UTC:
        return (stored_type){PHYSICAL_INT64, LOGICAL_TIMESTAMP, CONVERTED_NONE, UNIT_NANOS,
                             type->kind == TYPE_TIMESTAMP_NS_UTC};
    case TYPE_TIME:
        return (stored_type){PHYSICAL_INT64, LOGICAL_TIME, CONVERTED_TIME_MICROS, UNIT_MICROS, false};
    case TYPE_LIST:
        return (stored_type){.logical = LOGICAL_LIST, .converted = CONVERTED_LIST};
    case TYPE_MAP:
        return (stored_type){.logical = LOGICAL_MAP, .converted = CONVERTED_MAP};
    case TYPE_INT64:
    case TYPE_KINDS:
        break;
    }
    return s;
}

static const size_t physical_widths[] = {[PHYSICAL_BOOLEAN] = 1,
                                         [PHYSICAL_INT32] = 4,
                                         [PHYSICAL_INT64] = 8,
                                         [PHYSICAL_FLOAT] = 4,
                                         [PHYSICAL_DOUBLE] = 8,
                                         [PHYSICAL_BYTE_ARRAY] = 0,
                                         [PHYSICAL_FIXED_LEN_BYTE_ARRAY] = 16};

recut_status parquet_schema_add_leaf(parquet_schema *schema, parquet_leaf leaf, const column_path *path,
                                     recut_error *err) {
    leaf.path = (column_path){0};
    TRY(ARRAY_APPEND(schema->leaves, &leaf, err));
    return buffer_append(&schema->leaves.items[ARRAY_COUNT(schema->leaves) - 1].path.bytes, path->bytes.data,
                         path->bytes.length, err);
}

/* HERE has the path and the levels of PARENT, and is left so. */
static recut_status add_leaves(parquet_schema *schema, const data_type *grandparent, const data_type *parent,
                               size_t child, parquet_leaf *here, recut_error *err) {
    const data_type *type = &parent->children.items[child];
    const uint8_t repetitions = kind_has_items(parent->kind);
    const uint8_t definitions = (uint8_t)(repetitions + !child_is_required(grandparent, parent, child));
    TRY(ARRAY_APPEND(here->path, &(uint32_t){(uint32_t)child}, err));
    here->most_definition += definitions;
    here->most_repetition += repetitions;
    schema->elements += type->kind == TYPE_LIST ? 2 : 1;
    for (size_t i = 0; i < type_child_count(type); i++) {
        TRY(add_leaves(schema, parent, type, i, here, err));
    }
    if (type_child_count(type) == 0) {
        physical_type physical = stored_type_of(type).physical;
        parquet_leaf leaf = {type, physical, physical_widths[physical],
                             .most_definition = here->most_definition,
                             .most_repetition = here->most_repetition};
        TRY(parquet_schema_add_leaf(schema, leaf, &here->path, err));
    }
    here->most_definition -= definitions;
    here->most_repetition -= repetitions;
    here->path.bytes.length -= sizeof(uint32_t);
    return RECUT_OK;
}

recut_status parquet_schema_make(const data_type *table, const column_list *wanted, parquet_schema *schema,
                                 recut_error *err) {
    *schema = (parquet_schema){table, wanted, .elements = 1};
    parquet_leaf here = {0};
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < ARRAY_COUNT(*wanted); i++) {
        status = add_leaves(schema, NULL, table, wanted->items[i], &here, err);
    }
    buffer_free(&here.path.bytes);
    return status;
}

void parquet_schema_free(parquet_schema *schema) {
    for (size_t i = 0; i < ARRAY_COUNT(schema->leaves); i++) {
        buffer_free(&schema->leaves.items[i].path.bytes);
    }
    buffer_free(&schema->leaves.bytes);
}

/* A list's item stands in a repeated group. The entries of a map are such a group themselves. */
#define LIST_GROUP_NAME "list"

static slice name_of_child(const data_type *parent, size_t child) {
    return parent->kind == TYPE_LIST  ? slice_of("element")
           : parent->kind == TYPE_MAP ? slice_of("key_value")
                                      : name_at(&parent->names, child);
}

static void write_logical_type(const data_type *type, stored_type stored, thrift_writer *t) {
    thrift_begin(t, ELEMENT_LOGICAL_TYPE);
    thrift_begin(t, (uint8_t)stored.logical);
    if (stored.logical == LOGICAL_DECIMAL) {
        thrift_i32(t, 1, type->scale);
        thrift_i32(t, 2, type->precision);
    } else if (stored.logical == LOGICAL_INTEGER) {
        thrift_i8(t, 1, (uint8_t)(8 * type_kinds[type->kind].width));
        thrift_bool(t, 2, true); /* signed */
    } else if (stored.unit != UNIT_NONE) {
        thrift_bool(t, 1, stored.is_utc);
        thrift_begin(t, 2);
        thrift_empty_struct(t, (uint8_t)stored.unit);
        thrift_end(t);
    }
    thrift_end(t);
    thrift_end(t);
}

static void write_element(const data_type *type, slice name, repetition how, thrift_writer *t) {
    const stored_type stored = stored_type_of(type);
    const size_t children = type_child_count(type);
    thrift_begin(t, THRIFT_NO_FIELD);
    if (children == 0) {
        thrift_i32(t, ELEMENT_TYPE, (int32_t)stored.physical);
    }
    if (stored.physical == PHYSICAL_FIXED_LEN_BYTE_ARRAY) {
        thrift_i32(t, ELEMENT_TYPE_LENGTH, (int32_t)physical_widths[stored.physical]);
    }
    thrift_i32(t, ELEMENT_REPETITION, (int32_t)how);
    thrift_binary(t, ELEMENT_NAME, name);
    if (children > 0) {
        thrift_i32(t, ELEMENT_CHILDREN, (int32_t)children);
    }
    if (stored.converted != CONVERTED_NONE) {
        thrift_i32(t, ELEMENT_CONVERTED_TYPE, stored.converted);
    }
    if (type->kind == TYPE_DECIMAL) {
        thrift_i32(t, ELEMENT_SCALE, type->scale);
        thrift_i32(t, ELEMENT_PRECISION, type->precision);
    }
    if (stored.logical != LOGICAL_NONE) {
        write_logical_type(type, stored, t);
    }
    thrift_end(t);
}

static void write_child(const data_type *grandparent, const data_type *parent, size_t child,
                        thrift_writer *t) {
    const data_type *type = &parent->children.items[child];
    if (parent->kind == TYPE_LIST) {
        thrift_begin(t, THRIFT_NO_FIELD);
        thrift_i32(t, ELEMENT_REPETITION, REPETITION_REPEATED);
        thrift_binary(t, ELEMENT_NAME, slice_of(LIST_GROUP_NAME));
        thrift_i32(t, ELEMENT_CHILDREN, 1);
        thrift_end(t);
    }
    write_element(type, name_of_child(parent, child),
                  parent->kind == TYPE_MAP                        ? REPETITION_REPEATED
                  : child_is_required(grandparent, parent, child) ? REPETITION_REQUIRED
                                                                  : REPETITION_OPTIONAL,
                  t);
    for (size_t i = 0; i < type_child_count(type); i++) {
        write_child(parent, type, i, t);
    }
}

void parquet_schema_write(const parquet_schema *schema, thrift_writer *t, uint8_t field_id) {
    thrift_list(t, field_id, THRIFT_STRUCT, schema->elements);
    thrift_begin(t, THRIFT_NO_FIELD);
    thrift_binary(t, ELEMENT_NAME, slice_of("schema"));
    thrift_i32(t, ELEMENT_CHILDREN, (int32_t)ARRAY_COUNT(*schema->wanted));
    thrift_end(t);
    for (size_t i = 0; i < ARRAY_COUNT(*schema->wanted); i++) {
        write_child(NULL, schema->table, schema->wanted->items[i], t);
    }
}

void parquet_path_write(const parquet_schema *schema, const parquet_leaf *leaf, thrift_writer *t,
                        uint8_t field_id) {
    size_t names = 0;
    const data_type *type = schema->table;
    for (size_t i = 0; i < ARRAY_COUNT(leaf->path); type = &type->children.items[leaf->path.items[i++]]) {
        names += type->kind == TYPE_LIST ? 2 : 1;
    }
    thrift_list(t, field_id, THRIFT_BINARY, names);
    type = schema->table;
    for (size_t i = 0; i < ARRAY_COUNT(leaf->path); type = &type->children.items[leaf->path.items[i++]]) {
        if (type->kind == TYPE_LIST) {
            thrift_binary(t, THRIFT_NO_FIELD, slice_of(LIST_GROUP_NAME));
        }
        thrift_binary(t, THRIFT_NO_FIELD, name_of_child(type, leaf->path.items[i]));
    }
}
