/* The writers behind form_append. */
#ifndef RECUT_RECORD_WRITERS_H
#define RECUT_RECORD_WRITERS_H

#include "record/column_names.h"

/* One or more records that follow one another in a batch. */
typedef struct {
    const batch *batch;
    size_t first, count;
    size_t *ends;       /* NULL, or gets the output's length after each */
    size_t most_length; /* of the output, for run_end_record */
} record_run;

static inline const span *run_spans(const record_run *run) {
    return run->batch->spans + run->first;
}

static inline void run_note_end(const record_run *run, size_t index, size_t length) {
    if (run->ends != NULL) {
        run->ends[index] = length;
    }
}

/* The same, and makes it the run's last record if the output is long enough. */
static inline void run_end_record(record_run *run, size_t index, size_t length) {
    run_note_end(run, index, length);
    run->count = length >= run->most_length ? index + 1 : run->count;
}

/* Its records are rows under a header. */
static inline bool form_is_table(const form *f) {
    return f->kind == FORM_CSV || f->kind == FORM_EXCEL || f->kind == FORM_TSV;
}

/* WHAT is neither WITH_FILE nor WITH_KEY. LINES belongs to B. */
static inline uint64_t record_place(with_field what, const batch *b, size_t index, line_finder *lines) {
    size_t begin = b->spans[index].begin;
    return what == WITH_NUMBER ? b->start.number + index
           : what == WITH_LINE ? batch_line_at(b, begin, lines)
                               : b->start.offset + begin;
}

typedef recut_status record_writer(const form *f, record_run *run, buffer *out, recut_error *err);

/* These heed no "with", which write_with_places adds to them. */
record_writer write_unchanged, write_verbatim, write_lines, write_members;
recut_status write_with_places(const form *f, record_writer *write, record_run *run, buffer *out,
                               recut_error *err);

typedef record_writer write_table_kernel;
DECLARE_KERNEL(write_table);

/* F is a table. */
typedef recut_status write_header_row_kernel(const form *f, const column_names *names, buffer *out,
                                             recut_error *err);
DECLARE_KERNEL(write_header_row);

#endif
