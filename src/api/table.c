/* The public table: inference when it is opened, and for each stream a reading on a thread of its own. */
#include <recut/table.h>

#include "api/table_passes.h"
#include "base/escape.h"
#include "base/os.h"
#include "options/spelling.h"
#include "reader/puller.h"
#include "table/arrow_batches.h"
#include "table/pinned.h"

#include <errno.h>
#include <stdlib.h>

static recut_status keep_batch(void *context, struct ArrowArray *rows, recut_error *err) {
    batch_list *batches = context;
    TRY(ARRAY_APPEND(*batches, rows, err));
    rows->release = NULL;
    return RECUT_OK;
}

static void drop_batches(void *context) {
    batch_list *batches = context;
    for (size_t i = 0; i < ARRAY_COUNT(*batches); i++) {
        arrow_array_release(&batches->items[i]);
    }
    buffer_free(&batches->bytes);
}

static recut_status open_table(const recut_options *options, recut_source *source, table_opening how,
                               recut_table **table, bool *is_built, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    how.scopes = SCOPES_OF_TABLES;
    return publish_failure(options, table_open(options, source, how, table, is_built, err), err, error);
}

recut_status recut_table_open(const recut_options *options, recut_source *source, recut_table **table,
                              recut_error *error) {
    return open_table(options, source, (table_opening){.samples_pipes = true}, table, &(bool){false}, error);
}

recut_status recut_table_open_spooled(const recut_options *options, recut_source *source, recut_table **table,
                                      recut_error *error) {
    return open_table(options, source, (table_opening){.samples_pipes = false}, table, &(bool){false}, error);
}

recut_status recut_table_load(const recut_options *options, recut_source *source, recut_table **table,
                              recut_error *error) {
    batch_list loaded = {0};
    arrow_batcher batches;
    table_receiver receiver =
        arrow_batcher_init(&batches, (arrow_receiver){keep_batch, drop_batches, &loaded});
    bool is_built = false;
    const table_opening how = {.receiver = &receiver, .samples_pipes = true};
    recut_status status = open_table(options, source, how, table, &is_built, error);
    arrow_batcher_free(&batches);
    if (status == RECUT_OK && is_built) {
        (*table)->loaded = loaded;
        (*table)->has_loaded = true;
    } else {
        drop_batches(&loaded);
    }
    return status;
}

/* With no columns yet; or NULL. */
static recut_table *new_part_of(const recut_table *table) {
    recut_table *t = os_calloc(1, sizeof *t);
    if (t != NULL) {
        t->references = 1;
        t->most_rows = table->most_rows;
        t->whole = table->whole;
        t->whole->references++;
    }
    return t;
}

/* IS_FREE has a flag for each column of the whole table. */
static recut_status want_columns(const recut_table *from, const char *const *names, size_t count,
                                 bool *is_free, column_list *wanted, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(from->wanted); i++) {
        is_free[from->wanted.items[i]] = true;
    }
    for (size_t i = 0; i < count; i++) {
        size_t index = name_list_search(&from->whole->schema.columns.names, slice_of(names[i]));
        if (index == NAME_ABSENT || !is_free[index]) {
            return FAIL(err, RECUT_USAGE, "the table has no column '%s', or it is selected twice",
                        ESCAPED(names[i]));
        }
        is_free[index] = false;
        TRY(ARRAY_APPEND(*wanted, &index, err));
    }
    return RECUT_OK;
}

recut_status recut_table_select(recut_table *table, const char *const *names, size_t count,
                                recut_table **selected, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *selected = NULL;
    recut_table *t = new_part_of(table);
    bool *is_free = os_calloc(type_child_count(&table->whole->schema.columns) + 1, sizeof *is_free);
    if (t == NULL || is_free == NULL) {
        recut_table_close(t);
        free(is_free);
        return FAIL_MEMORY(err);
    }
    recut_status status = want_columns(table, names, count, is_free, &t->wanted, err);
    free(is_free);
    if (status != RECUT_OK) {
        recut_table_close(t);
        return publish_failure(table->whole->options, status, err, error);
    }
    *selected = t;
    return RECUT_OK;
}

recut_status recut_table_head(recut_table *table, uint64_t count, recut_table **head, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *head = NULL;
    recut_table *t = new_part_of(table);
    const slice wanted = buffer_slice(&table->wanted.bytes);
    if (t == NULL || buffer_append(&t->wanted.bytes, wanted.data, wanted.length, err) != RECUT_OK) {
        recut_table_close(t);
        return FAIL_MEMORY(err);
    }
    t->most_rows = count < t->most_rows ? count : t->most_rows;
    *head = t;
    return RECUT_OK;
}

void recut_table_close(recut_table *table) {
    if (table == NULL || --table->references > 0) {
        return;
    }
    drop_batches(&table->loaded);
    replay_set_free(&table->replays);
    schema_free(&table->schema);
    recut_options_free(table->options);
    recut_source_free(table->source);
    buffer_free(&table->wanted.bytes);
    recut_table_close(table->whole != table ? table->whole : NULL);
    free(table);
}

recut_status recut_table_schema(const recut_table *table, struct ArrowSchema *schema, recut_error *error) {
    recut_error ignored;
    return arrow_export_type(&table->whole->schema.columns, &table->wanted, schema,
                             error != NULL ? error : &ignored);
}

recut_status recut_table_schema_text(const recut_table *table, char **text, recut_error *error) {
    recut_error ignored;
    const recut_table *whole = table->whole;
    buffer file = {0};
    recut_status status = pinned_describe(&whole->schema, &table->wanted, whole->options, &file,
                                          error != NULL ? error : &ignored);
    if (status != RECUT_OK) {
        buffer_free(&file);
    }
    *text = (char *)file.data;
    return status;
}

typedef struct {
    recut_table *table;
    recut_options *options;
    bool is_loaded; /* it gives these batches, and reads nothing */
    batch_list loaded;
    size_t given;
    puller rows;
    struct ArrowArray slot;
    recut_error failure; /* of the last call, if its code is not RECUT_OK */
} table_stream;

static recut_status put_rows(void *context, struct ArrowArray *rows, recut_error *err) {
    puller *p = context;
    TRY(puller_put(p, rows, err));
    /* A batch may be large, so none is built while another still waits. */
    handoff_await_taken(&p->queue);
    return RECUT_OK;
}

static recut_status read_rows(void *context, recut_error *err) {
    table_stream *s = context;
    if (s->table->most_rows == 0) {
        return RECUT_OK; /* which leaves a pipe for another stream */
    }
    arrow_batcher batches;
    table_receiver receiver = arrow_batcher_init(&batches, (arrow_receiver){put_rows, NULL, &s->rows});
    recut_status status = table_read_rows(s->table, s->options, (record_chooser){0}, receiver, err);
    arrow_batcher_free(&batches);
    return status;
}

/* Arrow's streams fail with an errno, from which consumers choose their exception. */
static int conclude(table_stream *s, recut_status status) {
    status = publish_failure(s->options, status, &s->failure, &s->failure);
    s->failure.code = status > RECUT_END ? status : RECUT_OK;
    switch (s->failure.code) {
    case RECUT_OK:
        return 0;
    case RECUT_NO_MEMORY:
        return ENOMEM;
    case RECUT_IO:
        return EIO;
    case RECUT_CANCELLED:
        return ECANCELED;
    default:
        return EINVAL;
    }
}

static int get_schema(struct ArrowArrayStream *rows, struct ArrowSchema *schema) {
    table_stream *s = rows->private_data;
    return conclude(s, recut_table_schema(s->table, schema, &s->failure));
}

static int get_next(struct ArrowArrayStream *rows, struct ArrowArray *next) {
    table_stream *s = rows->private_data;
    *next = (struct ArrowArray){0};
    if (s->is_loaded && s->given < ARRAY_COUNT(s->loaded)) {
        *next = s->loaded.items[s->given];
        s->loaded.items[s->given++].release = NULL;
    }
    return conclude(s, s->is_loaded ? RECUT_OK : puller_next(&s->rows, next, &s->failure));
}

const recut_error *recut_table_stream_error(const struct ArrowArrayStream *rows) {
    const table_stream *s = rows->private_data;
    return s->failure.code != RECUT_OK ? &s->failure : NULL;
}

static const char *get_last_error(struct ArrowArrayStream *rows) {
    const recut_error *failure = recut_table_stream_error(rows);
    return failure != NULL ? failure->text : NULL;
}

static void release_stream(struct ArrowArrayStream *rows) {
    table_stream *s = rows->private_data;
    puller_close(&s->rows);
    arrow_array_release(&s->slot);
    drop_batches(&s->loaded);
    recut_options_free(s->options);
    recut_table_close(s->table);
    free(s);
    rows->release = NULL;
}

recut_status recut_table_stream(recut_table *table, struct ArrowArrayStream *rows, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *rows = (struct ArrowArrayStream){0};
    table_stream *s = os_calloc(1, sizeof *s);
    if (s == NULL || options_copy(table->whole->options, &s->options, err) != RECUT_OK) {
        free(s);
        return FAIL_MEMORY(err);
    }
    s->table = table;
    table->references++;
    if ((s->is_loaded = atomic_exchange(&table->has_loaded, false))) {
        s->loaded = table->loaded;
        table->loaded.bytes = (buffer){0};
    }
    puller_init(&s->rows, read_rows, s, &s->slot, sizeof s->slot, table->whole->options->cancel);
    s->options->cancel = &s->rows.stopping;
    *rows = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, s};
    return RECUT_OK;
}
