#include "shuffle/shuffle.h"

#include "base/os.h"
#include "base/work_kind.h"
#include "shuffle/spill.h"

#include <stdlib.h>

recut_status shuffle_open(const shuffle_plan *plan, shuffle **opened, recut_error *err) {
    *opened = NULL;
    isa kernels;
    TRY(isa_choose(&kernels, err));
    shuffle *s = os_malloc(sizeof *s);
    if (s == NULL) {
        return FAIL_MEMORY(err);
    }
    budget limits = budget_for(plan);
    *s = (shuffle){.plan = *plan,
                   .limits = limits,
                   .isa = kernels,
                   .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                   .filling = PTHREAD_RWLOCK_INITIALIZER,
                   .store.limit = limits.pairs,
                   .runs = indexed_runs_for(plan, limits.index_gap, limits.threads)};
    *opened = s;
    return RECUT_OK;
}

void shuffle_close(shuffle *s) {
    if (s != NULL) {
        buckets_free(&s->buckets);
        indexed_runs_free(&s->runs);
        store_free(&s->store);
        pthread_rwlock_destroy(&s->filling);
        pthread_mutex_destroy(&s->lock);
        free(s);
    }
}

/* The other writers wait meanwhile, and leave every core to the spill. */
static recut_status make_room(shuffle *s, const shuffle_writer *w, recut_error *err) {
    if (s->failure.code == RECUT_OK && !store_has_room(&s->store, w)) {
        pthread_rwlock_wrlock(&s->filling);
        work_kind outer = work_kind_set(WORK_ORDERED);
        if (spill_store(s, err) != RECUT_OK) {
            s->failure = *err;
        }
        work_kind_set(outer);
        pthread_rwlock_unlock(&s->filling);
    }
    if (s->failure.code != RECUT_OK) {
        *err = s->failure;
    }
    return s->failure.code;
}

recut_status shuffle_accept(shuffle *s, const shuffle_writer *w, recut_error *err) {
    if (is_cancelled(s->plan.cancel)) {
        return FAIL_CANCELLED(err);
    }
    segment *claimed = NULL;
    pthread_mutex_lock(&s->lock);
    recut_status status = make_room(s, w, err);
    if (status == RECUT_OK && (status = store_claim(&s->store, w, &claimed, err)) == RECUT_OK) {
        s->totals.pairs += w->count;
        s->totals.bytes += w->bytes;
        pthread_rwlock_rdlock(&s->filling);
    }
    pthread_mutex_unlock(&s->lock);
    if (status == RECUT_OK) {
        segment_fill(claimed, w);
        pthread_rwlock_unlock(&s->filling);
    }
    return status;
}

recut_status shuffle_finish(shuffle *s, recut_error *err) {
    progress_begin_phase(s->plan.progress, "sorting", s->totals.bytes);
    bool has_pairs = s->store.pair_count > 0;
    if (runs_count(&s->runs.pairs) == 0) {
        return has_pairs ? buckets_distribute(&s->store, &s->plan, &s->limits, false, &s->buckets, err)
                         : RECUT_OK;
    }
    if (has_pairs) {
        TRY(spill_store(s, err));
    }
    store_free(&s->store);
    TRY(spill_narrow(s, err));
    progress_begin_phase(s->plan.progress, "merging", s->totals.bytes);
    return RECUT_OK;
}

shuffle_totals shuffle_totals_of(const shuffle *s) {
    return s->totals;
}
