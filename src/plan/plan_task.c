#include "plan/plan_task.h"

#include "base/escape.h"
#include "framing/marks_kernel.h"
#include "plan/decoded_tasks.h"

enum { MODEL_REACH = 1024 * 1024, MOST_GUESSES = 32, STEP_BACK = 32 };

/* A file with no restart point this near its start is taken for one frame, and spared a search of the rest.
 */
#define FIRST_POINT_REACH (256 * MIB)

uint64_t plan_task_cost(const plan_task *task, uint64_t file_size) {
    uint64_t stop = min_size(task->stop, file_size);
    uint64_t length = stop - min_size(checkpoint_address(&task->from), stop);
    return task->kind == PLAN_HEAD || task->kind == PLAN_PROBE ? min_size(length, FAR_PROBE) : length;
}

checkpoint plan_task_place(const plan_task *done, const checkpoint *start) {
    checkpoint placed = done->reached;
    placed.at.offset += start->at.offset - done->from.at.offset;
    placed.at.line += start->at.line - 1;
    placed.at.number += start->at.number - 1;
    placed.point.decoded += start->point.decoded - done->from.point.decoded;
    placed.point.decompressed += start->point.decompressed - done->from.point.decompressed;
    return placed;
}

/* Reads a plain file from anywhere, and a decoded one from near its start. */
static recut_status seek(cursor *c, const cut *from, uint64_t stop, recut_error *err) {
    if (!cursor_input(c)->random_access) {
        return cursor_restart(c, &(restart_point){0}, NULL, from, stop, err);
    }
    cursor_seek(c, from, stop);
    return RECUT_OK;
}

static recut_status run_scan(plan_task *task, cursor *c, const cut *from, recut_error *err) {
    TRY(seek(c, from, task->stop, err));
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while (status == RECUT_OK) {
        status = cursor_next(c, &b, err);
    }
    task->failed = is_halt(status);
    task->reached.at = *cursor_position(c);
    task->stats = cursor_stats(c);
    return status == RECUT_END || task->failed ? RECUT_OK : status;
}

/* A probe that meets damage has most likely guessed wrong, so it does not recover. */
static recut_status take_reject(void *context, const reject *bad, recut_error *err) {
    plan_task_file *file = context;
    file->first_reject = bad->offset;
    return file->probing ? FAIL(err, RECUT_BAD_RECORD, "a probe met a bad record") : RECUT_OK;
}

recut_status plan_task_file_open(const read_config *r, const char *name, stream *bytes, plan_task_file *file,
                                 recut_error *err) {
    *file = (plan_task_file){.quiet = read_config_for_rereading(r), .bytes = bytes};
    if (r->framing.recovers) {
        file->quiet.rejects = (reject_handler){take_reject, file};
    }
    return cursor_open(&file->quiet, name, bytes, &file->cursor, err);
}

/* A wrong guess soon meets what looks like damage, often right at a true cut, so the next is made from a
 * little before there. */
static recut_status run_probe(plan_task *task, plan_task_file *file, recut_error *err) {
    cursor *c = file->cursor;
    size_t guesses = file->quiet.framing.counts_lines ? 1 : MOST_GUESSES;
    for (uint64_t from = task->from.at.offset; guesses > 0 && from <= task->stop; guesses--) {
        cut guessed = {0};
        TRY(cursor_guess(c, from, task->stop - from + PROBE_LOOKAHEAD, &task->from.at, &guessed,
                         &task->quality, err));
        if (task->quality == GUESS_NONE || guessed.offset > task->stop) {
            /* Even a true cut there may not be the first after the stop. */
            task->quality = task->quality == GUESS_NONE ? GUESS_NONE : GUESS_LIKELY;
            task->reached.at = guessed;
            return RECUT_OK;
        }
        file->first_reject = UINT64_MAX;
        TRY(run_scan(task, c, &guessed, err));
        if (!task->failed) {
            return RECUT_OK;
        }
        uint64_t damage = min_size(task->reached.at.offset, file->first_reject);
        from = max_size(guessed.offset, damage - min_size(damage, STEP_BACK));
    }
    task->quality = GUESS_NONE;
    return RECUT_OK;
}

static recut_status run_count(plan_task *task, const plan_task_file *file, buffer *scratch,
                              recut_error *err) {
    stream *bytes = file->bytes;
    TRY(buffer_reserve(scratch, RANGE_BYTES, err));
    cut at = task->from.at;
    if (at.offset > 0) {
        TRY(bytes->read_at(bytes, at.offset - 1, scratch->data, 1, err));
        at.after_cr = scratch->data[0] == '\r';
    }
    while (at.offset < task->stop) {
        size_t length = min_size(task->stop - at.offset, RANGE_BYTES);
        TRY(bytes->read_at(bytes, at.offset, scratch->data, length, err));
        TRY(is_cancelled(file->quiet.options->cancel) ? FAIL_CANCELLED(err) : RECUT_OK);
        uint64_t line_ends = count_line_ends[file->quiet.framing.isa](scratch->data, length, at.after_cr);
        cut_advance(&at, (slice){scratch->data, length}, line_ends);
    }
    task->reached.at = at;
    return RECUT_OK;
}

/* The state among the first records shows a guess what they are nested in. */
static recut_status find_model(plan_task *task, cursor *c, recut_error *err) {
    const cut *start = &cursor_input(c)->start;
    task->from.at = *start;
    TRY(seek(c, start, start->offset + MODEL_REACH, err));
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    do {
        status = cursor_next(c, &b, err);
    } while (status == RECUT_OK && b->count == 0);
    if (status == RECUT_IO || status == RECUT_NO_MEMORY || status == RECUT_CANCELLED) {
        return status;
    }
    if (status == RECUT_OK) {
        plan_task past_first = {.stop = b->start.offset + b->spans[0].begin + 1};
        TRY(run_scan(&past_first, c, start, err));
        task->from.at = past_first.reached.at;
    }
    return RECUT_OK;
}

static recut_status find_access(const plan_task_file *file, file_access *access, recut_error *err) {
    *access = cursor_input(file->cursor)->random_access ? ACCESS_RANDOM : ACCESS_NONE;
    if (*access == ACCESS_RANDOM || !stream_can_restart(file->bytes)) {
        return RECUT_OK;
    }
    bool found = false;
    if (stream_restart_kind(file->bytes) == RESTARTS_SEARCHED) {
        uint64_t before = min_size(stream_stored(file->bytes)->size, FIRST_POINT_REACH);
        TRY(stream_find_restart(file->bytes, 1, before, &(restart_point){0}, &found, err));
    }
    *access = found ? ACCESS_BY_SEARCH : ACCESS_BY_INDEX;
    return RECUT_OK;
}

/* A long head leaves no cut in the blocks that it covers. */
static recut_status take_point_in_head(void *context, const restart_point *point, const uint8_t *window,
                                       recut_error *err) {
    (void)window;
    (void)err;
    checkpoint *start = context;
    start->point = point->decoded <= start->at.offset ? *point : start->point;
    return RECUT_OK;
}

static recut_status run_head(plan_task *task, plan_task_file *file, recut_error *err) {
    const input *in = cursor_input(file->cursor);
    task->reached = (checkpoint){.at = in->start, .decoded = !in->random_access};
    task->signature = framing_signature(&in->framing);
    TRY(find_access(file, &task->access, err));
    if (task->access != ACCESS_BY_SEARCH) {
        return task->access == ACCESS_RANDOM ? find_model(task, file->cursor, err) : RECUT_OK;
    }
    stream_listen(file->bytes, &(restart_listener){.from = task->stop,
                                                   .spacing = task->stop,
                                                   .take = take_point_in_head,
                                                   .context = &task->reached});
    recut_status status = find_model(task, file->cursor, err);
    stream_listen(file->bytes, NULL);
    if (is_damage(status, err)) {
        task->access = ACCESS_NONE; /* the one split will give the records before it, and then meet it */
        return RECUT_OK;
    }
    return status;
}

static recut_status run_kind(plan_task *task, plan_task_file *file, recut_error *err) {
    file->probing = task->kind == PLAN_PROBE;
    if (task->kind == PLAN_HEAD) {
        return run_head(task, file, err);
    }
    if (task->kind == PLAN_HASH) {
        task->reached = task->from;
        return RECUT_OK;
    }
    if (task->from.decoded) {
        return decoded_task_run(task, file, err);
    }
    if (task->kind == PLAN_COUNT) {
        buffer scratch = {0};
        recut_status status = run_count(task, file, &scratch, err);
        buffer_free(&scratch);
        return status;
    }
    return task->kind == PLAN_PROBE ? run_probe(task, file, err)
                                    : run_scan(task, file->cursor, &task->from.at, err);
}

recut_status plan_task_run(plan_task *task, plan_task_file *file, recut_error *err) {
    const input *in = cursor_input(file->cursor);
    if (task->kind != PLAN_HEAD && !checkpoint_suits(&task->from, file->bytes)) {
        return FAIL(err, RECUT_IO, "%s: the file changed while its splits were planned", ESCAPED(in->name));
    }
    TRY(run_kind(task, file, err));
    return checkpoint_suits(&task->reached, file->bytes)
               ? checkpoint_hash(file->bytes, &task->reached, &task->reached.hash, err)
               : RECUT_OK;
}
