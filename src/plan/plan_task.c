#include "plan/plan_task.h"

#include "base/escape.h"
#include "framing/marks_kernel.h"

enum { MODEL_REACH = 1024 * 1024, MOST_GUESSES = 32, STEP_BACK = 32 };

uint64_t plan_task_cost(const plan_task *task, uint64_t file_size) {
    uint64_t stop = min_size(task->stop, file_size);
    return stop - min_size(task->from.offset, stop);
}

static recut_status run_scan(plan_task *task, cursor *c, const cut *from, recut_error *err) {
    cursor_seek(c, from, task->stop);
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while (status == RECUT_OK) {
        status = cursor_next(c, &b, err);
    }
    task->failed = status == RECUT_BAD_RECORD || status == RECUT_LIMIT;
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
    for (uint64_t from = task->from.offset; guesses > 0 && from <= task->stop; guesses--) {
        cut guessed = {0};
        TRY(cursor_guess(c, from, task->stop - from + PROBE_LOOKAHEAD, &task->from, &guessed, &task->quality,
                         err));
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
    cut at = task->from;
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
    task->from = *start;
    cursor_seek(c, start, start->offset + MODEL_REACH);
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
        task->from = past_first.reached.at;
    }
    return RECUT_OK;
}

static recut_status run_head(plan_task *task, cursor *c, recut_error *err) {
    const input *in = cursor_input(c);
    task->reached.at = in->start;
    task->signature = framing_signature(&in->framing);
    task->random_access = in->random_access;
    return in->random_access ? find_model(task, c, err) : RECUT_OK;
}

static recut_status run_kind(plan_task *task, plan_task_file *file, recut_error *err) {
    cursor *c = file->cursor;
    file->probing = task->kind == PLAN_PROBE;
    switch (task->kind) {
    case PLAN_HEAD:
        return run_head(task, c, err);
    case PLAN_COUNT: {
        buffer scratch = {0};
        recut_status status = run_count(task, file, &scratch, err);
        buffer_free(&scratch);
        return status;
    }
    case PLAN_PROBE:
        return run_probe(task, file, err);
    case PLAN_SCAN:
        return run_scan(task, c, &task->from, err);
    default:
        task->reached.at = task->from;
        return RECUT_OK;
    }
}

recut_status plan_task_run(plan_task *task, plan_task_file *file, recut_error *err) {
    const input *in = cursor_input(file->cursor);
    if (!in->random_access && task->kind != PLAN_HEAD) {
        return FAIL(err, RECUT_IO, "%s: the file changed while its splits were planned", ESCAPED(in->name));
    }
    TRY(run_kind(task, file, err));
    return in->random_access ? checkpoint_hash(file->bytes, task->reached.at.offset, &task->reached.hash, err)
                             : RECUT_OK;
}
