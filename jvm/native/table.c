#include "table.h"

#include "spark/inference.h"
#include "spark/rows.h"

#include "base/os.h"
#include "table/declared.h"
#include "table/observer.h"
#include "table/scan.h"

#include <stdlib.h>

/* Where a buffer lies in Java's array. */
typedef struct {
    uint32_t begin, length;
} placement;

struct java_table {
    session *session;
    const input *input;
    table_config config;
    bool observes;
    name_list key_names;
    observer observer;

    bool follows_spark;
    spark_records spark_records;
    spark_inference spark_inference;
    spark_rows spark_rows;

    table_schema schema;
    column_list wanted;
    table_scan scan;
    batch_progress at;
    ARRAY_OF(slice) buffers; /* of the wanted columns and those below them */
    ARRAY_OF(placement) placements;
};

static recut_status begin_evidence(java_table *t, recut_error *err) {
    t->session->config.rejects = (reject_handler){0}; /* the reading of the rows reports them */
    if (t->follows_spark) {
        spark_records_open(&t->spark_records, &t->session->spark, &t->session->config, t->input);
        t->spark_inference.records = &t->spark_records;
        return RECUT_OK;
    }
    t->observer = (observer){.config = &t->config, .key_names = &t->key_names};
    return t->config.origin == COLUMNS_OF_KEYS ? table_field_names(&t->config, t->input, &t->key_names, err)
                                               : RECUT_OK;
}

/* Under it, sound records give what Spark's own readers give. */
static table_policy policy_of_spark(const table_config *config, unsigned flags) {
    bool has_rows = config->origin != COLUMNS_OF_MEMBERS && framing_has_columns(config->framing);
    return (table_policy){.binding = (flags & TABLE_BINDS_HEADER) != 0 ? BIND_BY_HEADER : BIND_BY_POSITION,
                          .skips_unknown_members = true,
                          .empty_text_is_null = has_rows,
                          .refuses_blank_strings = true,
                          .marks_local_times = true,
                          .rounds_floats = true,
                          .has_xml_aliases = true,
                          .keeps_markup = true,
                          .trims_xml = (flags & TABLE_TRIMS_XML) != 0,
                          .folds_case = (flags & TABLE_FOLDS_CASE) != 0,
                          .advises_on_schema = true};
}

static recut_status begin_rows(java_table *t, slice mask, unsigned flags, recut_error *err) {
    if (mask.length != type_child_count(&t->config.given)) {
        return FAIL(err, RECUT_USAGE, "the columns that are wanted do not match those of the schema");
    }
    t->schema.is_whole_record = (flags & TABLE_IS_WHOLE_RECORD) != 0;
    t->schema.policy = policy_of_spark(&t->config, flags);
    session *s = t->session;
    t->schema.policy.ignores_header = s->spark.ignores_header;
    if (t->follows_spark) {
        spark_rows_shape(&t->spark_rows, &s->spark, &t->schema.policy);
    }
    TRY(schema_declare(&t->config, mask.data, &t->schema, &t->wanted, err));
    TRY(table_scan_open(&t->scan, &s->config, &(table_plan){&t->config, &t->schema, &t->wanted}, err));
    if (!t->follows_spark) {
        return declared_check_header(&t->config, &t->schema, t->input, err);
    }
    spark_records_open(&t->spark_records, &s->spark, &s->config, t->input);
    return spark_rows_open(&t->spark_rows, &t->spark_records, &t->scan.rows, t->input, err);
}

recut_status java_table_open(session *s, const input *in, slice wanted, unsigned flags, java_table **opened,
                             recut_error *err) {
    java_table *t = *opened = os_calloc(1, sizeof *t);
    if (t == NULL) {
        return FAIL_MEMORY(err);
    }
    t->session = s;
    t->input = in;
    t->observes = (flags & TABLE_OBSERVES) != 0;
    t->follows_spark = s->spark.format != SPARK_NONE;
    TRY(table_config_open(&s->config.framing, &t->config, err));
    /* The planner has numbered the records that the form's validator leaves, so with rejects it stays. */
    if (!s->has_form || !s->config.framing.recovers) {
        s->config.validator = table_validator(&t->config);
    }
    if (t->follows_spark) {
        s->config.validator.counts_widths = false;
        s->config.validator.judges_widths = true;
    }
    return t->observes ? begin_evidence(t, err) : begin_rows(t, wanted, flags, err);
}

/* Fills the column up with the nulls that it lacks. */
static recut_status list_buffers(java_table *t, column *c, size_t length, recut_error *err) {
    TRY(column_fill(c, length, err));
    const slice own[] = {buffer_slice(&c->values), buffer_slice(&c->text), buffer_slice(&c->nulls)};
    TRY(buffer_append(&t->buffers.bytes, own, sizeof own, err));
    for (size_t i = 0; i < type_child_count(c->type); i++) {
        TRY(list_buffers(t, &c->children[i], column_child_length(c, length), err));
    }
    return RECUT_OK;
}

static recut_status place_buffers(java_table *t, size_t *length, recut_error *err) {
    enum { ALIGNMENT = 8 };
    t->buffers.bytes.length = t->placements.bytes.length = 0;
    for (size_t i = 0; i < ARRAY_COUNT(t->wanted); i++) {
        TRY(list_buffers(t, &t->scan.rows.table.children[t->wanted.items[i]], t->scan.rows.rows, err));
    }
    *length = ARRAY_COUNT(t->buffers) * sizeof(placement);
    for (size_t i = 0; i < ARRAY_COUNT(t->buffers); i++) {
        placement place = {(uint32_t)*length, (uint32_t)t->buffers.items[i].length};
        TRY(ARRAY_APPEND(t->placements, &place, err));
        *length += (t->buffers.items[i].length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    return RECUT_OK;
}

recut_status java_table_add(java_table *t, const batch *b, size_t *next, size_t *rows, size_t *length,
                            recut_error *err) {
    *rows = *length = 0;
    if (t->observes) {
        *next = b->count;
        if (!t->follows_spark) {
            return observe_records(&t->observer, b, b->count, err);
        }
        TRY(spark_infer(&t->spark_inference, b, err));
        *rows = spark_inference_is_done(&t->spark_inference);
        return RECUT_OK;
    }
    row_builder_clear(&t->scan.rows, 2 * TABLE_BATCH_BYTES);
    TRY(t->follows_spark ? spark_rows_add(&t->spark_rows, b, &t->at, TABLE_BATCH_BYTES, err)
                         : table_scan_add(&t->scan, b, &t->at, err));
    *next = t->at.next;
    TRY(*next == b->count ? table_scan_end_batch(&t->scan, b, &t->at, err) : RECUT_OK);
    *rows = t->scan.rows.rows;
    return place_buffers(t, length, err);
}

static void copy_bytes(JNIEnv *env, jbyteArray to, size_t at, slice bytes) {
    if (bytes.length > 0) {
        (*env)->SetByteArrayRegion(env, to, (jsize)at, (jsize)bytes.length, (const jbyte *)bytes.data);
    }
}

void java_table_copy(const java_table *t, JNIEnv *env, jbyteArray to) {
    copy_bytes(env, to, 0, buffer_slice(&t->placements.bytes));
    for (size_t i = 0; i < ARRAY_COUNT(t->buffers); i++) {
        copy_bytes(env, to, t->placements.items[i].begin, t->buffers.items[i]);
    }
}

recut_status java_table_evidence(const java_table *t, buffer *out, recut_error *err) {
    TRY(buffer_append(out, &(uint8_t){t->follows_spark ? EVIDENCE_OF_SPARK : EVIDENCE_OF_RECUT}, 1, err));
    return t->follows_spark ? shape_encode(&t->spark_inference.tree.root, out, err)
                            : evidence_encode(&t->observer.tree.root, out, err);
}

void java_table_finish(java_table *t) {
    if (t != NULL) {
        table_scan_end_file(&t->scan, t->input);
    }
}

void java_table_close(java_table *t) {
    if (t != NULL) {
        buffer_free(&t->placements.bytes);
        buffer_free(&t->buffers.bytes);
        findings_free(&t->at.misfits);
        table_scan_close(&t->scan);
        buffer_free(&t->wanted.bytes);
        schema_free(&t->schema);
        spark_records_close(&t->spark_records);
        shape_free(&t->spark_inference.tree.root);
        observer_reset(&t->observer);
        name_list_free(&t->key_names);
        table_config_close(&t->config);
        free(t);
    }
}
