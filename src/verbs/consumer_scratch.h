/* For a consumer that passes its batches on to another, and so keeps that one's scratch within its own. */
#ifndef RECUT_VERBS_CONSUMER_SCRATCH_H
#define RECUT_VERBS_CONSUMER_SCRATCH_H

#include "base/os.h"
#include "reader/input_set.h"

#include <stdlib.h>

/* Starts as all zeros. */
typedef struct {
    const consumer *use;
    void *scratch;
} consumer_scratch;

/* Has OUTER take no more threads than INNER does, and stop when that stops. INNER may be NULL. */
static inline void consumer_follow(consumer *outer, const consumer *inner) {
    if (inner != NULL) {
        outer->threads = inner->threads;
        outer->stopping = inner->stopping;
    }
}

static inline recut_status consumer_scratch_work(consumer_scratch *s, const consumer *use, const batch *b,
                                                 recut_error *err) {
    s->use = use;
    if (s->scratch == NULL && (s->scratch = os_calloc(1, max_size(use->scratch_size, 1))) == NULL) {
        return FAIL_MEMORY(err);
    }
    return use->work != NULL ? use->work(use->context, b, s->scratch, err) : RECUT_OK;
}

static inline recut_status consumer_scratch_commit(consumer_scratch *s, const batch *b, recut_error *err) {
    return s->use->commit != NULL ? s->use->commit(s->use->context, b, s->scratch, err) : RECUT_OK;
}

static inline void consumer_scratch_free(consumer_scratch *s) {
    if (s->scratch != NULL && s->use->free_scratch != NULL) {
        s->use->free_scratch(s->use->context, s->scratch);
    }
    free(s->scratch);
}

#endif
