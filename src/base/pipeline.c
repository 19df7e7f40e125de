#include "base/pipeline.h"

#include "base/bytes.h"
#include "base/deferred_write.h"
#include "base/os.h"
#include "base/platform/resources.h"
#include "base/warning.h"
#include "base/work_kind.h"

#include <assert.h>
#include <stdlib.h>

typedef struct slot {
    struct slot *next;
    uint64_t sequence;
    size_t stage; /* the one it is in, or waits for */
    bool busy;
    pthread_t last_worker;
    buffer warnings; /* that wait for the last stage */
    _Alignas(16) unsigned char item[];
} slot;

typedef struct pool {
    const pipeline *plan;
    buffer *callers_warnings; /* where those of the calling thread are held, or NULL */
    pthread_mutex_t lock;     /* guards all below, and each slot but its item */
    pthread_cond_t changed;
    slot *active; /* oldest first */
    slot *spare;  /* last used first: its buffers are the likeliest to be in a cache */
    size_t slots;
    uint64_t turn[PIPELINE_MOST_STAGES]; /* the sequence that each ordered stage takes next */
    bool making;                         /* a slot is in the first stage */
    uint64_t stopped_at;                 /* the earliest sequence that stopped, else UINT64_MAX */
    recut_status outcome;
    recut_error *err;
    pthread_t *helpers;
    size_t started, idle, most_helpers;
    side_task *side_tasks; /* oldest first */
    pthread_cond_t side_task_done;
} pool;

static _Thread_local pool *current_pool;

static void stop_at(pool *p, uint64_t sequence, recut_status status, const recut_error *err) {
    if (sequence < p->stopped_at) {
        p->stopped_at = sequence;
        p->outcome = status == RECUT_END ? RECUT_OK : status;
        if (status != RECUT_END) {
            *p->err = *err;
        }
    }
}

static bool is_finished(const pool *p) {
    return p->stopped_at != UINT64_MAX && (p->active == NULL || p->active->sequence >= p->stopped_at);
}

static bool can_make(const pool *p) {
    return !p->making && p->stopped_at == UINT64_MAX && (p->spare != NULL || p->slots < p->plan->window);
}

static bool can_run(const pool *p, const slot *s) {
    return !s->busy && s->sequence < p->stopped_at &&
           (!p->plan->stages[s->stage].ordered || p->turn[s->stage] == s->sequence);
}

/* The oldest slot that can run; one that this thread last worked on comes first, being in its cache. */
static slot *find_runnable(const pool *p) {
    slot *oldest = NULL;
    for (slot *s = p->active; s != NULL; s = s->next) {
        if (can_run(p, s)) {
            if (pthread_equal(s->last_worker, pthread_self())) {
                return s;
            }
            oldest = oldest != NULL ? oldest : s;
        }
    }
    return oldest;
}

static slot *take_spare(pool *p) {
    slot **link = &p->spare;
    while (*link != NULL && !pthread_equal((*link)->last_worker, pthread_self())) {
        link = &(*link)->next;
    }
    if (*link == NULL && (p->spare == NULL || p->slots < p->plan->window)) {
        assert(p->slots < p->plan->window);
        p->slots++;
        return os_calloc(1, sizeof(slot) + p->plan->item_size);
    }
    link = *link != NULL ? link : &p->spare;
    slot *s = *link;
    *link = s->next;
    return s;
}

static slot *make_slot(pool *p, recut_error *err) {
    slot *s = take_spare(p);
    if (s == NULL) {
        stop_at(p, p->turn[0], FAIL_MEMORY(err), err);
        return NULL;
    }
    s->next = NULL;
    s->sequence = p->turn[0];
    s->stage = 0;
    slot **link = &p->active;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = s;
    p->making = true;
    return s;
}

static void retire(pool *p, slot *s) {
    slot **link = &p->active;
    while (*link != s) {
        link = &(*link)->next;
    }
    *link = s->next;
    s->next = p->spare;
    p->spare = s;
}

static side_task *find_side_task(const pool *p) {
    side_task *task = p->side_tasks;
    while (task != NULL && task->state != SIDE_TASK_WAITING) {
        task = task->next;
    }
    return task;
}

static side_task *find_due_task(const pool *p, size_t most_running) {
    side_task *waiting = NULL;
    size_t running = 0;
    for (side_task *task = p->side_tasks; task != NULL; task = task->next) {
        running += task->state == SIDE_TASK_RUNNING;
        waiting = waiting == NULL && task->is_due && task->state == SIDE_TASK_WAITING ? task : waiting;
    }
    return running < most_running ? waiting : NULL;
}

/* The side task, if any, that goes before running S, or before making an item if S is NULL. An ordered stage
 * would have to do a due task within its turn. One thread is kept for the first stage, which may be what all
 * the others wait for. */
static side_task *find_prior_task(const pool *p, const slot *s) {
    if (s != NULL) {
        return p->plan->stages[s->stage].ordered ? find_due_task(p, SIZE_MAX) : NULL;
    }
    return can_make(p) ? find_due_task(p, p->started) : find_side_task(p);
}

static void *work(void *argument);

/* A helper that cannot start only makes the run slower. A side task may call this after the run has finished,
 * when the helpers are already being joined. */
static void offer_work(pool *p) {
    if (is_finished(p) || (!can_make(p) && find_runnable(p) == NULL && find_side_task(p) == NULL)) {
        return;
    }
    if (p->idle > 0) {
        pthread_cond_signal(&p->changed);
    } else if (p->started < p->most_helpers) {
        if (os_thread_start(&p->helpers[p->started], work, p) == 0) {
            platform_move_aside(p->helpers[p->started++]);
        } else {
            p->most_helpers = p->started;
        }
    }
}

static bool overlaps_items(const pipeline *plan) {
    return plan->threads > 1 && plan->window > 1;
}

/* Where items do not overlap, a stage is work of whatever kind the pool's caller does. */
static recut_status call_as_its_kind(const pipeline *plan, slot *s, recut_error *err) {
    const pipeline_stage *stage = &plan->stages[s->stage];
    if (!overlaps_items(plan)) {
        return stage->run(plan->context, s->item, err);
    }
    work_kind outer = work_kind_set(stage->ordered ? WORK_ORDERED : WORK_PARALLEL);
    recut_status status = stage->run(plan->context, s->item, err);
    work_kind_set(outer);
    return status;
}

static recut_status call_stage(const pool *p, slot *s, deferred_write *later, recut_error *err) {
    const pipeline *plan = p->plan;
    size_t last = plan->stage_count - 1;
    if (plan->stages[last].ordered) {
        warnings_hold(s->stage < last ? &s->warnings : p->callers_warnings);
        if (s->stage == last) {
            warnings_release(&s->warnings);
        }
    }
    bool defers = s->stage > 0 && plan->stages[s->stage].ordered && overlaps_items(plan);
    deferred_write *outer = deferred_write_use(defers ? later : NULL);
    recut_status status = call_as_its_kind(plan, s, err);
    deferred_write_use(outer);
    return status;
}

/* The write came before whatever else stopped its stage, so its failure replaces that STATUS. */
static recut_status write_deferred(pool *p, deferred_write *later, recut_status status, recut_error *err) {
    offer_work(p);
    pthread_mutex_unlock(&p->lock);
    work_kind outer = work_kind_set(WORK_PARALLEL);
    recut_status written = deferred_write_finish(later, err);
    work_kind_set(outer);
    pthread_mutex_lock(&p->lock);
    return written != RECUT_OK ? written : status;
}

static void run_stage(pool *p, slot *s, deferred_write *later, recut_error *err) {
    s->busy = true;
    s->last_worker = pthread_self();
    offer_work(p);
    pthread_mutex_unlock(&p->lock);
    recut_status status = call_stage(p, s, later, err);
    pthread_mutex_lock(&p->lock);
    p->making = p->making && s->stage != 0;
    p->turn[s->stage] += status == RECUT_OK;
    if (deferred_write_waits(later)) {
        status = write_deferred(p, later, status, err);
    }
    s->busy = false;
    if (status != RECUT_OK) {
        stop_at(p, s->sequence, status, err);
    } else if (++s->stage == p->plan->stage_count) {
        retire(p, s);
    }
}

static void run_side_task(pool *p, side_task *task) {
    task->state = SIDE_TASK_RUNNING;
    offer_work(p);
    pthread_mutex_unlock(&p->lock);
    work_kind outer = work_kind_set(WORK_PARALLEL);
    task->run(task);
    work_kind_set(outer);
    pthread_mutex_lock(&p->lock);
    task->state = SIDE_TASK_DONE;
    pthread_cond_broadcast(&p->side_task_done);
}

static side_task **link_to(pool *p, const side_task *task) {
    side_task **link = &p->side_tasks;
    while (*link != task) {
        link = &(*link)->next;
    }
    return link;
}

static void offer(side_task *task, void (*run)(side_task *task), bool is_due) {
    pool *p = current_pool;
    *task = (side_task){run, SIDE_TASK_WAITING, is_due, p, NULL};
    if (p != NULL) {
        pthread_mutex_lock(&p->lock);
        *link_to(p, NULL) = task;
        offer_work(p);
        pthread_mutex_unlock(&p->lock);
    }
}

void side_task_offer(side_task *task, void (*run)(side_task *task)) {
    offer(task, run, false);
}

void side_task_offer_due(side_task *task, void (*run)(side_task *task)) {
    offer(task, run, true);
}

static void take_back(side_task *task, bool helps) {
    pool *p = task->pool;
    if (p == NULL) {
        return;
    }
    pthread_mutex_lock(&p->lock);
    while (task->state == SIDE_TASK_RUNNING) {
        side_task *other = helps ? find_side_task(p) : NULL;
        if (other != NULL) {
            run_side_task(p, other);
        } else {
            pthread_cond_wait(&p->side_task_done, &p->lock);
        }
    }
    *link_to(p, task) = task->next;
    task->pool = NULL;
    pthread_mutex_unlock(&p->lock);
}

void side_task_await(side_task *task) {
    take_back(task, true);
    if (task->state == SIDE_TASK_WAITING) {
        task->run(task);
        task->state = SIDE_TASK_DONE;
    }
}

void side_task_withdraw(side_task *task) {
    take_back(task, false);
}

static void *work(void *argument) {
    pool *p = argument;
    pool *outer = current_pool;
    current_pool = p;
    recut_error err;
    deferred_write later = {0};
    pthread_mutex_lock(&p->lock);
    while (!is_finished(p)) {
        /* With a thread idle, the first stage (a decompressor, say) is what holds the others up: stay on it
         * and hand the rest over. */
        slot *s = p->idle > 0 && can_make(p) ? NULL : find_runnable(p);
        side_task *task = find_prior_task(p, s);
        if (task != NULL) {
            run_side_task(p, task);
        } else if (s == NULL && !can_make(p)) {
            p->idle++;
            pthread_cond_wait(&p->changed, &p->lock);
            p->idle--;
        } else if (s != NULL || (s = make_slot(p, &err)) != NULL) {
            run_stage(p, s, &later, &err);
        }
    }
    if (p->plan->stopping != NULL) {
        p->plan->stopping->cancelled = true;
    }
    pthread_cond_broadcast(&p->changed);
    pthread_mutex_unlock(&p->lock);
    deferred_write_free(&later);
    current_pool = outer;
    return NULL;
}

static void free_slots(const pipeline *plan, slot *s) {
    while (s != NULL) {
        slot *next = s->next;
        if (plan->free_item != NULL) {
            plan->free_item(plan->context, s->item);
        }
        buffer_free(&s->warnings);
        free(s);
        s = next;
    }
}

recut_status pipeline_run(const pipeline *plan, recut_error *err) {
    assert(plan->stage_count <= PIPELINE_MOST_STAGES && plan->threads > 0 && plan->window > 0);
    pool p = {.plan = plan,
              .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
              .changed = PTHREAD_COND_INITIALIZER,
              .side_task_done = PTHREAD_COND_INITIALIZER,
              .stopped_at = UINT64_MAX,
              .err = err,
              .helpers = os_calloc(plan->threads, sizeof(pthread_t)),
              .most_helpers = plan->threads - 1};
    if (p.helpers == NULL) {
        return FAIL_MEMORY(err);
    }
    p.callers_warnings = warnings_hold(NULL);
    work(&p);
    for (size_t i = 0; i < p.started; i++) {
        pthread_join(p.helpers[i], NULL);
    }
    for (side_task *task = p.side_tasks; task != NULL; task = task->next) {
        task->pool = NULL;
    }
    warnings_hold(p.callers_warnings);
    if (p.active != NULL && p.active->sequence == p.stopped_at) {
        warnings_release(&p.active->warnings);
    }
    free_slots(plan, p.active);
    free_slots(plan, p.spare);
    free(p.helpers);
    pthread_cond_destroy(&p.side_task_done);
    pthread_cond_destroy(&p.changed);
    pthread_mutex_destroy(&p.lock);
    return p.outcome;
}

typedef struct {
    size_t next, count;
    recut_status (*task)(void *context, size_t index, recut_error *err);
    void *context;
} each;

static recut_status each_claim(void *context, void *item, recut_error *err) {
    (void)err;
    each *e = context;
    *(size_t *)item = e->next;
    return e->next++ < e->count ? RECUT_OK : RECUT_END;
}

static recut_status each_run(void *context, void *item, recut_error *err) {
    const each *e = context;
    return e->task(e->context, *(size_t *)item, err);
}

recut_status parallel_each(size_t threads, size_t count,
                           recut_status (*task)(void *context, size_t index, recut_error *err), void *context,
                           recut_error *err) {
    static const pipeline_stage stages[] = {{each_claim, true}, {each_run, false}};
    each e = {0, count, task, context};
    threads = max_size(1, min_size(threads, count));
    pipeline plan = {stages, COUNT_OF(stages), &e, threads, threads, sizeof(size_t), NULL, NULL};
    return pipeline_run(&plan, err);
}

typedef struct {
    side_task *(*at)(void *owner, size_t index);
    void *owner;
} side_task_list;

static recut_status run_if_waiting(void *context, size_t index, recut_error *err) {
    (void)err;
    const side_task_list *list = context;
    side_task *task = list->at(list->owner, index);
    if (task->pool == NULL) {
        side_task_await(task);
    }
    return RECUT_OK;
}

recut_status side_task_await_first(size_t threads, size_t count, side_task *(*at)(void *owner, size_t index),
                                   void *owner, recut_error *err) {
    side_task *first = at(owner, 0);
    if (first->pool == NULL && first->state == SIDE_TASK_WAITING) {
        TRY(parallel_each(threads, count, run_if_waiting, &(side_task_list){at, owner}, err));
    }
    side_task_await(first);
    return RECUT_OK;
}
