/* The writers behind form_append. */
#ifndef RECUT_RECORD_WRITERS_H
#define RECUT_RECORD_WRITERS_H

#include "record/form.h"

/* One or more records that follow one another in a batch. */
typedef struct {
    const batch *batch;
    size_t first, count;
    size_t *ends; /* NULL, or gets the output's length after each */
} record_run;

static inline const span *run_spans(record_run run) {
    return run.batch->spans + run.first;
}

static inline void run_note_end(record_run run, size_t index, size_t length) {
    if (run.ends != NULL) {
        run.ends[index] = length;
    }
}

static inline bool form_is_table(const form *f) {
    return f->kind == FORM_CSV || f->kind == FORM_EXCEL;
}

typedef recut_status record_writer(const form *f, record_run run, buffer *out, recut_error *err);

record_writer write_unchanged, write_lines, write_json, write_rows;

/* Appends the fields of RECORD as one row of the table form F. SCRATCH is the caller's to free. */
recut_status append_row(const form *f, const framing *of, slice record, buffer *scratch, buffer *out,
                        recut_error *err);

#endif
