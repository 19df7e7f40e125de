/* Reads the inputs on threads of its own and deals their accepted records into splits, staying just ahead of
 * the mappers: so they never wait on the reader's order, and copies of piped input do not pile up. */
#ifndef RECUT_JOB_SPLIT_QUEUE_H
#define RECUT_JOB_SPLIT_QUEUE_H

#include "job/engine.h"
#include "job/map_input.h"

typedef struct planner planner;

recut_status planner_start(engine *e, planner **started, recut_error *err);

/* Waits for the next split, which is the caller's to free. Returns RECUT_END when none is left. */
recut_status planner_next(planner *p, split **next, recut_error *err);

/* Any thread may tell it how far the mappers have come. */
void planner_note_mapped(planner *p, uint64_t bytes, uint64_t records);

/* Call it once the splits have run out or the job is stopping. It notes any failure of the reading. */
void planner_close(planner *p);

/* The index of the first record of B, from FROM on, that starts at or after OFFSET; else its count. */
size_t first_record_from(const batch *b, size_t from, uint64_t offset);

#endif
