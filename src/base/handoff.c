#include "base/handoff.h"

#include "base/os.h"
#include "base/platform/timed_wait.h"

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
    timed_wait_init(&h->changed);
    int fault = os_thread_start(&h->thread, run_producer, h);
    h->started = fault == 0;
    return fault;
}

recut_status handoff_put(handoff *h, void *item, recut_error *err) {
    handoff_await_taken(h);
    pthread_mutex_lock(&h->lock);
    recut_status status = h->closing ? RECUT_END : exchange(h, item, err);
    announce_and_unlock(h);
    return status;
}

void handoff_await_taken(handoff *h) {
    pthread_mutex_lock(&h->lock);
    while (h->is_full && !h->closing && !is_cancelled(h->stopping)) {
        timed_wait(&h->changed, &h->lock, CANCEL_POLL_MS);
    }
    pthread_mutex_unlock(&h->lock);
}

recut_status handoff_take(handoff *h, void *item, recut_error *err) {
    pthread_mutex_lock(&h->lock);
    while (!h->is_full && h->outcome.code == RECUT_OK && !is_cancelled(h->stopping)) {
        timed_wait(&h->changed, &h->lock, CANCEL_POLL_MS);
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
