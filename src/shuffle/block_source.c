#include "shuffle/block_source.h"

#include "base/pipeline.h"

enum { STAGES = 3 };

/* Every block that is made ahead could hold the longest pair. */
static bool affords_blocks_ahead(const shuffle *s) {
    size_t longest = 0;
    for (size_t i = 0; i < runs_count(&s->runs.pairs); i++) {
        longest = max_size(longest, runs_at(&s->runs.pairs, i)->longest);
    }
    return longest <= max_size(s->limits.bucket_weight, s->limits.pairs / (8 * s->limits.threads));
}

block_source block_source_of(const shuffle *from, size_t partition) {
    block_source s = {.from = from,
                      .format = {.output = from->plan.output},
                      .threads = max_size(1, from->limits.threads / from->limits.readers)};
    bool large = false;
    if (runs_count(&from->runs.pairs) > 0) {
        s.whole = (merge_plan){.runs = &from->runs.pairs,
                               .count = runs_count(&from->runs.pairs),
                               .partition = partition,
                               .memory = from->limits.pairs / from->limits.readers,
                               .block_bytes = from->limits.bucket_weight,
                               .cancel = from->plan.cancel};
        large = from->totals.bytes / from->plan.partitions > s.whole.block_bytes;
    } else if (from->totals.pairs > 0) {
        s.walk = (sort_task_iterator){
            .buckets = &from->buckets, .partition = partition, .end_partition = partition + 1};
        bucket_range range = splitters_buckets_of(&from->buckets.splitters, partition);
        large = range.end - range.first > 1;
    }
    s.works_ahead = large && s.threads > 1 && affords_blocks_ahead(from);
    return s;
}

static recut_status claim_task(void *context, void *item, recut_error *err) {
    block_source *s = context;
    if (s->whole.runs == NULL) {
        return s->walk.buckets != NULL ? sort_task_next(&s->walk, item, err) : RECUT_END;
    }
    if (s->merge == NULL) {
        TRY(merge_open(&s->whole, &s->merge, err));
        TRY(merge_start(s->merge, NULL, err));
    }
    return merge_next(s->merge, s->format, &((sort_task *)item)->block, err);
}

static recut_status run_task(void *context, void *item, recut_error *err) {
    const block_source *s = context;
    return s->whole.runs != NULL ? RECUT_OK : sort_task_run(s->walk.buckets, s->format, item, err);
}

static recut_status give(const block_source *s, sorted_block *block, recut_error *err) {
    TRY(s->to.take(s->to.context, block, err));
    block_clear(block);
    return RECUT_OK;
}

static recut_status give_task(void *context, void *item, recut_error *err) {
    return give(context, &((sort_task *)item)->block, err);
}

typedef struct {
    merge_range range;
    merge *merge;
    sorted_block block;
} range_task;

static recut_status claim_range(void *context, void *item, recut_error *err) {
    return key_ranges_next(&((block_source *)context)->ranges, &((range_task *)item)->range, err);
}

/* Leaves the block empty at the end of the range. */
static recut_status merge_block(const block_source *s, range_task *t, recut_error *err) {
    recut_status status = merge_next(t->merge, s->format, &t->block, err);
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status merge_first_block(void *context, void *item, recut_error *err) {
    const block_source *s = context;
    range_task *t = item;
    TRY(t->merge == NULL ? merge_open(&s->ranges.each, &t->merge, err) : RECUT_OK);
    TRY(merge_start(t->merge, &t->range, err));
    return merge_block(s, t, err);
}

/* Where the indexes have few entries, a range outgrows its block. The rest is merged here, in its turn, so
 * that memory does not depend on the keys. */
static recut_status give_range(void *context, void *item, recut_error *err) {
    range_task *t = item;
    while (t->block.counts.pairs > 0) {
        TRY(give(context, &t->block, err));
        TRY(merge_block(context, t, err));
    }
    return RECUT_OK;
}

static void free_range_task(void *context, void *item) {
    (void)context;
    range_task *t = item;
    merge_close(t->merge);
    merge_range_free(&t->range);
    block_free(&t->block);
}

/* Threads beyond the window are there for the taker's side tasks. */
recut_status block_source_run(block_source *s, block_taker to, recut_error *err) {
    static const pipeline_stage of_tasks[STAGES] = {{claim_task, true}, {run_task, false}, {give_task, true}};
    static const pipeline_stage of_ranges[STAGES] = {
        {claim_range, true}, {merge_first_block, false}, {give_range, true}};
    s->to = to;
    pipeline plan = {.stages = of_tasks,
                     .stage_count = STAGES,
                     .context = s,
                     .threads = s->threads,
                     .window = s->works_ahead ? 2 * s->threads : 1,
                     .item_size = sizeof(sort_task),
                     .free_item = sort_task_free};
    if (s->works_ahead && s->whole.runs != NULL &&
        key_ranges_plan(&s->ranges, &s->from->runs, &s->whole, s->threads)) {
        TRY(key_ranges_open(&s->ranges, &s->from->runs, err));
        plan.stages = of_ranges;
        plan.window = s->ranges.window;
        plan.item_size = sizeof(range_task);
        plan.free_item = free_range_task;
    }
    return pipeline_run(&plan, err);
}

static void exchange(sorted_block *a, sorted_block *b) {
    sorted_block held = *a;
    *a = *b;
    *b = held;
}

recut_status block_source_next(block_source *s, sorted_block *block, recut_error *err) {
    exchange(&s->own.block, block);
    TRY(claim_task(s, &s->own, err));
    TRY(run_task(s, &s->own, err));
    exchange(&s->own.block, block);
    return RECUT_OK;
}

void block_source_free(block_source *s) {
    merge_close(s->merge);
    key_ranges_free(&s->ranges);
    sort_task_free(NULL, &s->own);
}
