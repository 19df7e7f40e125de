/* Encodes pages on the worker pool, a few behind the thread that adds them, so that an idle thread always
 * finds one to take. Outside a pool they are gathered, and then encoded together. */
#ifndef RECUT_PARQUET_ENCODING_QUEUE_H
#define RECUT_PARQUET_ENCODING_QUEUE_H

#include "base/pipeline.h"
#include "parquet/page.h"

/* More would take memory that the table needs. */
enum { MOST_ENCODING_TASKS = 12 };

typedef struct {
    side_task task; /* first, so that it can be taken for the whole */
    page_list pages;
    size_t bytes;
    page_encoder encoder;
    recut_status status;
    recut_error failure;
} encoding_task;

/* Starts as zeros but for the first two members, and must not move. One thread uses it at a time.
 * Tasks are numbered from 0. Those before DONE have ended, and task OFFERED is being filled. */
typedef struct {
    codec compression;
    size_t threads;
    uint64_t done, offered;
    encoding_task ring[MOST_ENCODING_TASKS];
} encoding_queue;

/* It borrows the pages, and leaves the list empty. They are encoded once DONE reaches what OFFERED now is. */
recut_status encoding_queue_add(encoding_queue *q, page_list *pages, recut_error *err);

recut_status encoding_queue_drain(encoding_queue *q, recut_error *err);

void encoding_queue_free(encoding_queue *q);

#endif
