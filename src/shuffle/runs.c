#include "shuffle/runs.h"

/* Shorter blocks are gathered, or each of many small partitions would cost a system call. */
#define SHORTEST_WRITE (32 * KIB)

static recut_status write_out(runs *r, buffer *bytes, recut_error *err) {
    TRY(temp_file_append(&r->file, bytes->data, bytes->length, err));
    bytes->length = 0;
    return RECUT_OK;
}

static recut_status start_partitions_through(runs *r, size_t partition, recut_error *err) {
    uint64_t offset = r->file.size + r->unwritten.length;
    while (r->table.length / sizeof offset <= partition) {
        TRY(buffer_append(&r->table, &offset, sizeof offset, err));
    }
    return RECUT_OK;
}

recut_status runs_write(runs *r, size_t partition, const sorted_block *block, recut_error *err) {
    TRY(start_partitions_through(r, partition, err));
    r->longest = max_size(r->longest, block->longest);
    if (r->unwritten.length + block->text.length > SHORTEST_WRITE) {
        TRY(write_out(r, &r->unwritten, err));
    }
    return block->text.length > SHORTEST_WRITE
               ? temp_file_append(&r->file, block->text.data, block->text.length, err)
               : buffer_append(&r->unwritten, block->text.data, block->text.length, err);
}

recut_status runs_end_run(runs *r, recut_error *err) {
    TRY(start_partitions_through(r, r->partitions, err));
    TRY(write_out(r, &r->unwritten, err));
    run ended = {r->file.size, r->longest};
    r->longest = 0;
    TRY(write_out(r, &r->table, err));
    return ARRAY_APPEND(r->list, &ended, err);
}

recut_status runs_locate(const runs *r, size_t index, size_t partition, uint64_t bounds[2],
                         recut_error *err) {
    return temp_file_read(&r->file, runs_at(r, index)->table + partition * sizeof bounds[0], bounds,
                          2 * sizeof bounds[0], err);
}

void runs_free(runs *r) {
    temp_file_close(&r->file);
    buffer_free(&r->list.bytes);
    buffer_free(&r->table);
    buffer_free(&r->unwritten);
}
