#include "table/head.h"

typedef struct {
    table_receiver next;
    uint64_t left;
} head;

static recut_status begin(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err) {
    const head *h = context;
    return h->next.begin(h->next.context, schema, wanted, err);
}

static recut_status take(void *context, column *table, size_t rows, const findings *misfits,
                         recut_error *err) {
    head *h = context;
    if (rows > h->left) {
        rows = (size_t)h->left;
        column_truncate(table, rows);
    }
    h->left -= rows;
    TRY(h->next.take(h->next.context, table, rows, misfits, err));
    return h->left > 0 ? RECUT_OK : RECUT_END;
}

recut_status table_build_head(input_set *in, const table_schema *schema, const column_list *wanted,
                              uint64_t most_rows, table_receiver receiver, recut_error *err) {
    if (most_rows == ALL_ROWS) {
        return table_build(in, schema, wanted, receiver, err);
    }
    head h = {receiver, most_rows};
    build run = {0};
    recut_status status =
        build_open(&run, in, schema, wanted, (table_receiver){&h, begin, .take = take}, err);
    const consumer use = {.context = &run,
                          .work = build_work,
                          .commit = build_commit,
                          .scratch_size = sizeof(build_scratch),
                          .free_scratch = build_free_scratch,
                          .threads = run.threads};
    status = status == RECUT_OK && most_rows > 0 ? input_set_read(in, &use, err) : status;
    if (status != RECUT_OK || h.left > 0) {
        run.receiver = receiver;
        return build_close(&run, status, err);
    }
    status = table_receiver_conclude(receiver, RECUT_OK, err);
    build_close(&run, RECUT_END, err);
    return status;
}
