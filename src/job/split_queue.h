/* Reads the inputs on threads of its own and groups their accepted records into splits, staying just ahead of
 * the mappers: so they never wait on the reader's order, and copies of piped input do not pile up. */
#ifndef RECUT_JOB_SPLIT_QUEUE_H
#define RECUT_JOB_SPLIT_QUEUE_H

#include "job/engine.h"
#include "job/map_input.h"

typedef struct split_queue split_queue;

recut_status split_queue_start(engine *e, split_queue **started, recut_error *err);

/* Waits for the next split, which is the caller's to free. Returns RECUT_END when none is left. */
recut_status split_queue_next(split_queue *p, map_input **next, recut_error *err);

/* Any thread may tell it how far the mappers have come. */
void split_queue_note_mapped(split_queue *p, uint64_t bytes, uint64_t records);

/* Call it once the splits have run out or the job is stopping. It notes any failure of the reading. */
void split_queue_close(split_queue *p);

#endif
