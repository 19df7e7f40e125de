/* What the options ask of a table, and the fields that they take from each record. */
#ifndef RECUT_TABLE_TABLE_CONFIG_H
#define RECUT_TABLE_TABLE_CONFIG_H

#include "fields/cell_block.h"
#include "fields/members.h"
#include "record/form.h"
#include "record/selector.h"
#include "table/scalar.h"
#include "table/type.h"

#define RECORD_COLUMN_NAME "record"

typedef enum {
    COLUMNS_OF_KEYS, /* those of "fields" */
    COLUMNS_OF_ROWS,
    COLUMNS_OF_MEMBERS, /* the children of a record that is a tree */
    COLUMNS_OF_TEXT     /* the record is its one column */
} column_origin;

/* Threads may share one. It borrows the framing, and must not move. */
typedef struct {
    const framing *framing;
    column_origin origin;
    form form; /* for its "fields" and "with" */
    spelling spelling;
    data_type given;        /* by "types" */
    bool is_pinned;         /* those are all the columns, and come from "schema" too */
    bool pins_whole_record; /* a record that is a tree is the one column */
    bool needs_only_shapes; /* for table/text_table.h: typed values are not looked into */
} table_config;

/* Close *CONFIG even after a failure. */
recut_status table_config_open(const framing *f, table_config *config, recut_error *err);
void table_config_close(table_config *config);

/* For the reading: it checks headers against "fields", and warns of odd widths and of fields never found. */
record_validator table_validator(const table_config *config);

/* The names of the fields that row_split gives for IN, if it has a header or the origin is not rows. They are
 * distinct, also from those of "with". *NAMES is empty, and is to be freed even after a failure. */
recut_status table_field_names(const table_config *config, const input *in, name_list *names,
                               recut_error *err);

/* One thread's working memory, for every origin but members. Starts as all zeros. */
typedef struct {
    const field *fields; /* the last record's */
    size_t count;

    selector keys;
    field_list columns;
    field whole;
    cell_block cells;
} row_splitter;

/* Call it for each batch. */
recut_status row_splitter_begin(row_splitter *s, const table_config *config, const input *in,
                                recut_error *err);

/* Of a row's fields, only the first MOST are given, though all are counted. A failure for the record's own
 * sake has a text that names no place. */
recut_status row_split(row_splitter *s, const table_config *config, const batch *b, slice record, size_t most,
                       recut_error *err);

/* Fills the splitter's cells with some of the COUNT rows from FROM on, each with WIDTH fields; perhaps none.
 */
recut_status row_split_block(row_splitter *s, const table_config *config, const batch *b, size_t from,
                             size_t count, size_t width, recut_error *err);

void row_splitter_free(row_splitter *s);

/* The threads that read a table. More would only wait for the ordered step, and each holds memory. */
size_t table_threads(const recut_options *options);

/* Whether B is left to the ordered step: the short batch at a seam is not worth a second set of columns. */
bool batch_is_left_to_commit(const recut_options *options, const batch *b);

#endif
