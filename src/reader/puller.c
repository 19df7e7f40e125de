#include "reader/puller.h"

void puller_init(puller *p, recut_status (*read)(void *context, recut_error *err), void *context, void *slot,
                 size_t item_size, const cancel_token *cancel) {
    p->stopping.parent = cancel;
    p->queue = (handoff){
        .produce = read, .context = context, .slot = slot, .item_size = item_size, .stopping = &p->stopping};
}

recut_status puller_put(puller *p, void *item, recut_error *err) {
    /* To a reading, RECUT_END would be a success, after which it publishes its rejects. */
    recut_status status = handoff_put(&p->queue, item, err);
    if (status == RECUT_END) {
        return FAIL_CANCELLED(err);
    }
    return status;
}

static recut_status take(puller *p, void *item, recut_error *err) {
    int fault = p->queue.started ? 0 : handoff_start(&p->queue);
    if (fault != 0) {
        return FAIL_OS(err, fault, "cannot start a thread");
    }
    return handoff_take(&p->queue, item, err);
}

recut_status puller_next(puller *p, void *item, recut_error *err) {
    if (p->outcome.code == RECUT_OK && (p->outcome.code = take(p, item, &p->outcome)) != RECUT_OK) {
        puller_close(p);
    }
    if (p->outcome.code > RECUT_END) {
        *err = p->outcome;
    }
    return p->outcome.code;
}

void puller_close(puller *p) {
    p->stopping.cancelled = true;
    handoff_close(&p->queue);
}
