/* The public functions for related tables. */
#include "api/table_passes.h"
#include "options/spelling.h"
#include "reader/public_source.h"
#include "related/output.h"

/* *COPY is to be freed even after a failure. */
static recut_status add_output(const recut_options *options, const char *directory, const char *form_name,
                               const char *compression, recut_options **copy, recut_error *err) {
    TRY(options_copy(options, copy, err));
    TRY(options_check_scope(*copy, SCOPES_OF_TABLES, "related tables", err));
    TRY(options_set(*copy, "output", directory, err));
    TRY(form_name != NULL ? options_set(*copy, "as", form_name, err) : RECUT_OK);
    return compression != NULL ? options_set(*copy, "compress", compression, err) : RECUT_OK;
}

recut_status recut_write_tables(const recut_options *options, recut_source *source, const char *directory,
                                const char *form_name, const char *compression, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    recut_options *own = NULL;
    related_output out = {0};
    recut_status status = add_output(options, directory, form_name, compression, &own, err);
    if (status == RECUT_OK) {
        own->cancel = own->cancel != NULL ? own->cancel : public_source_token(source);
        status = related_output_open(&out, own, err);
    }
    if (status == RECUT_OK) {
        status = table_give_rows(out.options, source, (record_chooser){0}, related_output_receiver(&out),
                                 true, err);
    }
    status = related_output_close(&out, status, err);
    recut_options_free(own);
    return publish_failure(options, status, err, error);
}

static recut_status describe(const recut_table *table, data_type *chosen, related_tables *related,
                             buffer *out, recut_error *err) {
    const data_type *columns = &table->whole->schema.columns;
    for (size_t i = 0; i < ARRAY_COUNT(table->wanted); i++) {
        const size_t index = table->wanted.items[i];
        data_type *copy = NULL;
        TRY(type_add_child(chosen, name_at(&columns->names, index), &copy, err));
        TRY(type_copy(&columns->children.items[index], copy, err));
    }
    TRY(related_tables_make(chosen, related, err));
    return related_tables_describe(related, out, err);
}

recut_status recut_table_related_layout(const recut_table *table, char **json, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    data_type chosen = {.kind = TYPE_STRUCT};
    related_tables related = {0};
    buffer text = {0};
    recut_status status = describe(table, &chosen, &related, &text, err);
    related_tables_free(&related);
    type_free(&chosen);
    if (status != RECUT_OK) {
        buffer_free(&text);
    }
    *json = (char *)text.data;
    return publish_failure(table->whole->options, status, err, error);
}
