/* The caller only gathers blocks of rows into rounds, and says where row groups end. The rest runs on the
 * pool while the next round is gathered. A step adds the rows of one round to the open page of each leaf, and
 * writes the row groups that are ready. These jobs share nothing, so the threads take them as they come. The
 * pages that a step closes then join the queue for encoding. */
#include "parquet/writer.h"

#include "base/os.h"
#include "parquet/encoding_queue.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A row group ends with the row that brings it to either. Readers share out their work by groups, and skip
 * whole ones; a group waits in memory until it is complete. */
#define GROUP_WEIGHT (32 * MIB)
#define GROUP_ROWS ((size_t)1 << 20)

/* The leaves share this, though each dictionary may take 1M, and none more than 4M. */
#define DICTIONARIES_BYTES (24 * MIB)

/* The memory of a round's blocks. */
#define ROUND_BYTES (8 * MIB)

/* A round of this much, as one long record makes, is written before another is gathered. */
#define LONG_ROUND_BYTES (4 * ROUND_BYTES)

typedef struct block {
    struct block *next;
    column table;
} block;

typedef struct row_group {
    struct row_group *next;
    size_t rows, weight;
    bool has_ended;
    uint64_t tasks; /* of the queue, once all its pages have joined that; until then UINT64_MAX */
    column_chunk chunks[];
} row_group;

/* Rows of one block that belong to one group. */
typedef struct {
    row_range rows;
    row_group *group;
    bool ends_group;
} portion;

typedef struct {
    block *blocks; /* the latest first */
    size_t bytes;
    ARRAY_OF(portion) portions;
} round_of_rows;

typedef struct {
    side_task task; /* first, so that it can be taken for the whole */
    parquet_writer *writer;
    chunk_scratch scratch;
    recut_status status;
    recut_error failure;
} worker;

struct parquet_writer {
    const parquet_schema *schema; /* that of FILES */
    round_of_rows gathering;
    block *spare_blocks;
    row_group *oldest, *newest; /* of those that no step has been given to write */
    encoding_queue encoding;

    /* These are the workers' while a step runs. */
    round_of_rows adding;
    chunk_filler *fillers;
    row_group *writing;
    parquet_file_set files;
    atomic_size_t next_job;

    size_t worker_count;
    worker workers[];
};

static size_t leaf_count(const parquet_writer *w) {
    return ARRAY_COUNT(w->schema->leaves);
}

static void free_groups(const parquet_writer *w, row_group *group) {
    while (group != NULL) {
        row_group *next = group->next;
        for (size_t i = 0; i < leaf_count(w); i++) {
            pages_free(group->chunks[i].first);
        }
        free(group);
        group = next;
    }
}

static recut_status write_groups(parquet_writer *w, recut_error *err) {
    for (const row_group *group = w->writing; group != NULL; group = group->next) {
        TRY(parquet_file_set_add_group(&w->files, group->chunks, group->rows, err));
    }
    free_groups(w, w->writing);
    w->writing = NULL;
    return RECUT_OK;
}

static recut_status add_to_leaf(parquet_writer *w, size_t leaf, chunk_scratch *scratch, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(w->adding.portions); i++) {
        const portion *p = &w->adding.portions.items[i];
        column_chunk *chunk = &p->group->chunks[leaf];
        TRY(chunk_add(&w->fillers[leaf], chunk, p->rows, scratch, err));
        TRY(p->ends_group ? chunk_end(&w->fillers[leaf], chunk, scratch, err) : RECUT_OK);
    }
    return RECUT_OK;
}

static void do_jobs(side_task *task) {
    worker *me = (worker *)task;
    parquet_writer *w = me->writer;
    for (size_t job = 0; me->status == RECUT_OK && (job = w->next_job++) <= leaf_count(w);) {
        me->status =
            job == 0 ? write_groups(w, &me->failure) : add_to_leaf(w, job - 1, &me->scratch, &me->failure);
    }
}

static recut_status run_worker(void *context, size_t index, recut_error *err) {
    (void)err;
    side_task_await(&((parquet_writer *)context)->workers[index].task);
    return RECUT_OK;
}

static recut_status await_step(parquet_writer *w, recut_error *err) {
    const side_task *last = &w->workers[w->worker_count - 1].task;
    if (last->pool == NULL && last->state == SIDE_TASK_WAITING) {
        TRY(parallel_each(w->worker_count, w->worker_count, run_worker, w, err));
    }
    for (size_t i = 0; i < w->worker_count; i++) {
        side_task_await(&w->workers[i].task);
    }
    for (size_t i = 0; i < w->worker_count; i++) {
        if (w->workers[i].status != RECUT_OK) {
            *err = w->workers[i].failure;
            return w->workers[i].status;
        }
    }
    return RECUT_OK;
}

static void free_blocks(block *b) {
    while (b != NULL) {
        block *next = b->next;
        column_free(&b->table);
        free(b);
        b = next;
    }
}

/* Blocks that were not needed for a whole round are given up. */
static void begin_round(parquet_writer *w) {
    round_of_rows done = w->adding;
    free_blocks(w->spare_blocks);
    w->spare_blocks = done.blocks;
    w->adding = w->gathering;
    w->gathering = (round_of_rows){.portions = done.portions};
}

static recut_status end_step(parquet_writer *w, recut_error *err) {
    TRY(await_step(w, err));
    for (size_t i = 0; i < w->worker_count; i++) {
        TRY(encoding_queue_add(&w->encoding, &w->workers[i].scratch.closed, err));
    }
    for (size_t i = 0; i < ARRAY_COUNT(w->adding.portions); i++) {
        const portion *p = &w->adding.portions.items[i];
        p->group->tasks = p->ends_group ? w->encoding.offered : UINT64_MAX;
    }
    w->adding.portions.bytes.length = 0;
    return RECUT_OK;
}

static void take_encoded_groups(parquet_writer *w) {
    for (row_group **link = &w->writing; w->oldest != NULL && w->oldest->tasks <= w->encoding.done;) {
        *link = w->oldest;
        w->oldest = w->oldest->next;
        link = &(*link)->next;
        *link = NULL;
    }
    w->newest = w->oldest != NULL ? w->newest : NULL;
}

static recut_status next_step(parquet_writer *w, recut_error *err) {
    TRY(end_step(w, err));
    /* A group leaves memory before the next has taken much, however few pages that one closes. */
    TRY(w->oldest != NULL && w->oldest->tasks != UINT64_MAX && w->newest->weight > GROUP_WEIGHT / 4
            ? encoding_queue_drain(&w->encoding, err)
            : RECUT_OK);
    take_encoded_groups(w);
    begin_round(w);
    w->next_job = 0;
    for (size_t i = 0; i < w->worker_count; i++) {
        side_task_offer_due(&w->workers[i].task, do_jobs);
    }
    return RECUT_OK;
}

static bool has_open_group(const parquet_writer *w) {
    return w->newest != NULL && !w->newest->has_ended;
}

static recut_status open_group(parquet_writer *w, recut_error *err) {
    row_group *group = os_calloc(1, sizeof *group + leaf_count(w) * sizeof(column_chunk));
    if (group == NULL) {
        return FAIL_MEMORY(err);
    }
    *(w->newest != NULL ? &w->newest->next : &w->oldest) = group;
    w->newest = group;
    group->tasks = UINT64_MAX;
    return RECUT_OK;
}

static recut_status add_portion(parquet_writer *w, row_range rows, bool ends_group, recut_error *err) {
    w->newest->has_ended = ends_group;
    return ARRAY_APPEND(w->gathering.portions, (&(portion){rows, w->newest, ends_group}), err);
}

static recut_status add_to_groups(parquet_writer *w, row_range rows, recut_error *err) {
    while (rows.from < rows.to) {
        TRY(has_open_group(w) ? RECUT_OK : open_group(w, err));
        row_group *group = w->newest;
        row_range part = {rows.column, rows.from, min_size(rows.to, rows.from + GROUP_ROWS - group->rows)};
        size_t weight = 0;
        part.to = range_end_by_weight(w->schema, NULL, part, GROUP_WEIGHT - group->weight, &weight);
        group->rows += part.to - part.from;
        group->weight += weight;
        TRY(add_portion(w, part, group->rows == GROUP_ROWS || group->weight >= GROUP_WEIGHT, err));
        rows.from = part.to;
    }
    return RECUT_OK;
}

static recut_status take_as_block(parquet_writer *w, column *table, recut_error *err) {
    enum { COLUMN_OVERHEAD = sizeof(column) + 2 * BUFFER_PADDING };
    block *b = w->spare_blocks != NULL ? w->spare_blocks : os_calloc(1, sizeof *b);
    if (b == NULL) {
        return FAIL_MEMORY(err);
    }
    w->spare_blocks = b->next;
    b->next = w->gathering.blocks;
    w->gathering.blocks = b;
    TRY(b->table.type == NULL ? column_init(&b->table, w->schema->table, err) : RECUT_OK);
    column_take_rows(&b->table, table, ROUND_BYTES);
    w->gathering.bytes += column_capacity(&b->table) + w->schema->elements * COLUMN_OVERHEAD;
    return RECUT_OK;
}

/* Leaves nothing in memory but the open group, and frees the blocks before their pages are encoded. */
static recut_status write_all_gathered(parquet_writer *w, recut_error *err) {
    TRY(next_step(w, err));
    TRY(await_step(w, err));
    free_blocks(w->adding.blocks);
    w->adding.blocks = NULL;
    TRY(end_step(w, err));
    TRY(encoding_queue_drain(&w->encoding, err));
    take_encoded_groups(w);
    return write_groups(w, err);
}

recut_status parquet_writer_take(parquet_writer *w, column *table, size_t rows, recut_error *err) {
    TRY(take_as_block(w, table, err));
    TRY(add_to_groups(w, (row_range){&w->gathering.blocks->table, 0, rows}, err));
    return w->gathering.bytes >= LONG_ROUND_BYTES ? write_all_gathered(w, err)
           : w->gathering.bytes >= ROUND_BYTES    ? next_step(w, err)
                                                  : RECUT_OK;
}

recut_status parquet_writer_finish(parquet_writer *w, recut_error *err) {
    TRY(has_open_group(w) ? add_portion(w, (row_range){0}, true, err) : RECUT_OK);
    TRY(write_all_gathered(w, err));
    return parquet_file_set_end(&w->files, err);
}

recut_status parquet_writer_open(const parquet_plan *plan, parquet_writer **opened, recut_error *err) {
    parquet_writer *w = *opened = os_calloc(1, sizeof *w + plan->threads * sizeof(worker));
    if (w == NULL) {
        return FAIL_MEMORY(err);
    }
    w->schema = &w->files.schema;
    w->encoding.compression = plan->compression;
    w->encoding.threads = w->worker_count = plan->threads;
    for (size_t i = 0; i < w->worker_count; i++) {
        w->workers[i].writer = w;
    }
    TRY(parquet_file_set_open(&w->files, plan, err));
    if ((w->fillers = os_calloc(leaf_count(w), sizeof *w->fillers)) == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < leaf_count(w); i++) {
        w->fillers[i].leaf = &w->schema->leaves.items[i];
        w->fillers[i].dictionary_bytes = min_size(max_size(DICTIONARIES_BYTES / leaf_count(w), MIB), 4 * MIB);
    }
    return RECUT_OK;
}

static void free_round(round_of_rows *r) {
    free_blocks(r->blocks);
    buffer_free(&r->portions.bytes);
}

void parquet_writer_close(parquet_writer *w) {
    if (w == NULL) {
        return;
    }
    for (size_t i = 0; i < w->worker_count; i++) {
        side_task_withdraw(&w->workers[i].task);
        chunk_scratch_free(&w->workers[i].scratch);
    }
    encoding_queue_free(&w->encoding);
    for (size_t i = 0; w->fillers != NULL && i < leaf_count(w); i++) {
        chunk_filler_free(&w->fillers[i]);
    }
    free(w->fillers);
    free_round(&w->gathering);
    free_round(&w->adding);
    free_blocks(w->spare_blocks);
    free_groups(w, w->writing);
    free_groups(w, w->oldest);
    parquet_file_set_free(&w->files);
    free(w);
}
