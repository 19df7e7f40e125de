/* Where a job's parts go: into a directory, or one after another to standard output. */
#ifndef RECUT_JOB_OUTPUT_H
#define RECUT_JOB_OUTPUT_H

#include "job/plan.h"
#include "job/spool.h"
#include "sink/part_folder.h"

typedef struct {
    const job_plan *plan;
    codec compression;
    size_t threads_per_part; /* that compress it, and their memory */
    uint64_t memory_per_part;
    part_folder *folder; /* exactly one of these two is set */
    sink *standard;
    _Atomic uint64_t turn; /* the sequence of the part that alone may use STANDARD */
    _Atomic uint64_t bytes;
} job_output;

/* Leaves *CHOSEN alone without the option "compress". */
recut_status output_choose_codec(const recut_options *options, codec *chosen, recut_error *err);

recut_status output_open(const job_plan *plan, job_output *out, recut_error *err);
recut_status output_commit(job_output *out, recut_error *err);

/* Safe on all zeros and after a failure. */
void output_close(job_output *out);

/* One task's share. One thread at a time uses it. */
typedef struct {
    job_output *out;
    uint64_t sequence, number;
    sink *file;    /* made by the first write */
    spool waiting; /* what was written to standard output out of turn */
} part;

/* Sequences count from 0 without a gap. NUMBER goes into the file's name. */
part part_begin(job_output *out, uint64_t sequence, uint64_t number);

recut_status part_write(part *p, slice bytes, recut_error *err);

/* The same, but BYTES are taken as by sink_take. */
recut_status part_take(part *p, buffer *bytes, recut_error *err);

/* On standard output, parts must end in sequence. */
recut_status part_end(part *p, recut_error *err);

/* Safe on all zeros, and twice. */
void part_free(part *p);

#endif
