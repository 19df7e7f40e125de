#include "shuffle/spill.h"

#include "base/pipeline.h"
#include "shuffle/merge.h"
#include "shuffle/sort_task.h"

static const block_format run_format = {.for_run = true};

typedef struct {
    sort_task_iterator walk;
    indexed_runs *runs;
} spilling;

static recut_status claim_task(void *context, void *item, recut_error *err) {
    return sort_task_next(&((spilling *)context)->walk, item, err);
}

static recut_status run_task(void *context, void *item, recut_error *err) {
    const spilling *state = context;
    sort_task *p = item;
    TRY(sort_task_run(state->walk.buckets, run_format, p, err));
    return indexed_runs_prepare(state->runs, &p->block, err);
}

static recut_status write_sorted(void *context, void *item, recut_error *err) {
    sort_task *p = item;
    return indexed_runs_write(((spilling *)context)->runs, p->partition, &p->block, err);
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
    return indexed_runs_end_run(&s->runs, err);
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

/* Returns RECUT_END once all is copied. */
static recut_status copy_merged(shuffle *s, merge *m, size_t partition, indexed_runs *to, sorted_block *block,
                                recut_error *err) {
    TRY(merge_start(m, NULL, err));
    for (;;) {
        TRY(merge_next(m, run_format, block, err));
        progress_advance(s->plan.progress, block->bytes, block->counts.pairs);
        s->totals.spilled_pairs += block->counts.pairs;
        TRY(indexed_runs_prepare(to, block, err));
        TRY(indexed_runs_write(to, partition, block, err));
    }
}

static recut_status merge_partition(shuffle *s, const merge_plan *plan, indexed_runs *to, sorted_block *block,
                                    recut_error *err) {
    merge *m = NULL;
    recut_status status = merge_open(plan, &m, err);
    if (status == RECUT_OK) {
        status = copy_merged(s, m, plan->partition, to, block, err);
    }
    merge_close(m);
    return status == RECUT_END ? RECUT_OK : status;
}

/* Only neighbours are merged, since a run's age orders the pairs of one key and place. */
static recut_status merge_pass(shuffle *s, indexed_runs *to, sorted_block *block, recut_error *err) {
    merge_plan plan = {.runs = &s->runs.pairs,
                       .memory = s->limits.pairs,
                       .block_bytes = s->limits.bucket_weight,
                       .cancel = s->plan.cancel};
    progress_begin_phase(s->plan.progress, "merging", s->totals.bytes);
    for (; plan.first < runs_count(plan.runs); plan.first += plan.count) {
        plan.count = merge_width(plan.runs, plan.first, plan.memory, &s->limits);
        for (plan.partition = 0; plan.partition < s->plan.partitions; plan.partition++) {
            TRY(merge_partition(s, &plan, to, block, err));
        }
        TRY(indexed_runs_end_run(to, err));
    }
    return RECUT_OK;
}

recut_status spill_narrow(shuffle *s, recut_error *err) {
    sorted_block block = {0};
    recut_status status = RECUT_OK;
    size_t memory = s->limits.pairs / s->limits.readers;
    while (status == RECUT_OK &&
           merge_width(&s->runs.pairs, 0, memory, &s->limits) < runs_count(&s->runs.pairs)) {
        indexed_runs fewer = indexed_runs_for(&s->plan, s->limits.index_gap, 1);
        status = merge_pass(s, &fewer, &block, err);
        indexed_runs_free(&s->runs);
        s->runs = fewer;
    }
    block_free(&block);
    return status;
}
