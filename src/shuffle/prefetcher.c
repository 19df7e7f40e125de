#include "shuffle/prefetcher.h"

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
    bool works_ahead;
    pthread_t thread;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    sorted_block ready;
    bool is_ready, closing;
    recut_error outcome; /* its code is RECUT_OK while more may come */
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
    (void)err;
    prefetcher *s = context;
    pthread_mutex_lock(&s->lock);
    while (s->is_ready && !s->closing) {
        pthread_cond_wait(&s->changed, &s->lock);
    }
    recut_status status = s->closing ? RECUT_END : RECUT_OK;
    exchange(&s->ready, &((sort_task *)item)->block);
    s->is_ready = true;
    pthread_mutex_unlock(&s->lock);
    pthread_cond_broadcast(&s->changed);
    block_clear(&((sort_task *)item)->block);
    return status;
}

static void *work_ahead(void *argument) {
    static const pipeline_stage stages[] = {{claim_task, true}, {run_task, false}, {hand_over, true}};
    prefetcher *s = argument;
    pipeline plan = {.stages = stages,
                     .stage_count = COUNT_OF(stages),
                     .context = s,
                     .threads = s->merge != NULL ? 1 : s->threads,
                     .window = 2 * s->threads,
                     .item_size = sizeof(sort_task),
                     .free_item = sort_task_free};
    recut_error outcome = {.code = RECUT_END};
    pipeline_run(&plan, &outcome);
    pthread_mutex_lock(&s->lock);
    s->outcome = outcome;
    pthread_mutex_unlock(&s->lock);
    pthread_cond_broadcast(&s->changed);
    return NULL;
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
    *made = (prefetcher){.format = {.output = s->plan.output},
                         .threads = s->limits.threads / s->limits.readers,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    bool large = false;
    TRY(open_source(made, s, partition, &large, err));
    /* A thread that cannot start only makes the reading slower. */
    made->works_ahead = large && made->threads > 1 && os_thread_start(&made->thread, work_ahead, made) == 0;
    return RECUT_OK;
}

static recut_status take_ready(prefetcher *s, sorted_block *block, recut_error *err) {
    pthread_mutex_lock(&s->lock);
    while (!s->is_ready && s->outcome.code == RECUT_OK) {
        pthread_cond_wait(&s->changed, &s->lock);
    }
    recut_status status = s->is_ready ? RECUT_OK : s->outcome.code;
    if (s->is_ready) {
        exchange(&s->ready, block);
        s->is_ready = false;
    } else if (status != RECUT_END) {
        *err = s->outcome;
    }
    pthread_mutex_unlock(&s->lock);
    pthread_cond_broadcast(&s->changed);
    return status;
}

recut_status prefetcher_next(prefetcher *from, sorted_block *block, recut_error *err) {
    block_clear(block);
    if (from->works_ahead) {
        return take_ready(from, block, err);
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
    if (s->works_ahead) {
        pthread_mutex_lock(&s->lock);
        s->closing = true;
        pthread_mutex_unlock(&s->lock);
        pthread_cond_broadcast(&s->changed);
        pthread_join(s->thread, NULL);
    }
    merge_close(s->merge);
    sort_task_free(NULL, &s->own);
    buffer_free(&s->ready.text);
    pthread_cond_destroy(&s->changed);
    pthread_mutex_destroy(&s->lock);
    free(s);
}
