#include "shuffle/spill.h"

#include "base/pipeline.h"
#include "shuffle/merge.h"
#include "shuffle/sort_task.h"

static const block_format run_format = {.for_run = true};

typedef struct {
    sort_task_iterator walk;
    runs *runs;
} spilling;

static recut_status claim_task(void *context, void *item, recut_error *err) {
    return sort_task_next(&((spilling *)context)->walk, item, err);
}

static recut_status run_task(void *context, void *item, recut_error *err) {
    return sort_task_run(((spilling *)context)->walk.buckets, run_format, item, err);
}

static recut_status write_sorted(void *context, void *item, recut_error *err) {
    sort_task *p = item;
    TRY(runs_write(((spilling *)context)->runs, p->partition, &p->block, err));
    block_clear(&p->block);
    return RECUT_OK;
}

static recut_status write_run(shuffle *s, const buckets *filled, recut_error *err) {
    static const pipeline_stage stages[] = {{claim_task, true}, {run_task, false}, {write_sorted, true}};
    spilling state = {{.buckets = filled, .end_partition = s->plan.partitions}, &s->runs};
    pipeline plan = {.stages = stages,
                     .stage_count = COUNT_OF(stages),
                     .context = &state,
                     .threads = s->limits.threads,
                     .window = 2 * s->limits.threads,
                     .item_size = sizeof(sort_task),
                     .free_item = sort_task_free};
    TRY(pipeline_run(&plan, err));
    return runs_end_run(&s->runs, err);
}

recut_status spill_store(shuffle *s, recut_error *err) {
    buckets filled;
    recut_status status = buckets_distribute(&s->store, &s->plan, &s->limits, true, &filled, err);
    if (status == RECUT_OK) {
        status = write_run(s, &filled, err);
    }
    buckets_free(&filled);
    s->totals.spilled_pairs += s->store.pair_count;
    store_empty(&s->store);
    return status;
}

static recut_status merge_partition(shuffle *s, const merge_plan *plan, runs *to, sorted_block *block,
                                    recut_error *err) {
    merge *m = NULL;
    recut_status status = merge_open(plan, &m, err);
    while (status == RECUT_OK && (status = merge_next(m, run_format, block, err)) == RECUT_OK) {
        progress_advance(s->plan.progress, block->bytes, block->counts.pairs);
        s->totals.spilled_pairs += block->counts.pairs;
        status = runs_write(to, plan->partition, block, err);
    }
    merge_close(m);
    return status == RECUT_END ? RECUT_OK : status;
}

/* Only neighbours are merged, since a run's age orders the pairs of one key and place. */
static recut_status merge_pass(shuffle *s, runs *to, sorted_block *block, recut_error *err) {
    merge_plan plan = {.runs = &s->runs,
                       .memory = s->limits.pairs,
                       .block_bytes = s->limits.bucket_weight,
                       .cancel = s->plan.cancel};
    progress_begin_phase(s->plan.progress, "merging", s->totals.bytes);
    for (; plan.first < runs_count(&s->runs); plan.first += plan.count) {
        plan.count = merge_width(&s->runs, plan.first, plan.memory, &s->limits);
        for (plan.partition = 0; plan.partition < s->plan.partitions; plan.partition++) {
            TRY(merge_partition(s, &plan, to, block, err));
        }
        TRY(runs_end_run(to, err));
    }
    return RECUT_OK;
}

recut_status spill_narrow(shuffle *s, recut_error *err) {
    sorted_block block = {0};
    recut_status status = RECUT_OK;
    size_t memory = s->limits.pairs / s->limits.readers;
    while (status == RECUT_OK && merge_width(&s->runs, 0, memory, &s->limits) < runs_count(&s->runs)) {
        runs fewer = {.file.folder = s->plan.tmp, .partitions = s->plan.partitions};
        status = merge_pass(s, &fewer, &block, err);
        runs_free(&s->runs);
        s->runs = fewer;
    }
    buffer_free(&block.text);
    return status;
}
