#include "shuffle/runs.h"

/* Shorter blocks are gathered, or each of many small partitions would cost a system call. */
#define SHORTEST_WRITE (32 * KIB)

static recut_status write_out(runs *r, buffer *bytes, recut_error *err) {
    slice gathered = buffer_slice(&r->unwritten);
    r->unwritten.length = 0;
    return spill_file_append(&r->file, gathered, bytes, err);
}

static recut_status start_partitions_through(runs *r, size_t partition, recut_error *err) {
    uint64_t offset = runs_next_offset(r);
    while (r->table.length / sizeof offset <= partition) {
        TRY(buffer_append(&r->table, &offset, sizeof offset, err));
    }
    return RECUT_OK;
}

recut_status runs_write(runs *r, size_t partition, buffer *pairs, size_t longest, recut_error *err) {
    TRY(start_partitions_through(r, partition, err));
    r->longest = max_size(r->longest, longest);
    if (r->unwritten.length + pairs->length > SHORTEST_WRITE) {
        return write_out(r, pairs, err);
    }
    size_t length = pairs->length;
    pairs->length = 0;
    return buffer_append(&r->unwritten, pairs->data, length, err);
}

recut_status runs_end_run(runs *r, recut_error *err) {
    TRY(start_partitions_through(r, r->partitions, err));
    stored_run ended = {runs_next_offset(r), r->longest};
    r->longest = 0;
    TRY(write_out(r, &r->table, err));
    return ARRAY_APPEND(r->list, &ended, err);
}

recut_status runs_locate(const runs *r, size_t index, size_t partition, uint64_t bounds[2],
                         recut_error *err) {
    return spill_file_read(&r->file, runs_at(r, index)->table + partition * sizeof bounds[0], bounds,
                           2 * sizeof bounds[0], err);
}

void runs_free(runs *r) {
    spill_file_close(&r->file);
    buffer_free(&r->list.bytes);
    buffer_free(&r->table);
    buffer_free(&r->unwritten);
}
