#include "shuffle/prefetcher.h"

#include "base/handoff.h"
#include "base/os.h"
#include "base/pipeline.h"
#include "shuffle/merge.h"
#include "shuffle/sort_task.h"

#include <stdlib.h>

struct prefetcher {
    block_format format;
    merge *merge;            /* if the shuffle has runs */
    sort_task_iterator walk; /* if not */
    sort_task own;           /* if no thread works ahead */
    size_t threads;
    handoff ahead;
    sorted_block ready; /* its slot */
};

static void exchange(sorted_block *a, sorted_block *b) {
    sorted_block held = *a;
    *a = *b;
    *b = held;
}

static recut_status claim_task(void *context, void *item, recut_error *err) {
    prefetcher *s = context;
    if (s->merge != NULL) {
        return merge_next(s->merge, s->format, &((sort_task *)item)->block, err);
    }
    return s->walk.buckets != NULL ? sort_task_next(&s->walk, item, err) : RECUT_END;
}

static recut_status run_task(void *context, void *item, recut_error *err) {
    const prefetcher *s = context;
    return s->merge != NULL ? RECUT_OK : sort_task_run(s->walk.buckets, s->format, item, err);
}

static recut_status hand_over(void *context, void *item, recut_error *err) {
    prefetcher *s = context;
    recut_status status = handoff_put(&s->ahead, &((sort_task *)item)->block, err);
    block_clear(&((sort_task *)item)->block);
    return status;
}

static recut_status work_ahead(void *context, recut_error *err) {
    static const pipeline_stage stages[] = {{claim_task, true}, {run_task, false}, {hand_over, true}};
    prefetcher *s = context;
    pipeline plan = {.stages = stages,
                     .stage_count = COUNT_OF(stages),
                     .context = s,
                     .threads = s->merge != NULL ? 1 : s->threads,
                     .window = 2 * s->threads,
                     .item_size = sizeof(sort_task),
                     .free_item = sort_task_free};
    return pipeline_run(&plan, err);
}

/* Every block that is made ahead could hold the longest pair. */
static bool affords_blocks_ahead(const shuffle *s) {
    size_t longest = 0;
    for (size_t i = 0; i < runs_count(&s->runs); i++) {
        longest = max_size(longest, runs_at(&s->runs, i)->longest);
    }
    return longest <= max_size(s->limits.bucket_weight, s->limits.pairs / (8 * s->limits.threads));
}

/* Says in *LARGE whether the partition is likely to have several blocks. */
static recut_status open_source(prefetcher *s, const shuffle *from, size_t partition, bool *large,
                                recut_error *err) {
    if (runs_count(&from->runs) > 0) {
        merge_plan plan = {.runs = &from->runs,
                           .count = runs_count(&from->runs),
                           .partition = partition,
                           .memory = from->limits.pairs / from->limits.readers,
                           .block_bytes = from->limits.bucket_weight,
                           .cancel = from->plan.cancel};
        *large = from->totals.bytes / from->plan.partitions > plan.block_bytes;
        return merge_open(&plan, &s->merge, err);
    }
    if (from->totals.pairs > 0) {
        s->walk = (sort_task_iterator){
            .buckets = &from->buckets, .partition = partition, .end_partition = partition + 1};
        bucket_range range = splitters_buckets_of(&from->buckets.splitters, partition);
        *large = range.end - range.first > 1;
    }
    return RECUT_OK;
}

recut_status prefetcher_open(const shuffle *s, size_t partition, prefetcher **opened, recut_error *err) {
    prefetcher *made = *opened = os_malloc(sizeof *made);
    if (made == NULL) {
        return FAIL_MEMORY(err);
    }
    *made = (prefetcher){
        .format = {.output = s->plan.output},
        .threads = s->limits.threads / s->limits.readers,
        .ahead = {
            .produce = work_ahead, .context = made, .slot = &made->ready, .item_size = sizeof made->ready}};
    bool large = false;
    TRY(open_source(made, s, partition, &large, err));
    if (large && made->threads > 1 && affords_blocks_ahead(s)) {
        handoff_start(&made->ahead); /* a thread that cannot start only makes the reading slower */
    }
    return RECUT_OK;
}

recut_status prefetcher_next(prefetcher *from, sorted_block *block, recut_error *err) {
    block_clear(block);
    if (from->ahead.started) {
        return handoff_take(&from->ahead, block, err);
    }
    exchange(&from->own.block, block);
    TRY(claim_task(from, &from->own, err));
    TRY(run_task(from, &from->own, err));
    exchange(&from->own.block, block);
    return RECUT_OK;
}

void prefetcher_close(prefetcher *s) {
    if (s == NULL) {
        return;
    }
    handoff_close(&s->ahead);
    merge_close(s->merge);
    sort_task_free(NULL, &s->own);
    buffer_free(&s->ready.text);
    free(s);
}
