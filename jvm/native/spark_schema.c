/* The driver's part of inference: it merges the tasks' evidence, and writes the schema in Spark's JSON. */
#include "spark/shape.h"
#include "table.h"

#include "base/json_text.h"
#include "options/spelling.h"
#include "options/warn.h"
#include "table/schema.h"

/* recut.spark.Columns maps them back. Spark has no type for nanoseconds or for a time of day. */
static const char *const spark_names[TYPE_LIST] = {[TYPE_STRING] = "string",
                                                   [TYPE_SOURCE] = "string",
                                                   [TYPE_JSON] = "string",
                                                   [TYPE_BINARY] = "binary",
                                                   [TYPE_BOOL] = "boolean",
                                                   [TYPE_INT8] = "byte",
                                                   [TYPE_INT16] = "short",
                                                   [TYPE_INT32] = "integer",
                                                   [TYPE_INT64] = "long",
                                                   [TYPE_FLOAT32] = "float",
                                                   [TYPE_FLOAT64] = "double",
                                                   [TYPE_DECIMAL] = "decimal",
                                                   [TYPE_DATE] = "date",
                                                   [TYPE_TIMESTAMP] = "timestamp_ntz",
                                                   [TYPE_TIMESTAMP_UTC] = "timestamp",
                                                   [TYPE_TIMESTAMP_NS] = "string",
                                                   [TYPE_TIMESTAMP_NS_UTC] = "string",
                                                   [TYPE_TIME] = "string"};

static const data_type *innermost_item(const data_type *type) {
    return type->kind == TYPE_LIST  ? innermost_item(type->children.items)
           : type->kind == TYPE_MAP ? innermost_item(type_of_map_values(type))
                                    : type;
}

static recut_status write_type(const data_type *type, size_t whole_record, bool infers_ntz, buffer *out,
                               recut_error *err);

/* What Spark's types cannot say goes in the metadata, which a catalog keeps too. */
static recut_status write_field(slice name, const data_type *type, bool is_whole_record, bool infers_ntz,
                                buffer *out, recut_error *err) {
    TRY(buffer_printf(out, err, "{\"name\":"));
    TRY(json_append_string(out, name, err));
    const data_type *item = innermost_item(type);
    TRY(buffer_printf(out, err, ",\"nullable\":true,\"metadata\":{"));
    const size_t begin = out->length;
    if (kind_is_source(item->kind)) {
        TRY(buffer_printf(out, err, "\"recut.source\":true"));
    } else if (item->spelling != SPELLED_AS_OPTIONS_SAY && strcmp(spark_names[item->kind], "string") != 0) {
        TRY(buffer_printf(out, err, "\"recut.spelling\":\"%s\"", column_spelling_names[item->spelling]));
    }
    TRY(is_whole_record ? buffer_printf(out, err, "%s\"recut.record\":true", out->length > begin ? "," : "")
                        : RECUT_OK);
    TRY(buffer_printf(out, err, "},\"type\":"));
    TRY(write_type(type, NAME_ABSENT, infers_ntz, out, err));
    return buffer_printf(out, err, "}");
}

/* WHOLE_RECORD is the index of the member that is the record itself, or NAME_ABSENT. */
static recut_status write_type(const data_type *type, size_t whole_record, bool infers_ntz, buffer *out,
                               recut_error *err) {
    if (type->kind == TYPE_DECIMAL) {
        return buffer_printf(out, err, "\"decimal(%d,%d)\"", type->precision, type->scale);
    }
    if (type->kind < TYPE_LIST) {
        const type_kind kind = type->kind == TYPE_TIMESTAMP && !infers_ntz ? TYPE_TIMESTAMP_UTC : type->kind;
        return buffer_printf(out, err, "\"%s\"", spark_names[kind]);
    }
    if (type->kind == TYPE_MAP) {
        TRY(buffer_printf(
            out, err, "{\"type\":\"map\",\"keyType\":\"string\",\"valueContainsNull\":true,\"valueType\":"));
        TRY(write_type(type_of_map_values(type), NAME_ABSENT, infers_ntz, out, err));
        return buffer_printf(out, err, "}");
    }
    if (type->kind == TYPE_LIST) {
        TRY(buffer_printf(out, err, "{\"type\":\"array\",\"containsNull\":true,\"elementType\":"));
        TRY(write_type(type->children.items, NAME_ABSENT, infers_ntz, out, err));
        return buffer_printf(out, err, "}");
    }
    TRY(buffer_printf(out, err, "{\"type\":\"struct\",\"fields\":["));
    for (size_t i = 0; i < type_child_count(type); i++) {
        TRY(buffer_append(out, ",", i > 0, err));
        TRY(write_field(name_at(&type->names, i), &type->children.items[i], i == whole_record, infers_ntz,
                        out, err));
    }
    return buffer_printf(out, err, "]}");
}

/* Only one of the trees has any, since all the files of a table are read by the same rules. */
typedef struct {
    uint8_t rules; /* 0 until there is some */
    evidence_tree own;
    shape_tree sparks;
} any_evidence;

static void any_evidence_free(any_evidence *e) {
    evidence_tree_free(&e->own);
    shape_free(&e->sparks.root);
}

static recut_status merge_encoded(any_evidence *e, slice encoded, recut_error *err) {
    if (e->rules != 0 && e->rules != encoded.data[0]) {
        return FAIL(err, RECUT_USAGE, "the files are of different formats; load each kind apart");
    }
    e->rules = encoded.data[0];
    return e->rules == EVIDENCE_OF_SPARK ? shape_merge_encoded(&e->sparks, slice_from(encoded, 1), err)
                                         : evidence_merge_encoded(&e->own, slice_from(encoded, 1), err);
}

static recut_status encode(const any_evidence *e, buffer *out, recut_error *err) {
    if (e->rules == 0) {
        return RECUT_OK;
    }
    TRY(buffer_append(out, &e->rules, 1, err));
    return e->rules == EVIDENCE_OF_SPARK ? shape_encode(&e->sparks.root, out, err)
                                         : evidence_encode(&e->own.root, out, err);
}

static recut_status merge_part(JNIEnv *env, jbyteArray part, any_evidence *tree, recut_error *err) {
    buffer encoded = {0};
    recut_status status = bridge_take(env, part, &encoded, err);
    if (status == RECUT_OK && encoded.length > 0) {
        status = merge_encoded(tree, buffer_slice(&encoded), err);
    }
    buffer_free(&encoded);
    return status;
}

static jbyteArray give(JNIEnv *env, recut_status status, const recut_error *err, buffer *out) {
    jbyteArray given = bridge_settle(env, status, err, NULL) ? bridge_give(env, buffer_slice(out)) : NULL;
    buffer_free(out);
    return given;
}

static jbyteArray merge_evidence(JNIEnv *env, jclass owner, jobjectArray parts) {
    (void)owner;
    recut_error err;
    any_evidence tree = {0};
    recut_status status = RECUT_OK;
    for (jsize i = 0; status == RECUT_OK && i < (*env)->GetArrayLength(env, parts); i++) {
        jbyteArray part = (*env)->GetObjectArrayElement(env, parts, i);
        status = merge_part(env, part, &tree, &err);
        (*env)->DeleteLocalRef(env, part);
    }
    buffer out = {0};
    status = status == RECUT_OK ? encode(&tree, &out, &err) : status;
    any_evidence_free(&tree);
    return give(env, status, &err, &out);
}

/* No task sees all the records, so none can tell that a key finds nothing. A header's names are checked. */
static void hint_at_empty_keys(const table_config *config, const evidence *root) {
    bool is_unchecked = config->origin == COLUMNS_OF_KEYS && !config->framing->expects_header;
    for (size_t i = 0; is_unchecked && i < root->names.count; i++) {
        if (root->members.items[i].seen == 0) {
            WARN(config->framing->options, FIELD_ALWAYS_NULL, NULL,
                 ESCAPED((const char *)name_at(&root->names, i).data));
        }
    }
}

static recut_status write_schema(const session *s, evidence *root, buffer *out, recut_error *err) {
    table_config config;
    table_schema schema = {0};
    recut_status status = table_config_open(&s->config.framing, &config, err);
    status = status == RECUT_OK ? schema_make(&config, root, &schema, err) : status;
    if (status == RECUT_OK) {
        schema_give_hints(&config, root, s->options);
        hint_at_empty_keys(&config, root);
        bool is_whole_tree = schema.is_whole_record && config.origin == COLUMNS_OF_MEMBERS;
        status = write_type(&schema.columns, is_whole_tree ? config.form.with_count : NAME_ABSENT,
                            s->spark.infers_ntz, out, err);
    }
    schema_free(&schema);
    table_config_close(&config);
    return status;
}

static jbyteArray spark_schema(JNIEnv *env, jclass owner, jbyteArray settings, jbyteArray name,
                               jbyteArray merged) {
    (void)owner;
    recut_error err;
    session s = {0};
    any_evidence tree = {0};
    buffer out = {0};
    recut_status status = session_open(env, settings, name, &s, &err);
    status = status == RECUT_OK ? merge_part(env, merged, &tree, &err) : status;
    if (status == RECUT_OK) {
        status = s.spark.format != SPARK_NONE ? shape_write_schema(&s.spark, &tree.sparks.root, &out, &err)
                                              : write_schema(&s, &tree.own.root, &out, &err);
    }
    publish_failure(s.options, status, &err, &err);
    any_evidence_free(&tree);
    session_close(&s);
    return give(env, status, &err, &out);
}

static jbyteArray framing_of(JNIEnv *env, jclass owner, jbyteArray name) {
    (void)owner;
    recut_error err;
    buffer path = {0};
    jbyteArray given = bridge_settle(env, bridge_take(env, name, &path, &err), &err, NULL)
                           ? bridge_give(env, slice_of(framing_type_of_name(option_string(&path))->name))
                           : NULL;
    buffer_free(&path);
    return given;
}

const native_method spark_schema_methods[] = {NATIVE_METHOD("framingOf", "([B)[B", framing_of),
                                              NATIVE_METHOD("mergeEvidence", "([[B)[B", merge_evidence),
                                              NATIVE_METHOD("sparkSchema", "([B[B[B)[B", spark_schema),
                                              {0}};
