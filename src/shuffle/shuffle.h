/* The one sort: pairs go in from several threads, and come out by partition, in the order of their keys'
 * unsigned bytes, equal keys in input order. What does not fit in memory passes through temporary files:
 * at most two with one thread, and 19 with many.
 *
 * Open it, fill it through writers, flush them all, finish it, then read each partition once. Any other
 * order of keys is had by encoding them. A combiner sorts one task's output in a shuffle of its own. */
#ifndef RECUT_SHUFFLE_SHUFFLE_H
#define RECUT_SHUFFLE_SHUFFLE_H

#include "base/bytes.h"
#include "base/cancel_token.h"
#include "base/progress.h"

typedef struct shuffle shuffle;

/* What readers are given. */
typedef enum {
    SHUFFLE_LINES,  /* text: each key and then its value, with nothing added */
    SHUFFLE_VALUES, /* text: each value, with nothing added */
    SHUFFLE_PAIRS   /* keys, and the values of each */
} shuffle_output;

typedef struct {
    shuffle_output output;
    size_t partitions; /* at least 1 */
    size_t threads;    /* at least 1; fewer are used if memory is small */
    size_t readers;    /* the most that are open at once, 0 for 1; they share the threads and the memory */
    uint64_t memory;   /* besides 200K in each writer, and copies of long pairs on their way out */
    const char *tmp;   /* borrowed */
    const cancel_token *cancel; /* or NULL; ends any step */
    progress *progress;         /* or NULL; finishing begins its phases, and reading advances them */
} shuffle_plan;

recut_status shuffle_open(const shuffle_plan *plan, shuffle **opened, recut_error *err);

/* After its readers are closed. Accepts NULL. */
void shuffle_close(shuffle *s);

/* Hadoop's HashPartitioner on a Text key. */
size_t shuffle_partition_of(slice key, size_t partitions);

/* Where pairs stand in the input, such as a file's ordinal and a batch's offset, or a task's number.
 * MAJOR is below UINT64_MAX. */
typedef struct {
    uint64_t major, minor;
} shuffle_place;

/* One thread at a time uses a writer, and several writers may work at once. It starts as all zeros, and may
 * be begun again after a flush. Adding and flushing may wait for a spill, or make it; once a spill has
 * failed, every writer gets that failure. */
typedef struct {
    shuffle *shuffle;
    shuffle_place place;
    buffer pairs, samples;
    slice long_key, long_value; /* borrowed during a flush: the bytes of a last pair too long to copy twice */
    size_t count, bytes;
    int64_t until_sample;
    uint64_t random;
} shuffle_writer;

/* Equal keys come out by PLACE, then in the order in which they were added. Places may be begun in any
 * order, but no two writers hold the same one at once. */
void shuffle_begin(shuffle *s, shuffle_place place, shuffle_writer *w);

/* Copies the pair, whose bytes may be any. */
recut_status shuffle_add(shuffle_writer *w, size_t partition, slice key, slice value, recut_error *err);

/* Adds whole LF-ended lines that lie in a buffer, each to shuffle_partition_of its key. The key is what
 * precedes the first tab, or else the LF, and the value is all the rest: so SHUFFLE_LINES gives the lines
 * back as they were. */
recut_status shuffle_add_lines(shuffle_writer *w, slice lines, recut_error *err);

recut_status shuffle_flush(shuffle_writer *w, recut_error *err);

/* Drops what was not flushed. */
void shuffle_writer_free(shuffle_writer *w);

/* Call it once, when every writer is flushed. */
recut_status shuffle_finish(shuffle *s, recut_error *err);

typedef struct {
    uint64_t pairs, bytes;  /* that were flushed; the bytes are those of keys and values */
    uint64_t spilled_pairs; /* written to disk, each time counted */
} shuffle_totals;

/* While no writer is at work. */
shuffle_totals shuffle_totals_of(const shuffle *s);

/* One thread at a time uses a reader; threads of its own work ahead of it. After a failure it can only be
 * closed, which it may be at any time. */
typedef struct shuffle_reader shuffle_reader;

recut_status shuffle_reader_open(shuffle *s, size_t partition, shuffle_reader **opened, recut_error *err);

/* For text. Returns RECUT_OK with the text of some whole pairs, usually about 1M,
 * RECUT_END or a failure. *TEXT lies in a buffer and lasts until the next call. */
recut_status shuffle_next_text(shuffle_reader *r, slice *text, recut_error *err);

/* For pairs. Passes over what is left of the last key's values. Returns RECUT_OK, RECUT_END or a failure.
 * *KEY lasts until the next call of this function. */
recut_status shuffle_next_key(shuffle_reader *r, slice *key, recut_error *err);

/* Returns RECUT_END after the key's last value. *VALUE lasts until the next call on R. */
recut_status shuffle_next_value(shuffle_reader *r, slice *value, recut_error *err);

typedef struct {
    uint64_t pairs, keys; /* the keys are the distinct ones: Hadoop's input groups */
} shuffle_counts;

/* Of the whole partition once RECUT_END is reached; until then, of what the reader has had in hand. */
shuffle_counts shuffle_reader_counts(const shuffle_reader *r);

/* Accepts NULL. */
void shuffle_reader_close(shuffle_reader *r);

/* It may exchange TEXT for another buffer. */
typedef struct {
    recut_status (*take)(void *context, buffer *text, recut_error *err);
    void *context;
} text_taker;

/* For text, instead of a reader. The threads that make it give it to TO, in an ordered stage of their pool,
 * so they can also write it. Adds to *COUNTS. */
recut_status shuffle_give_text(shuffle *s, size_t partition, text_taker to, shuffle_counts *counts,
                               recut_error *err);

#endif
