/* The caller only numbers the rows of each block. A side task then writes them as text, which is gathered
 * for each file in order. A file is written a portion at a time, and each portion is compressed alone. */
#include "related/text_writer.h"

#include "base/os.h"
#include "base/pipeline.h"
#include "base/utf8.h"
#include "record/writers.h"
#include "related/text_rows.h"

#include <stdlib.h>

/* The files share the first, and the blocks under way the second. */
#define PORTIONS_BYTES (32 * MIB)
#define BLOCKS_BYTES (32 * MIB)
#define COMPRESSING_BYTES (32 * MIB)

enum { COLUMN_OVERHEAD = 1024 };

typedef struct {
    earlier_rows earlier;
    size_t end; /* of its rows in the text */
} table_in_block;

typedef struct {
    side_task task; /* first, so that it can be taken for the whole */
    const text_writer *writer;
    column table;
    size_t rows;
    ARRAY_OF(table_in_block) tables;
    ARRAY_OF(row_range) sources;
    buffer text;
    recut_status status;
    recut_error failure;
} block;

typedef struct {
    uint64_t rows;
    buffer portion;
} text_file;

/* Blocks are numbered from 0. Those from GATHERED up to OFFERED are under way. */
struct text_writer {
    text_plan plan;
    form form;
    isa kernel;
    text_file *files;
    size_t portion_bytes;
    uint64_t gathered, offered;
    size_t ring_size;
    block ring[];
};

static size_t file_count(const text_writer *w) {
    return w->plan.related->names.count;
}

static recut_status write_portion(text_writer *w, size_t index, recut_error *err) {
    buffer *portion = &w->files[index].portion;
    sink *out = NULL;
    TRY(part_files_resume(w->plan.files, index, &out, err));
    sink_use_threads(out, w->plan.threads, COMPRESSING_BYTES);
    recut_status status = sink_write(out, portion->data, portion->length, err);
    portion->length = 0;
    return sink_suspend(out, status, err);
}

static recut_status gather(text_writer *w, size_t index, slice text, recut_error *err) {
    buffer *portion = &w->files[index].portion;
    while (text.length > 0) {
        TRY(portion->length == w->portion_bytes ? write_portion(w, index, err) : RECUT_OK);
        const size_t length = min_size(text.length, w->portion_bytes - portion->length);
        TRY(buffer_append(portion, text.data, length, err));
        text = slice_from(text, length);
    }
    return RECUT_OK;
}

static recut_status write_rows(block *b, recut_error *err) {
    const text_writer *w = b->writer;
    TRY(buffer_reserve(&b->text, 0, err));
    for (size_t i = 0; i < file_count(w); i++) {
        const related_table *t = &w->plan.related->tables.items[i];
        TRY(ARRAY_RESERVE(b->sources, type_child_count(&t->columns), err));
        TRY(write_related_rows[w->kernel](&w->form, t, (row_range){&b->table, 0, b->rows},
                                          b->tables.items[i].earlier, b->sources.items, &b->text, err));
        b->tables.items[i].end = b->text.length;
    }
    return RECUT_OK;
}

static void run_block(side_task *task) {
    block *b = (block *)task;
    b->status = write_rows(b, &b->failure);
}

static side_task *pending_task(void *owner, size_t index) {
    text_writer *w = owner;
    return &w->ring[(w->gathered + index) % w->ring_size].task;
}

static recut_status gather_oldest(text_writer *w, recut_error *err) {
    block *b = &w->ring[w->gathered % w->ring_size];
    TRY(side_task_await_first(w->plan.threads, w->offered - w->gathered, pending_task, w, err));
    if (b->status != RECUT_OK) {
        *err = b->failure;
        return b->status;
    }
    for (size_t i = 0, begin = 0; i < file_count(w); begin = b->tables.items[i++].end) {
        TRY(gather(w, i, (slice){b->text.data + begin, b->tables.items[i].end - begin}, err));
    }
    buffer_recycle(&b->text);
    w->gathered++;
    return RECUT_OK;
}

static void number_rows(text_writer *w, block *b) {
    for (size_t i = 0; i < file_count(w); i++) {
        const related_table *t = &w->plan.related->tables.items[i];
        const row_range rows = range_along((row_range){&b->table, 0, b->rows}, t->sources.items, 0);
        earlier_rows *earlier = &b->tables.items[i].earlier;
        earlier->own = w->files[i].rows;
        earlier->parents = b->tables.items[t->parent].earlier.own;
        w->files[i].rows += rows.to - rows.from;
    }
}

recut_status text_writer_take(text_writer *w, column *table, size_t rows, recut_error *err) {
    TRY(w->offered - w->gathered == w->ring_size ? gather_oldest(w, err) : RECUT_OK);
    block *b = &w->ring[w->offered % w->ring_size];
    TRY(b->table.type == NULL ? column_init(&b->table, w->plan.table, err) : RECUT_OK);
    TRY(ARRAY_RESERVE(b->tables, file_count(w), err));
    column_take_rows(&b->table, table, BLOCKS_BYTES / w->ring_size);
    b->writer = w;
    b->rows = rows;
    number_rows(w, b);
    side_task_offer_due(&b->task, run_block);
    w->offered++;
    return RECUT_OK;
}

recut_status text_writer_finish(text_writer *w, recut_error *err) {
    while (w->gathered < w->offered) {
        TRY(gather_oldest(w, err));
    }
    for (size_t i = 0; i < file_count(w); i++) {
        TRY(write_portion(w, i, err));
    }
    return RECUT_OK;
}

static recut_status gather_header(text_writer *w, size_t index, column_names *names, buffer *text,
                                  recut_error *err) {
    const name_list *own = &w->plan.related->tables.items[index].columns.names;
    for (size_t i = 0; i < own->count; i++) {
        TRY(column_names_add(names, name_at(own, i), err));
    }
    TRY(buffer_append(text, UTF8_MARK, w->form.kind == FORM_EXCEL ? strlen(UTF8_MARK) : 0, err));
    TRY(write_header_row[w->kernel](&w->form, names, text, err));
    return gather(w, index, buffer_slice(text), err);
}

recut_status text_writer_open(const text_plan *plan, text_writer **opened, recut_error *err) {
    const size_t fitting = BLOCKS_BYTES / (max_size(plan->column_count, 1) * COLUMN_OVERHEAD);
    const size_t ring_size = max_size(min_size(2 * plan->threads, fitting), 1);
    text_writer *w = *opened = os_calloc(1, sizeof *w + ring_size * sizeof(block));
    if (w == NULL || (w->files = os_calloc(plan->related->names.count, sizeof *w->files)) == NULL) {
        return FAIL_MEMORY(err);
    }
    w->plan = *plan;
    w->form.kind = plan->form;
    w->ring_size = ring_size;
    /* Plain text is best written while it is in the cache. Threads can share the compressing of more. */
    const size_t most = plan->files->compression == CODEC_NONE ? 256 * KIB : 8 * MIB;
    w->portion_bytes = min_size(PORTIONS_BYTES / file_count(w), most);
    recut_status status = isa_choose(&w->kernel, err);
    for (size_t i = 0; status == RECUT_OK && i < file_count(w); i++) {
        column_names names = {0};
        buffer text = {0};
        status = gather_header(w, i, &names, &text, err);
        column_names_free(&names);
        buffer_free(&text);
    }
    return status;
}

void text_writer_close(text_writer *w) {
    if (w == NULL) {
        return;
    }
    for (block *b = w->ring; b < w->ring + w->ring_size; b++) {
        side_task_withdraw(&b->task);
        column_free(&b->table);
        buffer_free(&b->tables.bytes);
        buffer_free(&b->sources.bytes);
        buffer_free(&b->text);
    }
    for (size_t i = 0; w->files != NULL && i < file_count(w); i++) {
        buffer_free(&w->files[i].portion);
    }
    free(w->files);
    free(w);
}
