#include "api/parquet.h"

#include "api/table_passes.h"
#include "options/spelling.h"
#include "parquet/output.h"
#include "reader/public_source.h"
#include "verbs/sort_rows.h"

static recut_status fill_in_order(parquet_output *file, recut_source *source, const sort_request *order,
                                  recut_error *err) {
    row_sort rows = {0};
    recut_status status = row_sort_open(&rows, file->options, order, parquet_output_receiver(file), err);
    if (status == RECUT_OK) {
        status = table_give_rows(file->options, source, row_sort_chooser(&rows), row_sort_receiver(&rows),
                                 true, err);
    }
    row_sort_close(&rows);
    return status;
}

recut_status parquet_write(const recut_options *options, recut_source *source, record_chooser chooser,
                           const sort_request *order, recut_error *err) {
    parquet_output file = {0};
    recut_status status = parquet_output_open(&file, options, err);
    if (status == RECUT_OK) {
        status = order != NULL
                     ? fill_in_order(&file, source, order, err)
                     : table_give_rows(file.options, source, chooser, parquet_output_receiver(&file),
                                       sink_is_staged(file.out), err);
    }
    return parquet_output_close(&file, status, err);
}

/* *COPY is to be freed even after a failure. */
static recut_status add_output(const recut_options *options, const char *path, const char *compression,
                               recut_options **copy, recut_error *err) {
    TRY(options_copy(options, copy, err));
    TRY(options_check_scope(*copy, SCOPES_OF_TABLES, "a table", err));
    TRY(options_set(*copy, "output", path, err));
    return compression != NULL ? options_set(*copy, "compress", compression, err) : RECUT_OK;
}

recut_status recut_write_parquet(const recut_options *options, recut_source *source, const char *path,
                                 const char *compression, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    recut_options *own = NULL;
    recut_status status = add_output(options, path, compression, &own, err);
    if (status == RECUT_OK) {
        own->cancel = public_source_token(source);
        status = parquet_write(own, source, (record_chooser){0}, NULL, err);
    }
    recut_options_free(own);
    return publish_failure(options, status, err, error);
}

recut_status recut_table_write_parquet(recut_table *table, const char *path, const char *compression,
                                       recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    recut_options *own = NULL;
    parquet_output file = {0};
    recut_status status = add_output(table->whole->options, path, compression, &own, err);
    status = status == RECUT_OK ? parquet_output_open(&file, own, err) : status;
    if (status == RECUT_OK) {
        status =
            table_read_rows(table, file.options, (record_chooser){0}, parquet_output_receiver(&file), err);
    }
    status = parquet_output_close(&file, status, err);
    recut_options_free(own);
    return publish_failure(table->whole->options, status, err, error);
}
