#include "parquet/encoding_queue.h"

/* Small pages share a task. */
#define TASK_BYTES (512 * KIB)

static size_t ring_size(const encoding_queue *q) {
    return min_size(3 * q->threads, MOST_ENCODING_TASKS);
}

static encoding_task *task_of(encoding_queue *q, uint64_t number) {
    return &q->ring[number % ring_size(q)];
}

static void encode_pages(side_task *task) {
    encoding_task *t = (encoding_task *)task;
    for (size_t i = 0; t->status == RECUT_OK && i < ARRAY_COUNT(t->pages); i++) {
        t->status = page_encode(&t->encoder, t->pages.items[i], &t->failure);
    }
}

static side_task *pending_task(void *owner, size_t index) {
    encoding_queue *q = owner;
    return &task_of(q, q->done + index)->task;
}

static recut_status await_oldest(encoding_queue *q, recut_error *err) {
    encoding_task *t = task_of(q, q->done);
    TRY(side_task_await_first(q->threads, q->offered - q->done, pending_task, q, err));
    if (t->status != RECUT_OK) {
        *err = t->failure;
        return t->status;
    }
    t->pages.bytes.length = t->bytes = 0;
    q->done++;
    return RECUT_OK;
}

recut_status encoding_queue_add(encoding_queue *q, page_list *pages, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(*pages); i++) {
        TRY(q->offered - q->done == ring_size(q) ? await_oldest(q, err) : RECUT_OK);
        encoding_task *t = task_of(q, q->offered);
        const page_content *content = &pages->items[i]->content;
        TRY(ARRAY_APPEND(t->pages, &pages->items[i], err));
        t->bytes += content->definitions.length + content->values.length + content->indexes.length;
        if (t->bytes >= TASK_BYTES || i + 1 == ARRAY_COUNT(*pages)) {
            t->encoder.compression = q->compression;
            side_task_offer_due(&t->task, encode_pages);
            q->offered++;
        }
    }
    pages->bytes.length = 0;
    return RECUT_OK;
}

recut_status encoding_queue_drain(encoding_queue *q, recut_error *err) {
    while (q->done < q->offered) {
        TRY(await_oldest(q, err));
    }
    return RECUT_OK;
}

void encoding_queue_free(encoding_queue *q) {
    for (encoding_task *t = q->ring; t < q->ring + MOST_ENCODING_TASKS; t++) {
        side_task_withdraw(&t->task);
        buffer_free(&t->pages.bytes);
        page_encoder_free(&t->encoder);
    }
}
