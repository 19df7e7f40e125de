/* Writes a table's rows as related tables of text. Their bytes depend only on the types and the rows. */
#ifndef RECUT_RELATED_TEXT_WRITER_H
#define RECUT_RELATED_TEXT_WRITER_H

#include "record/form.h"
#include "sink/part_files.h"
#include "table/related.h"

/* The writer borrows all of it. */
typedef struct {
    const data_type *table;
    size_t column_count; /* with those inside structs and lists */
    const related_tables *related;
    const part_files *files;
    form_kind form; /* csv, excel or tsv */
    size_t threads;
} text_plan;

/* Its functions are like those of parquet/writer.h. */
typedef struct text_writer text_writer;

recut_status text_writer_open(const text_plan *plan, text_writer **opened, recut_error *err);
recut_status text_writer_take(text_writer *w, column *table, size_t rows, recut_error *err);
recut_status text_writer_finish(text_writer *w, recut_error *err);
void text_writer_close(text_writer *w);

#endif
