#include "api/table_passes.h"
#include "base/escape.h"
#include "invocation.h"
#include "record/output_name.h"
#include "status_line.h"

#include <stdlib.h>

static recut_status begin(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err) {
    (void)context, (void)schema, (void)wanted, (void)err;
    return RECUT_OK;
}

static recut_status drop_rows(void *context, column *table, size_t rows, const findings *misfits,
                              recut_error *err) {
    (void)context, (void)table, (void)rows, (void)misfits, (void)err;
    return RECUT_OK;
}

/* Inference only passes over bad records. It takes a reading of the rows to set them aside. */
static recut_status describe(const invocation *call, recut_source *source, char **text, recut_error *err) {
    const bool has_rejects = call->options->rejects.data != NULL;
    const table_opening how = {.scopes = SCOPES_OF_TABLES | SCOPE_OUTPUT, .gives_no_rows = !has_rejects};
    recut_table *table = NULL;
    TRY(table_open(call->options, source, how, &table, &(bool){false}, err));
    const table_receiver nowhere = {.begin = begin, .take = drop_rows};
    recut_status status =
        has_rejects ? table_read_rows(table, table->options, (record_chooser){0}, nowhere, err) : RECUT_OK;
    status = status == RECUT_OK ? recut_table_schema_text(table, text, err) : status;
    recut_table_close(table);
    return status;
}

static recut_status print(const invocation *call, const char *text, sink *out, recut_error *err) {
    status_line_give_way(call);
    TRY(sink_write(out, text, strlen(text), err));
    return sink_commit(out, err);
}

recut_status verb_schema(invocation *call, recut_error *err) {
    const char *name = option_string(&call->options->output);
    TRY(output_name_check(call->options, err));
    if (name != NULL && output_name_form(name) != FORM_RAW) {
        return FAIL(err, RECUT_USAGE, "%s: a schema file is neither CSV nor JSON; name it .schema",
                    ESCAPED(name));
    }
    recut_source *source = NULL;
    sink *out = NULL;
    char *text = NULL;
    recut_status status = invocation_source(call, &source, err);
    status = status == RECUT_OK ? sink_open(name, call->options->cancel, &out, err) : status;
    status = status == RECUT_OK ? describe(call, source, &text, err) : status;
    status = status == RECUT_OK ? print(call, text, out, err) : status;
    free(text);
    sink_free(out);
    recut_source_free(source);
    return status;
}
