/* A public table, and the passes over its source: one that settles the columns, and one for each use of the
 * rows. */
#ifndef RECUT_API_TABLE_PASSES_H
#define RECUT_API_TABLE_PASSES_H

#include "reader/replay.h"
#include "table/build.h"

#include <recut/table.h>

typedef ARRAY_OF(struct ArrowArray) batch_list;

struct recut_table {
    atomic_size_t references; /* the caller's, and one for each stream and each selection */
    column_list wanted;
    uint64_t most_rows;
    recut_table *whole; /* the table that was opened, which alone has the rest; it may be this one */

    recut_source *source;
    recut_options *options;
    table_schema schema;
    replay_set replays;
    batch_list loaded; /* all the rows, until a stream takes them */
    atomic_bool has_loaded;
};

typedef struct {
    unsigned scopes; /* of the options that are heeded */
    record_chooser chooser;
    const table_receiver *receiver; /* NULL, or one that can start over, for rows that are built meanwhile */
    bool samples_pipes;             /* else they are kept whole, and typed from every value */
    bool gives_no_rows;             /* so a pipe need not be kept */
} table_opening;

/* As recut_table_open, but a cancel token of OPTIONS stands before the source's. *IS_BUILT says that the
 * receiver has all the rows. */
recut_status table_open(const recut_options *options, recut_source *source, table_opening how,
                        recut_table **table, bool *is_built, recut_error *err);

/* OPTIONS are those of the whole table, or a copy of them for this reading. */
recut_status table_read_rows(recut_table *table, const recut_options *options, record_chooser chooser,
                             table_receiver receiver, recut_error *err);

/* Gives TO all the rows of SOURCE: if it can start over, usually in one reading. OPTIONS may name an output.
 */
recut_status table_give_rows(const recut_options *options, recut_source *source, record_chooser chooser,
                             table_receiver to, bool can_start_over, recut_error *err);

#endif
