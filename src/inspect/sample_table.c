/* The table that a sample makes, whose columns are the fields that are shown. */
#include "inspect/trial.h"

#include "inspect/field_tree.h"
#include "reader/cursor.h"
#include "table/observer.h"

/* More are searched only while a field has no example. */
enum { RECORDS_SEARCHED_FOR_EXAMPLES = 1000 };

typedef struct {
    inspection *result;
    const char *name;
    read_config reading;
    table_config config;
    observer observer;
    table_schema schema;
    field_tree tree;
} sample_table;

static recut_status observe_batch(sample_table *t, const batch *b, recut_error *err) {
    return observe_records(&t->observer, b, b->count, err);
}

static bool lacks_example(const inspection *result) {
    bool lacks = false;
    for (size_t i = 0; i < ARRAY_COUNT(result->fields); i++) {
        lacks |= result->fields.items[i].examples[0].data == NULL;
    }
    return lacks;
}

static recut_status take_examples(sample_table *t, const batch *b, recut_error *err) {
    t->tree.framing = &b->input->framing;
    for (size_t i = 0; i < b->count; i++) {
        const bool is_due = (b->start.number + i) % RECORDS_SEARCHED_FOR_EXAMPLES == 0;
        TRY(field_tree_take_examples(&t->tree, batch_record(b, i), err));
        TRY(is_due && !lacks_example(t->result) ? RECUT_END : RECUT_OK);
    }
    return RECUT_OK;
}

static recut_status read_sample(sample_table *t,
                                recut_status (*take)(sample_table *, const batch *, recut_error *),
                                recut_error *err) {
    stream *bytes = NULL;
    cursor *c = NULL;
    const batch *b = NULL;
    TRY(sample_open(&t->result->sample, &bytes, err));
    recut_status status = cursor_open(&t->reading, t->name, bytes, &c, err);
    while (status == RECUT_OK && (status = cursor_next(c, &b, err)) == RECUT_OK) {
        status = take(t, b, err);
    }
    cursor_close(c);
    return status == RECUT_END || status == END_OF_SAMPLE ? RECUT_OK : status;
}

static recut_status list_fields(sample_table *t, recut_error *err) {
    TRY(table_config_open(&t->reading.framing, &t->config, err));
    if (t->config.origin == COLUMNS_OF_TEXT) {
        return RECUT_OK;
    }
    recut_status status = read_sample(t, observe_batch, err);
    status = status == RECUT_OK ? schema_make(&t->config, &t->observer.tree.root, &t->schema, err) : status;
    if (status == RECUT_LIMIT || status == RECUT_USAGE) {
        const recut_error why = *err;
        return inspection_note(t->result, err, "It makes no table, so no fields are listed: %s.", why.text);
    }
    TRY(status);
    TRY(field_tree_build(&t->tree, &t->schema, err));
    return read_sample(t, take_examples, err);
}

recut_status inspection_take_fields(inspection *result, const char *name, recut_error *err) {
    sample_table t = {.result = result,
                      .name = name,
                      .observer.config = &t.config,
                      .tree = {.result = result, .framing = &t.reading.framing}};
    recut_status status = read_config_open(result->options, &name, 1, &t.reading, err);
    t.reading.takes_wide_text = true;
    read_config_drop_bad_records(&t.reading);
    status = status == RECUT_OK ? list_fields(&t, err) : status;
    field_tree_free(&t.tree);
    schema_free(&t.schema);
    observer_reset(&t.observer);
    table_config_close(&t.config);
    read_config_close(&t.reading);
    return status;
}
