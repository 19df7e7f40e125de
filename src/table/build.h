/* Drives the scan of a table on the pool. Workers build each batch of records into small columns that stay in
 * their caches, and the ordered step gives those to a receiver. It also builds whatever a worker left, which
 * bounds the workers' memory. */
#ifndef RECUT_TABLE_BUILD_H
#define RECUT_TABLE_BUILD_H

#include "reader/input_set.h"
#include "table/scan.h"

/* Its functions are called one at a time. */
typedef struct {
    void *context;
    /* Before the rows. It may borrow SCHEMA and WANTED until END. Under a guess (table/guess.h) it may be
     * called again after END, and all the rows before are then to be dropped. */
    recut_status (*begin)(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err);
    /* The next ROWS, at least one, in the children of TABLE. It may exchange or take their buffers, or read
     * them in a write that waits (base/deferred_write.h). MISFITS are those of their batch so far. */
    recut_status (*take)(void *context, column *table, size_t rows, const findings *misfits,
                         recut_error *err);
    /* After each BEGIN, once the pool has stopped, and whether or not anything failed. May be NULL. */
    recut_status (*end)(void *context, recut_error *err);
    /* After END, if it has had all its rows. The rejects are published only once this has succeeded, so all
     * that is slow or may fail belongs here. May be NULL. */
    recut_status (*finish)(void *context, recut_error *err);
} table_receiver;

/* Ends R, and finishes it if STATUS, the reading's, is RECUT_OK. Returns the outcome. */
recut_status table_receiver_conclude(table_receiver r, recut_status status, recut_error *err);

/* Reads all of IN, and finishes it. A failure comes after the rows before it. */
recut_status table_build(input_set *in, const table_schema *schema, const column_list *wanted,
                         table_receiver receiver, recut_error *err);

/* The rest is that function in parts, for table/guess.c. */

/* Starts as all zeros, and must not move. */
typedef struct {
    input_set *in;
    table_config config;
    table_plan plan;
    table_receiver receiver;
    size_t threads;
    size_t worker_bytes; /* for one batch; 0 if workers build nothing */
    table_scan scan;     /* the ordered step's */
    bool has_begun;
} build;

typedef struct {
    row_builder rows;
    batch_progress at;
} build_scratch;

/* Close RUN even after a failure. */
recut_status build_open(build *run, input_set *in, const table_schema *schema, const column_list *wanted,
                        table_receiver receiver, recut_error *err);

/* Whether build_work would build B. S is then ready for it. */
recut_status build_prepare(const build *run, const batch *b, build_scratch *s, bool *builds,
                           recut_error *err);

/* These three are a consumer's, with a build as the context. */
recut_status build_work(void *context, const batch *b, void *scratch, recut_error *err);
recut_status build_commit(void *context, const batch *b, void *scratch, recut_error *err);
void build_free_scratch(void *context, void *scratch);

/* STATUS is the reading's. If that is no failure, it finishes the input. Returns the outcome. */
recut_status build_close(build *run, recut_status status, recut_error *err);

#endif
