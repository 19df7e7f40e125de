/* Workers build each batch of records into small columns that stay in their caches, and the ordered step
 * joins those into Arrow batches. It also builds whatever a worker left, which bounds the workers' memory. */
#include "table/build.h"

#include "reader/bad_records.h"
#include "source/file.h"
#include "table/row_builder.h"

/* For all the batches that are under way, and about what a column takes before it holds anything. */
#define WORKERS_BYTES (64 * MIB)
enum { COLUMN_OVERHEAD = 1024 };

typedef struct {
    const table_schema *schema;
    table_config config;
    const read_config *reading;
    arrow_receiver receiver;
    size_t worker_bytes; /* for one batch */

    /* The rest is the ordered step's. */
    row_builder output;
    bool is_broken; /* by a failure in the middle of a row */

    /* The reader reports a batch's bad records before its commit. They wait here for their turn among its
     * misfits. */
    reject_handler rejects;
    ARRAY_OF(reject) waiting;
    buffer reasons;
    size_t reported, reported_reasons;
} build;

typedef struct {
    row_builder rows;
    size_t next; /* of the batch's records */
    findings misfits;
} build_scratch;

static recut_status hold_reject(void *context, const reject *bad, recut_error *err) {
    build *run = context;
    TRY(buffer_append(&run->reasons, bad->reason, strlen(bad->reason) + 1, err));
    return ARRAY_APPEND(run->waiting, bad, err);
}

static recut_status report_rejects_before(build *run, uint64_t offset, recut_error *err) {
    while (run->reported < ARRAY_COUNT(run->waiting) && run->waiting.items[run->reported].offset < offset) {
        reject *bad = &run->waiting.items[run->reported++];
        bad->reason = (const char *)run->reasons.data + run->reported_reasons;
        run->reported_reasons += strlen(bad->reason) + 1;
        TRY(run->rejects.take(run->rejects.context, bad, err));
    }
    return RECUT_OK;
}

static recut_status report_misfit(void *context, const reject *bad, recut_error *err) {
    build *run = context;
    TRY(report_rejects_before(run, bad->offset, err));
    return run->rejects.take(run->rejects.context, bad, err);
}

static recut_status report_bad_records(build *run, const batch *b, const findings *misfits,
                                       recut_error *err) {
    read_config in_turn = *run->reading;
    in_turn.rejects = (reject_handler){run->rejects.take != NULL ? report_misfit : NULL, run};
    TRY(bad_records_set_aside(&in_turn, b, misfits, err));
    size_t count = findings_bads(misfits);
    bad_stretch last = count > 0 ? findings_bad(misfits, count - 1) : (bad_stretch){0};
    if (count > 0 && bad_is_fatal(&b->input->framing, &last)) {
        return bad_record_fail(b, &last, err);
    }
    TRY(report_rejects_before(run, UINT64_MAX, err));
    buffer_recycle(&run->waiting.bytes);
    buffer_recycle(&run->reasons);
    run->reported = run->reported_reasons = 0;
    return RECUT_OK;
}

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    const build *run = context;
    build_scratch *s = scratch;
    if (batch_is_left_to_commit(run->reading->options, b)) {
        return RECUT_OK;
    }
    TRY(s->rows.schema != NULL ? RECUT_OK : row_builder_init(&s->rows, &run->config, run->schema, err));
    return row_builder_add(&s->rows, b, &s->next, run->worker_bytes, &s->misfits, err);
}

static recut_status hand_over(build *run, bool expects_more, recut_error *err) {
    row_builder *output = &run->output;
    struct ArrowArray rows;
    output->table.length = output->rows;
    TRY(arrow_export_column(&output->table, output->rows, expects_more, &rows, err));
    output->rows = output->values.bytes = 0;
    recut_status status = run->receiver.take(run->receiver.context, &rows, err);
    arrow_array_release(&rows);
    return status;
}

static recut_status add_rows(build *run, const batch *b, build_scratch *s, recut_error *err) {
    TRY(row_builder_take(&run->output, &s->rows, err));
    do {
        TRY(row_builder_add(&run->output, b, &s->next, ARROW_BATCH_BYTES, &s->misfits, err));
        TRY(run->output.values.bytes >= ARROW_BATCH_BYTES ? hand_over(run, true, err) : RECUT_OK);
    } while (s->next < b->count);
    return RECUT_OK;
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    build *run = context;
    build_scratch *s = scratch;
    run->is_broken = true;
    TRY(add_rows(run, b, s, err));
    run->is_broken = false;
    TRY(report_bad_records(run, b, &s->misfits, err));
    if (b->last) {
        const input *in = b->input;
        hint_at_odd_widths(&in->framing, run->output.short_rows, in->columns, name_of_path(in->name));
        run->output.short_rows.count = 0;
    }
    s->next = 0;
    findings_recycle(&s->misfits);
    /* Or each column in turn could come to hold a whole batch. */
    if (column_capacity(&s->rows.table) > run->worker_bytes) {
        column_shrink(&s->rows.table);
    }
    return RECUT_OK;
}

static void free_scratch(void *context, void *scratch) {
    (void)context;
    build_scratch *s = scratch;
    row_builder_free(&s->rows);
    findings_free(&s->misfits);
}

static recut_status read_rows(build *run, input_set *in, recut_error *err) {
    TRY(table_config_open(&in->config.framing, &run->config, err));
    TRY(row_builder_init(&run->output, &run->config, run->schema, err));
    in->config.validator = table_validator(&run->config);
    in->config.wants_columns = run->config.origin == COLUMNS_OF_TEXT;
    in->config.rejects = (reject_handler){run->rejects.take != NULL ? hold_reject : NULL, run};
    /* A wide table takes only the threads whose columns fit. Others would not build, yet each would come to
     * keep a batch's worth of freed memory from its turns at the ordered step. */
    size_t fitting = WORKERS_BYTES / (max_size(run->schema->size, 1) * COLUMN_OVERHEAD * RANGES_PER_THREAD);
    size_t threads = min_size(table_threads(in->config.options), max_size(fitting, 2));
    run->worker_bytes = WORKERS_BYTES / (threads * RANGES_PER_THREAD);
    bool has_workers = threads > 1 && run->schema->size * COLUMN_OVERHEAD <= run->worker_bytes;
    consumer use = {.context = run,
                    .work = has_workers ? work : NULL,
                    .commit = commit,
                    .scratch_size = sizeof(build_scratch),
                    .free_scratch = free_scratch,
                    .threads = threads};
    recut_status status = input_set_read(in, &use, err);
    if (run->output.rows > 0 && !run->is_broken) {
        recut_error later;
        recut_status handed = hand_over(run, false, status == RECUT_OK ? err : &later);
        status = status == RECUT_OK ? handed : status;
    }
    return status == RECUT_OK ? input_set_finish(in, err) : status;
}

recut_status table_build(input_set *in, const table_schema *schema, arrow_receiver receiver,
                         recut_error *err) {
    build run = {
        .schema = schema, .reading = &in->config, .receiver = receiver, .rejects = in->config.rejects};
    recut_status status = read_rows(&run, in, err);
    in->config.rejects = run.rejects;
    in->config.validator = (record_validator){0};
    row_builder_free(&run.output);
    table_config_close(&run.config);
    buffer_free(&run.waiting.bytes);
    buffer_free(&run.reasons);
    return status;
}
