#include "invocation.h"

#include <recut/table.h>

recut_status verb_tables(invocation *call, recut_error *err) {
    /* These are arguments of the function, and no options of a table. */
    buffer_free(&call->options->output);
    buffer_free(&call->options->as);
    buffer_free(&call->options->compress);
    const char *directory = call->given[FLAG_TABLES_FOLDER];
    recut_source *source = NULL;
    recut_status status = invocation_source(call, &source, err);
    if (status == RECUT_OK) {
        status = recut_write_tables(call->options, source, directory != NULL ? directory : "-",
                                    call->given[FLAG_TABLES_FORM], call->given[FLAG_TABLES_CODEC], err);
    }
    recut_source_free(source);
    return status;
}
