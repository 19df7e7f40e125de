#include "table.h"

#include "base/escape.h"
#include "base/os.h"
#include "reader/bad_records.h"
#include "source/file.h"
#include "table/build.h"
#include "table/declared.h"
#include "table/observer.h"
#include "table/row_builder.h"

#include <stdlib.h>

/* The line that describes a bad record. */
typedef struct {
    uint64_t offset;
    size_t begin, end;
} held_reject;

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

    table_schema schema;
    ARRAY_OF(size_t) wanted; /* indexes of the table's columns */
    row_builder rows;
    findings misfits;
    ARRAY_OF(slice) buffers; /* of the wanted columns and those below them */
    ARRAY_OF(placement) placements;

    /* The reader reports a batch's bad records before its misfits are known. They wait here to be sorted. */
    ARRAY_OF(held_reject) held;
    buffer held_lines;
};

static recut_status hold_reject(void *context, const reject *bad, recut_error *err) {
    java_table *t = context;
    held_reject line = {.offset = bad->offset, .begin = t->held_lines.length};
    TRY(reject_describe(bad, &t->held_lines, err));
    line.end = t->held_lines.length;
    return ARRAY_APPEND(t->held, &line, err);
}

static int compare_offsets(const void *first, const void *second) {
    const held_reject *a = first, *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static recut_status release_rejects(java_table *t, recut_error *err) {
    if (ARRAY_COUNT(t->held) > 1) {
        qsort(t->held.items, ARRAY_COUNT(t->held), sizeof(held_reject), compare_offsets);
    }
    for (size_t i = 0; i < ARRAY_COUNT(t->held); i++) {
        held_reject line = t->held.items[i];
        TRY(buffer_append(&t->session->rejects, t->held_lines.data + line.begin, line.end - line.begin, err));
    }
    buffer_recycle(&t->held.bytes);
    buffer_recycle(&t->held_lines);
    return RECUT_OK;
}

static recut_status begin_evidence(java_table *t, recut_error *err) {
    t->session->config.rejects = (reject_handler){0}; /* the reading of the rows reports them */
    t->observer = (observer){.config = &t->config, .key_names = &t->key_names};
    return t->config.origin == COLUMNS_OF_KEYS ? table_field_names(&t->config, t->input, &t->key_names, err)
                                               : RECUT_OK;
}

static recut_status begin_rows(java_table *t, slice wanted, unsigned flags, recut_error *err) {
    if (wanted.length != type_child_count(&t->config.given)) {
        return FAIL(err, RECUT_USAGE, "the columns that are wanted do not match those of the schema");
    }
    if (t->session->config.rejects.take != NULL) {
        t->session->config.rejects = (reject_handler){hold_reject, t};
    }
    t->schema.is_whole_record = (flags & TABLE_IS_WHOLE_RECORD) != 0;
    t->schema.binding = (binding){.binds_header = (flags & TABLE_BINDS_HEADER) != 0,
                                  .trims_xml = (flags & TABLE_TRIMS_XML) != 0,
                                  .folds_case = (flags & TABLE_FOLDS_CASE) != 0};
    TRY(schema_declare(&t->config, wanted.data, &t->schema, &t->wanted.bytes, err));
    TRY(declared_check_header(&t->config, &t->schema, t->input, err));
    return row_builder_init(&t->rows, &t->config, &t->schema, err);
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
    TRY(table_config_open(&s->config.framing, &t->config, err));
    /* The planner has numbered the records that the form's validator leaves, so with rejects it stays. */
    if (!s->has_form || !s->config.framing.recovers) {
        s->config.validator = table_validator(&t->config);
    }
    return t->observes ? begin_evidence(t, err) : begin_rows(t, wanted, flags, err);
}

/* Fills the column up with the nulls that it lacks. */
static recut_status list_buffers(java_table *t, column *c, size_t length, recut_error *err) {
    TRY(column_fill(c, length, err));
    const slice own[] = {buffer_slice(&c->values), buffer_slice(&c->text), buffer_slice(&c->nulls)};
    TRY(buffer_append(&t->buffers.bytes, own, sizeof own, err));
    for (size_t i = 0; i < type_child_count(c->type); i++) {
        TRY(list_buffers(t, &c->children[i], c->kind == TYPE_LIST ? column_end_offset(c) : length, err));
    }
    return RECUT_OK;
}

static recut_status place_buffers(java_table *t, size_t *length, recut_error *err) {
    enum { ALIGNMENT = 8 };
    t->buffers.bytes.length = t->placements.bytes.length = 0;
    for (size_t i = 0; i < ARRAY_COUNT(t->wanted); i++) {
        TRY(list_buffers(t, &t->rows.table.children[t->wanted.items[i]], t->rows.rows, err));
    }
    *length = ARRAY_COUNT(t->buffers) * sizeof(placement);
    for (size_t i = 0; i < ARRAY_COUNT(t->buffers); i++) {
        placement place = {(uint32_t)*length, (uint32_t)t->buffers.items[i].length};
        TRY(ARRAY_APPEND(t->placements, &place, err));
        *length += (t->buffers.items[i].length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    return RECUT_OK;
}

static recut_status report_misfits(java_table *t, const batch *b, recut_error *err) {
    TRY(bad_records_set_aside(&t->session->config, b, &t->misfits, err));
    size_t count = findings_bads(&t->misfits);
    bad_stretch last = count > 0 ? findings_bad(&t->misfits, count - 1) : (bad_stretch){0};
    if (count > 0 && bad_is_fatal(&b->input->framing, &last)) {
        return bad_record_fail(b, &last, err);
    }
    findings_recycle(&t->misfits);
    return release_rejects(t, err);
}

recut_status java_table_add(java_table *t, const batch *b, size_t *next, size_t *rows, size_t *length,
                            recut_error *err) {
    *rows = *length = 0;
    if (t->observes) {
        *next = b->count;
        return observe_records(&t->observer, b, b->count, err);
    }
    row_builder *r = &t->rows;
    r->rows = r->values.bytes = 0;
    column_truncate(&r->table, 0);
    /* Or each column in turn could come to hold a whole batch. */
    if (column_capacity(&r->table) > 2 * ARROW_BATCH_BYTES) {
        column_shrink(&r->table);
    }
    TRY(row_builder_add(r, b, next, ARROW_BATCH_BYTES, &t->misfits, err));
    TRY(*next == b->count ? report_misfits(t, b, err) : RECUT_OK);
    *rows = r->rows;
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
    return evidence_encode(&t->observer.tree.root, out, err);
}

void java_table_finish(java_table *t) {
    if (t != NULL) {
        const input *in = t->input;
        hint_at_odd_widths(&in->framing, t->rows.short_rows, in->columns, name_of_path(in->name));
        if (t->rows.values.lost_escape) {
            options_hint(
                in->framing.options,
                "%s: an escape before a letter or digit was dropped, which Spark's reader would keep\n  if "
                "it stands for a control code, use --unescape; if it is text, leave out --escape",
                ESCAPED(name_of_path(in->name)));
        }
    }
}

void java_table_close(java_table *t) {
    if (t != NULL) {
        buffer_free(&t->held_lines);
        buffer_free(&t->held.bytes);
        buffer_free(&t->placements.bytes);
        buffer_free(&t->buffers.bytes);
        findings_free(&t->misfits);
        row_builder_free(&t->rows);
        buffer_free(&t->wanted.bytes);
        schema_free(&t->schema);
        observer_reset(&t->observer);
        name_list_free(&t->key_names);
        table_config_close(&t->config);
        free(t);
    }
}
