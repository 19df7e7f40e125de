#include "related/output.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "parquet/output.h"

typedef struct file_form {
    const char *name, *extension;
    bool is_text;
    form_kind kind;
} file_form;

static const file_form forms[] = {{"parquet", ".parquet", false, FORM_RAW},
                                  {"csv", ".csv", true, FORM_CSV},
                                  {"excel", ".csv", true, FORM_EXCEL},
                                  {"tsv", ".tsv", true, FORM_TSV}};

static recut_status choose_form(const char *name, const file_form **chosen, recut_error *err) {
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (name == NULL || strcmp(name, forms[i].name) == 0) {
            *chosen = &forms[i];
            return RECUT_OK;
        }
    }
    return FAIL_AS(err, FORM_OF_TABLES, NULL, ESCAPED(name));
}

static recut_status open_folder(related_output *o, recut_error *err) {
    part_folder_free(o->files.folder);
    return part_folder_open(option_string(&o->options->output), &o->files.folder, err);
}

recut_status related_output_open(related_output *o, const recut_options *options, recut_error *err) {
    TRY(parquet_reading_options(options, &o->options, err));
    TRY(choose_form(option_string(&options->as), &o->form, err));
    buffer_free(&o->options->as);
    const char *usual = o->form->is_text ? "none" : "zstd";
    const char *compression = options->compress.data != NULL ? option_string(&options->compress) : usual;
    if (parquet_choose_codec(compression, &o->compression, err) != RECUT_OK) {
        return FAIL_AS(err, CODEC_OF_TABLES, NULL, ESCAPED(compression));
    }
    if (is_standard_output(option_string(&options->output))) {
        return FAIL_AS(err, TABLES_NEED_FOLDER, NULL);
    }
    TRY(refuse_shared_output(options, err));
    o->files = (part_files){NULL, &o->related.names, o->form->extension,
                            o->form->is_text ? o->compression : CODEC_NONE, o->options->cancel};
    return open_folder(o, err);
}

static void drop_writer(related_output *o) {
    parquet_writer_close(o->parquet);
    text_writer_close(o->text);
    o->parquet = NULL;
    o->text = NULL;
    related_tables_free(&o->related);
    type_free(&o->table);
}

static recut_status begin(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err) {
    (void)wanted;
    related_output *o = context;
    const bool has_files = o->related.names.count > 0;
    drop_writer(o);
    TRY(has_files ? open_folder(o, err) : RECUT_OK);
    TRY(type_copy(&schema->columns, &o->table, err));
    TRY(related_tables_make(&o->table, &o->related, err));
    TRY(part_files_create(&o->files, err));
    if (o->form->is_text) {
        const text_plan plan = {&o->table, schema->size,  &o->related,
                                &o->files, o->form->kind, o->options->jobs};
        return text_writer_open(&plan, &o->text, err);
    }
    const parquet_plan plan = {.table = &o->table,
                               .compression = o->compression,
                               .threads = o->options->jobs,
                               .tmp = options_tmp(o->options),
                               .related = &o->related,
                               .files = &o->files};
    return parquet_writer_open(&plan, &o->parquet, err);
}

static recut_status take(void *context, column *table, size_t rows, const findings *misfits,
                         recut_error *err) {
    (void)misfits;
    related_output *o = context;
    return o->form->is_text ? text_writer_take(o->text, table, rows, err)
                            : parquet_writer_take(o->parquet, table, rows, err);
}

static recut_status finish(void *context, recut_error *err) {
    related_output *o = context;
    TRY(o->form->is_text ? text_writer_finish(o->text, err) : parquet_writer_finish(o->parquet, err));
    return part_files_sync(&o->files, err);
}

table_receiver related_output_receiver(related_output *o) {
    return (table_receiver){.context = o, .begin = begin, .take = take, .finish = finish};
}

recut_status related_output_close(related_output *o, recut_status status, recut_error *err) {
    status = status == RECUT_OK ? part_folder_commit(o->files.folder, o->options->cancel, err) : status;
    drop_writer(o);
    part_folder_free(o->files.folder);
    recut_options_free(o->options);
    return status;
}
