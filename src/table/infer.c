#include "table/infer.h"

#include "reader/cursor.h"
#include "record/root_search.h"

/* For all the batches that are under way. */
enum { WORKERS_COLUMNS = 8 * MOST_COLUMNS };

static bool is_sampled(const inference *run, size_t file) {
    return run->request.is_sampled != NULL && run->request.is_sampled[file];
}

static bool passes_sample(const inference *run, const batch *b, size_t at) {
    return is_sampled(run, b->input->ordinal) && b->start.offset + at >= SAMPLE_BYTES;
}

static recut_status observe_batch(const inference *run, observer *o, const batch *b, recut_error *err) {
    size_t count = b->count;
    while (count > 0 && passes_sample(run, b, b->spans[count - 1].begin)) {
        count--;
    }
    return observe_records(o, b, count, err);
}

recut_status inference_work(inference *run, const evidence_tree *known, const batch *b, inference_scratch *s,
                            recut_error *err) {
    s->has_batch = false;
    if (run->config.origin == COLUMNS_OF_ROWS && b->input->columns > run->worker_columns) {
        return RECUT_OK;
    }
    if (run->is_too_wide || batch_is_left_to_commit(run->in->config.options, b)) {
        return RECUT_OK;
    }
    s->part.config = &run->config;
    s->part.key_names = &run->key_names;
    if (known != NULL && !s->has_known && known->size <= run->worker_columns) {
        TRY(evidence_merge(&s->part.tree, known, err));
        s->part.tree.added = 0;
        s->part.tree.changed = false;
        s->has_known = true;
    }
    recut_status status = observe_batch(run, &s->part, b, err);
    if (s->part.tree.size > run->worker_columns) {
        run->is_too_wide = true;
    }
    s->has_batch = status == RECUT_OK && !run->is_too_wide;
    if (!s->has_batch) {
        observer_reset(&s->part);
        s->has_known = false;
    }
    return status == RECUT_LIMIT ? RECUT_OK : status;
}

/* Members come and go as values turn irregular, so a batch that might pass the limit is observed again here:
 * the refusal then falls where a sequential reading puts it. */
recut_status inference_commit(inference *run, const batch *b, inference_scratch *s, bool *has_changed,
                              recut_error *err) {
    evidence_tree *part = &s->part.tree;
    run->total.tree.changed = false;
    if (!s->has_batch || run->total.tree.size + part->added > MOST_COLUMNS) {
        TRY(observe_batch(run, &run->total, b, err));
    } else if (part->changed) {
        TRY(evidence_merge(&run->total.tree, part, err));
    }
    *has_changed = part->changed || run->total.tree.changed;
    part->added = 0;
    part->changed = false;
    run->is_sampled = passes_sample(run, b, b->length);
    return run->is_sampled ? RECUT_END : RECUT_OK;
}

void inference_free_scratch(void *context, void *scratch) {
    (void)context;
    observer_reset(&((inference_scratch *)scratch)->part);
}

/* The first file names the columns of keys, and is refused if it lacks one and no other can have it. */
static recut_status take_head(inference *run, size_t index, const input *in, recut_error *err) {
    if (run->config.origin == COLUMNS_OF_KEYS && index == 0) {
        record_validator v = table_validator(&run->config);
        TRY(v.check_head(v.context, in, run->in->files.count > 1, err));
        TRY(table_field_names(&run->config, in, &run->key_names, err));
    }
    return observer_add_head(&run->total, in, err);
}

static recut_status read_head(inference *run, size_t index, recut_error *err) {
    const read_config *config = &run->in->config;
    stream *bytes = NULL;
    cursor *c = NULL;
    TRY(input_set_open_file(run->in, index, config->options->cancel, &bytes, err));
    recut_status status = cursor_open(config, input_set_name(run->in, index), bytes, &c, err);
    status = status == RECUT_OK ? take_head(run, index, cursor_input(c), err) : status;
    cursor_close(c);
    return status;
}

static bool all_are_given(const inference *run) {
    const name_list *names = &run->total.tree.root.names;
    for (size_t i = 0; i < names->count; i++) {
        if (name_list_search(&run->config.given.names, name_at(names, i)) == NAME_ABSENT) {
            return false;
        }
    }
    return names->count > 0;
}

/* Sets *SETTLED if the heads of the files name every column, and "types" gives them all; or if a
 * schema does. */
static recut_status read_heads(inference *run, bool *settled, recut_error *err) {
    const table_config *config = &run->config;
    size_t files = run->in->files.count;
    *settled = config->origin == COLUMNS_OF_TEXT || config->is_pinned;
    if (config->origin == COLUMNS_OF_KEYS) {
        TRY(config->framing->expects_header && files > 0
                ? read_head(run, 0, err)
                : take_head(run, 0, &(input){.name = "", .framing = *config->framing}, err));
        *settled |= all_are_given(run);
    } else if (!*settled && config->origin == COLUMNS_OF_ROWS && config->given.names.count > 0) {
        *settled = true;
        for (size_t i = 0; *settled && i < files; i++) {
            TRY(read_head(run, i, err));
            /* Whoever writes to the next pipe may be waiting for this one to be read. */
            *settled = all_are_given(run) && (!is_sampled(run, i) || i + 1 == files);
        }
    }
    return RECUT_OK;
}

/* What is wrong with the input is for the reading of the rows to report, after the rows before it. */
static recut_status observe_start(inference *run, cursor *c, recut_error *err) {
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while ((status = cursor_next(c, &b, err)) == RECUT_OK) {
        size_t count = 0;
        while (count < b->count && b->start.offset + b->spans[count].begin < SPELLING_SAMPLE_BYTES) {
            count++;
        }
        TRY(observe_records(&run->total, b, count, err));
        if (b->start.offset + b->length >= SPELLING_SAMPLE_BYTES) {
            break;
        }
    }
    return status == RECUT_END || status == RECUT_BAD_RECORD || status == RECUT_LIMIT ? RECUT_OK : status;
}

/* Every type is given. Clears *SETTLED if the start of the input has numbers or dates in a spelling that only
 * all the values can settle. */
static recut_status check_spellings(inference *run, bool *settled, recut_error *err) {
    const read_config *config = &run->in->config;
    if (run->config.origin == COLUMNS_OF_TEXT || config->framing.syntax->has_typed_values ||
        run->in->files.count == 0 || !type_lacks_spelling(&run->config.given)) {
        return RECUT_OK;
    }
    stream *bytes = NULL;
    cursor *c = NULL;
    TRY(input_set_open_file(run->in, 0, config->options->cancel, &bytes, err));
    recut_status status = cursor_open(config, input_set_name(run->in, 0), bytes, &c, err);
    status = status == RECUT_OK ? observe_start(run, c, err) : status;
    cursor_close(c);
    run->total.ordinal = 0;
    const evidence *root = &run->total.tree.root;
    for (size_t i = 0; i < root->names.count; i++) {
        *settled &= !scalar_needs_spelling(&root->members.items[i].scalars);
    }
    return status;
}

/* A record that the reading of the rows sets aside for its place in the table, as a header that is repeated,
 * is no evidence. */
static void drop_bad_records(inference *run) {
    read_config *config = &run->in->config;
    const record_validator of_rows = table_validator(&run->config);
    read_config_drop_bad_records(config);
    config->validator =
        (record_validator){.uses_fields = of_rows.uses_fields, .judges_widths = of_rows.judges_widths};
}

recut_status inference_open(inference *run, input_set *in, inference_request request, bool *is_settled,
                            recut_error *err) {
    run->in = in;
    run->request = request;
    run->total = (observer){.config = &run->config, .key_names = &run->key_names};
    run->threads = table_threads(request.options);
    run->worker_columns = WORKERS_COLUMNS / (run->threads * RANGES_PER_THREAD);
    in->config.silent = true;
    TRY(table_config_open(&in->config.framing, &run->config, err));
    run->config.needs_only_shapes = request.needs_only_shapes;
    if (request.options->rejects.data != NULL) {
        drop_bad_records(run);
    }
    root_search_request(&in->config.validator, &run->config.form.fields);
    TRY(read_heads(run, is_settled, err));
    return *is_settled && !run->config.is_pinned ? check_spellings(run, is_settled, err) : RECUT_OK;
}

recut_status inference_conclude(inference *run, table_schema *schema, recut_error *err) {
    TRY(schema_refuse_sparse(&run->config, &run->total.tree, run->rows, run->bytes, err));
    schema->is_sampled = run->is_sampled;
    TRY(schema_make(&run->config, &run->total.tree.root, schema, err));
    schema_give_hints(&run->config, &run->total.tree.root, run->request.options);
    return RECUT_OK;
}

void inference_close(inference *run) {
    run->in->config.validator = (record_validator){0}; /* it borrows the keys */
    observer_reset(&run->total);
    name_list_free(&run->key_names);
    table_config_close(&run->config);
}

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    return inference_work(context, NULL, b, scratch, err);
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    inference_count(context, b);
    return inference_commit(context, b, scratch, &(bool){false}, err);
}

recut_status table_infer(input_set *in, inference_request request, table_schema *schema, recut_error *err) {
    inference run = {0};
    bool is_settled = false;
    recut_status status = inference_open(&run, in, request, &is_settled, err);
    if (request.has_read_heads != NULL) {
        *request.has_read_heads = true;
        in->config.hears_of_edges = request.options;
    }
    const consumer use = {.context = &run,
                          .work = run.threads > 1 ? work : NULL,
                          .commit = commit,
                          .scratch_size = sizeof(inference_scratch),
                          .free_scratch = inference_free_scratch,
                          .threads = run.threads};
    status = status == RECUT_OK && !is_settled ? input_set_read(in, &use, err) : status;
    status = status == RECUT_OK ? inference_conclude(&run, schema, err) : status;
    inference_close(&run);
    return status;
}
