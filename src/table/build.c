/* Workers build each batch of records into small columns that stay in their caches, and the ordered step
 * joins those into Arrow batches. It also builds whatever a worker left, which bounds the workers' memory. */
#include "table/build.h"

#include "table/scan.h"

/* For all the batches that are under way, and about what a column takes before it holds anything. */
#define WORKERS_BYTES (64 * MIB)
enum { COLUMN_OVERHEAD = 1024 };

typedef struct {
    table_config config;
    table_plan plan;
    arrow_receiver receiver;
    size_t worker_bytes; /* for one batch */

    /* The rest is the ordered step's. */
    table_scan scan;
    bool is_broken; /* by a failure in the middle of a row */
} build;

typedef struct {
    row_builder rows;
    batch_progress at;
} build_scratch;

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    const build *run = context;
    build_scratch *s = scratch;
    if (batch_is_left_to_commit(run->config.framing->options, b)) {
        return RECUT_OK;
    }
    TRY(s->rows.schema != NULL ? RECUT_OK : row_builder_init(&s->rows, &run->plan, err));
    return row_builder_add(&s->rows, b, &s->at, run->worker_bytes, err);
}

static recut_status hand_over(build *run, bool expects_more, recut_error *err) {
    row_builder *output = &run->scan.rows;
    struct ArrowArray rows;
    output->table.length = output->rows;
    TRY(arrow_export_column(&output->table, run->plan.wanted, output->rows, expects_more, &rows, err));
    row_builder_clear(output, 4 * TABLE_BATCH_BYTES);
    recut_status status = run->receiver.take(run->receiver.context, &rows, err);
    arrow_array_release(&rows);
    return status;
}

static recut_status add_rows(build *run, const batch *b, build_scratch *s, recut_error *err) {
    TRY(row_builder_take(&run->scan.rows, &s->rows, err));
    row_builder_clear(&s->rows, run->worker_bytes);
    do {
        TRY(table_scan_add(&run->scan, b, &s->at, err));
        TRY(run->scan.rows.values.bytes >= TABLE_BATCH_BYTES ? hand_over(run, true, err) : RECUT_OK);
    } while (s->at.next < b->count);
    return RECUT_OK;
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    build *run = context;
    build_scratch *s = scratch;
    run->is_broken = true;
    TRY(add_rows(run, b, s, err));
    run->is_broken = false;
    TRY(table_scan_end_batch(&run->scan, b, &s->at, err));
    if (b->last) {
        table_scan_end_file(&run->scan, b->input);
    }
    return RECUT_OK;
}

static void free_scratch(void *context, void *scratch) {
    (void)context;
    build_scratch *s = scratch;
    row_builder_free(&s->rows);
    findings_free(&s->at.misfits);
}

static recut_status read_rows(build *run, input_set *in, recut_error *err) {
    TRY(table_config_open(&in->config.framing, &run->config, err));
    TRY(table_scan_open(&run->scan, &in->config, &run->plan, err));
    in->config.validator = table_validator(&run->config);
    const size_t size = run->plan.schema->size;
    /* A wide table takes only the threads whose columns fit. Others would not build, yet each would come to
     * keep a batch's worth of freed memory from its turns at the ordered step. */
    size_t fitting = WORKERS_BYTES / (max_size(size, 1) * COLUMN_OVERHEAD * RANGES_PER_THREAD);
    size_t threads = min_size(table_threads(in->config.options), max_size(fitting, 2));
    run->worker_bytes = WORKERS_BYTES / (threads * RANGES_PER_THREAD);
    bool has_workers = threads > 1 && size * COLUMN_OVERHEAD <= run->worker_bytes;
    consumer use = {.context = run,
                    .work = has_workers ? work : NULL,
                    .commit = commit,
                    .scratch_size = sizeof(build_scratch),
                    .free_scratch = free_scratch,
                    .threads = threads};
    recut_status status = input_set_read(in, &use, err);
    if (run->scan.rows.rows > 0 && !run->is_broken) {
        recut_error later;
        recut_status handed = hand_over(run, false, status == RECUT_OK ? err : &later);
        status = status == RECUT_OK ? handed : status;
    }
    return status == RECUT_OK ? input_set_finish(in, err) : status;
}

recut_status table_build(input_set *in, const table_schema *schema, const column_list *wanted,
                         arrow_receiver receiver, recut_error *err) {
    build run = {.plan = {&run.config, schema, wanted}, .receiver = receiver};
    recut_status status = read_rows(&run, in, err);
    in->config.validator = (record_validator){0};
    table_scan_close(&run.scan);
    table_config_close(&run.config);
    return status;
}
