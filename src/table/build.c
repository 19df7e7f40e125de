#include "table/build.h"

#include "base/deferred_write.h"

/* For all the batches that are under way, and about what a column takes before it holds anything. */
#define WORKERS_BYTES (64 * MIB)
enum { COLUMN_OVERHEAD = 1024 };

recut_status build_prepare(const build *run, const batch *b, build_scratch *s, bool *builds,
                           recut_error *err) {
    *builds = run->worker_bytes > 0 && !batch_is_left_to_commit(run->config.framing->options, b);
    return *builds && s->rows.schema == NULL ? row_builder_init(&s->rows, &run->plan, err) : RECUT_OK;
}

recut_status build_work(void *context, const batch *b, void *scratch, recut_error *err) {
    const build *run = context;
    build_scratch *s = scratch;
    bool builds = false;
    TRY(build_prepare(run, b, s, &builds, err));
    if (s->rows.rows > 0) {
        row_builder_clear(&s->rows, run->worker_bytes);
    }
    s->rows.leaves_long_lists = true;
    return builds ? row_builder_add(&s->rows, b, &s->at, run->worker_bytes, err) : RECUT_OK;
}

static recut_status give_rows(const build *run, row_builder *r, const batch_progress *at, recut_error *err) {
    return r->rows > 0 ? run->receiver.take(run->receiver.context, &r->table, r->rows, &at->misfits, err)
                       : RECUT_OK;
}

recut_status build_commit(void *context, const batch *b, void *scratch, recut_error *err) {
    build *run = context;
    build_scratch *s = scratch;
    row_builder *own = &run->scan.rows;
    row_builder_take_short_rows(own, &s->rows);
    TRY(give_rows(run, &s->rows, &s->at, err));
    while (s->at.next < b->count) {
        TRY(table_scan_add(&run->scan, b, &s->at, err));
        TRY(give_rows(run, own, &s->at, err));
        TRY(write_before_turn_ends(err));
        row_builder_clear(own, TABLE_BATCH_BYTES);
    }
    TRY(table_scan_end_batch(&run->scan, b, &s->at, err));
    if (b->last) {
        table_scan_end_file(&run->scan, b->input);
    }
    return RECUT_OK;
}

void build_free_scratch(void *context, void *scratch) {
    (void)context;
    build_scratch *s = scratch;
    write_before_turn_ends(&(recut_error){0});
    row_builder_free(&s->rows);
    findings_free(&s->at.misfits);
}

recut_status build_open(build *run, input_set *in, const table_schema *schema, const column_list *wanted,
                        table_receiver receiver, recut_error *err) {
    run->in = in;
    run->plan = (table_plan){&run->config, schema, wanted};
    run->receiver = receiver;
    TRY(table_config_open(&in->config.framing, &run->config, err));
    TRY(table_scan_open(&run->scan, &in->config, &run->plan, err));
    in->config.validator = table_validator(&run->config);
    /* Whoever chooses among the records knows what else the file holds. */
    in->config.hears_of_edges = in->chooser.read == NULL ? in->config.options : NULL;
    /* A wide table takes only the threads whose columns fit. Others would not build, yet each would come to
     * keep a batch's worth of freed memory from its turns at the ordered step. */
    const size_t overhead = max_size(schema->size, 1) * COLUMN_OVERHEAD;
    const size_t fitting = WORKERS_BYTES / (2 * overhead * RANGES_PER_THREAD);
    run->threads = min_size(table_threads(in->config.options), max_size(fitting, 2));
    const size_t share = WORKERS_BYTES / (max_size(run->threads, 2) * RANGES_PER_THREAD);
    run->worker_bytes = overhead <= share ? max_size(share - overhead, share / 2) : 0;
    run->has_begun = true;
    return receiver.begin(receiver.context, schema, wanted, err);
}

recut_status table_receiver_conclude(table_receiver r, recut_status status, recut_error *err) {
    recut_error later;
    const recut_status ended = r.end != NULL ? r.end(r.context, status == RECUT_OK ? err : &later) : RECUT_OK;
    TRY(status);
    TRY(ended);
    return r.finish != NULL ? r.finish(r.context, err) : RECUT_OK;
}

recut_status build_close(build *run, recut_status status, recut_error *err) {
    status = run->has_begun ? table_receiver_conclude(run->receiver, status, err) : status;
    status = status == RECUT_OK ? input_set_finish(run->in, err) : status;
    run->in->config.validator = (record_validator){0};
    table_scan_close(&run->scan);
    table_config_close(&run->config);
    return status;
}

recut_status table_build(input_set *in, const table_schema *schema, const column_list *wanted,
                         table_receiver receiver, recut_error *err) {
    build run = {0};
    recut_status status = build_open(&run, in, schema, wanted, receiver, err);
    consumer use = {.context = &run,
                    .work = build_work,
                    .commit = build_commit,
                    .scratch_size = sizeof(build_scratch),
                    .free_scratch = build_free_scratch,
                    .threads = run.threads};
    return build_close(&run, status == RECUT_OK ? input_set_read(in, &use, err) : status, err);
}
