#include "base/handoff.h"

#include "base/os.h"

/* With the lock held. */
static void await_change(handoff *h) {
    enum { SECOND = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += CANCEL_POLL_MS * 1000000L;
    until = (struct timespec){until.tv_sec + until.tv_nsec / SECOND, until.tv_nsec % SECOND};
    pthread_cond_timedwait(&h->changed, &h->lock, &until);
}

static void announce_and_unlock(handoff *h) {
    pthread_mutex_unlock(&h->lock);
    pthread_cond_broadcast(&h->changed);
}

static recut_status exchange(handoff *h, uint8_t *item, recut_error *err) {
    if (is_cancelled(h->stopping)) {
        return FAIL_CANCELLED(err);
    }
    uint8_t *slot = h->slot;
    for (size_t i = 0; i < h->item_size; i++) {
        uint8_t held = slot[i];
        slot[i] = item[i];
        item[i] = held;
    }
    h->is_full = !h->is_full;
    return RECUT_OK;
}

static void *run_producer(void *argument) {
    handoff *h = argument;
    recut_error outcome = {0};
    recut_status status = h->produce(h->context, &outcome);
    outcome.code = status == RECUT_OK ? RECUT_END : status;
    pthread_mutex_lock(&h->lock);
    h->outcome = outcome;
    announce_and_unlock(h);
    return NULL;
}

int handoff_start(handoff *h) {
    h->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    h->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    int fault = os_thread_start(&h->thread, run_producer, h);
    h->started = fault == 0;
    return fault;
}

recut_status handoff_put(handoff *h, void *item, recut_error *err) {
    pthread_mutex_lock(&h->lock);
    while (h->is_full && !h->closing && !is_cancelled(h->stopping)) {
        await_change(h);
    }
    recut_status status = h->closing ? RECUT_END : exchange(h, item, err);
    announce_and_unlock(h);
    return status;
}

recut_status handoff_take(handoff *h, void *item, recut_error *err) {
    pthread_mutex_lock(&h->lock);
    while (!h->is_full && h->outcome.code == RECUT_OK && !is_cancelled(h->stopping)) {
        await_change(h);
    }
    recut_status status = h->outcome.code;
    if (h->is_full || is_cancelled(h->stopping)) {
        status = exchange(h, item, err);
    } else if (status != RECUT_END) {
        *err = h->outcome;
    }
    announce_and_unlock(h);
    return status;
}

void handoff_close(handoff *h) {
    if (h->started) {
        pthread_mutex_lock(&h->lock);
        h->closing = true;
        announce_and_unlock(h);
        pthread_join(h->thread, NULL);
        pthread_cond_destroy(&h->changed);
        pthread_mutex_destroy(&h->lock);
        h->started = false;
    }
}
