#include "plan/decoded_tasks.h"

#include "framing/marks_kernel.h"
#include "reader/range.h"

/* RECUT_END if there is no restart point. */
static recut_status search(plan_task *task, const plan_task_file *file, recut_error *err) {
    bool found = false;
    checkpoint *from = &task->from;
    TRY(stream_find_restart(file->bytes, checkpoint_address(from), task->stop, &from->point, &found, err));
    from->at.offset = from->point.decoded;
    return found ? RECUT_OK : RECUT_END;
}

static recut_status restart(const plan_task *task, plan_task_file *file, recut_error *err) {
    boundary_listen(&file->boundary, file->bytes, task->stop);
    return stream_restart(file->bytes, &task->from.point, NULL, task->from.at.offset, err);
}

static recut_status run_scan(plan_task *task, plan_task_file *file, recut_error *err) {
    TRY(boundary_read_to(&file->boundary, file->cursor, file->bytes, &task->from, task->stop, task->lead,
                         err));
    recut_status status = RECUT_OK;
    for (const batch *b = NULL; (status = cursor_next(file->cursor, &b, err)) == RECUT_OK;) {
        task->ended = b->last;
    }
    task->reached = boundary_reached(&file->boundary, &task->from);
    task->stats = cursor_stats(file->cursor);
    return status == RECUT_END ? RECUT_OK : status;
}

/* Counts run from the byte after one restart point to the byte after the next, so that each knows whether it
 * starts inside a CRLF. */
static recut_status run_count(plan_task *task, plan_task_file *file, range *scratch, recut_error *err) {
    const boundary_finder *end = &file->boundary;
    TRY(range_reset(scratch, 0, RANGE_BYTES, err));
    TRY(restart(task, file, err));
    size_t got = 0;
    if (task->searches) {
        TRY(file->bytes->read(file->bytes, scratch->bytes, 1, &got, err));
        cut_advance(&task->from.at, (slice){scratch->bytes, got}, 0);
    }
    cut at = task->from.at;
    while (!end->found || at.offset <= end->point.decoded) {
        TRY(is_cancelled(file->quiet.options->cancel) ? FAIL_CANCELLED(err) : RECUT_OK);
        TRY(file->bytes->read(file->bytes, scratch->bytes, RANGE_BYTES, &got, err));
        if (got == 0) {
            task->ended = true;
            return RECUT_OK;
        }
        got = end->found ? min_size(got, end->point.decoded + 1 - at.offset) : got;
        uint64_t line_ends = count_line_ends[file->quiet.framing.isa](scratch->bytes, got, at.after_cr);
        cut_advance(&at, (slice){scratch->bytes, got}, line_ends);
    }
    task->reached = (checkpoint){.at = at, .decoded = true, .point = end->point};
    return RECUT_OK;
}

/* Reads on until R holds LENGTH bytes, or the file ends. */
static recut_status fill(range *r, size_t length, stream *bytes, recut_error *err) {
    for (size_t got = 0; r->length < length && !r->final; r->length += got) {
        TRY(bytes->read(bytes, r->bytes + r->length, length - r->length, &got, err));
        r->final = got == 0;
    }
    return RECUT_OK;
}

/* Takes a cut that the bytes prove, or else the first from which they scan without damage. */
static recut_status guess_in(range *r, plan_task *task, const plan_task_file *file, recut_error *err) {
    const input *in = cursor_input(file->cursor);
    const cut *like = &task->from.at;
    r->lines_before = like->line - in->start.line;
    r->after_cr = like->after_cr;
    guess g = {r->bytes,
               r->length,
               0,
               r->lines_before,
               r->after_cr,
               like->state,
               0,
               &r->match,
               r->offset - in->start.offset};
    task->quality = r->length > 0 ? in->framing.type->guess(&in->framing, &g) : GUESS_NONE;
    if (task->quality == GUESS_LIKELY) {
        const scan_result *ahead = &r->results[RESULT_AHEAD];
        TRY(range_speculate(r, &file->quiet, in, &like->state, err));
        task->quality = ahead->used ? GUESS_LIKELY : GUESS_NONE;
        g.cut = r->ahead_at;
        g.state = ahead->batch.start.state;
    }
    if (task->quality != GUESS_NONE) {
        task->reached.at = (cut){.offset = like->offset + g.cut,
                                 .number = 1,
                                 .after_cr = g.cut > 0 ? r->bytes[g.cut - 1] == '\r' : like->after_cr,
                                 .state = g.state};
    }
    return RECUT_OK;
}

/* RECUT_END if the block has no cut to offer, and is to be read with the one before it. */
static recut_status run_probe(plan_task *task, plan_task_file *file, range *scratch, recut_error *err) {
    TRY(range_reset(scratch, task->from.at.offset, FAR_PROBE, err));
    TRY(restart(task, file, err));
    task->reached = task->from;
    const size_t reaches[] = {NEAR_PROBE, FAR_PROBE};
    for (size_t i = 0; i < COUNT_OF(reaches) && task->quality == GUESS_NONE; i++) {
        TRY(fill(scratch, reaches[i], file->bytes, err));
        TRY(guess_in(scratch, task, file, err));
    }
    const boundary_finder *end = &file->boundary;
    bool in_block = task->quality == GUESS_NONE
                        ? !end->found && !scratch->final
                        : !end->found || task->reached.at.offset <= end->point.decoded;
    return in_block ? RECUT_OK : RECUT_END;
}

static recut_status run_kind(plan_task *task, plan_task_file *file, range *scratch, recut_error *err) {
    TRY(task->searches ? search(task, file, err) : RECUT_OK);
    switch (task->kind) {
    case PLAN_COUNT:
        return run_count(task, file, scratch, err);
    case PLAN_PROBE:
        return run_probe(task, file, scratch, err);
    default:
        return run_scan(task, file, err);
    }
}

recut_status decoded_task_run(plan_task *task, plan_task_file *file, recut_error *err) {
    range scratch = {0};
    recut_status status = run_kind(task, file, &scratch, err);
    range_free(&scratch);
    task->failed = status == RECUT_END || is_damage(status, err);
    return task->failed ? RECUT_OK : status;
}
