#include "plan/plan_task.h"

#include "base/escape.h"
#include "framing/marks_kernel.h"

enum { MODEL_REACH = 1024 * 1024, MOST_GUESSES = 32, STEP_BACK = 32 };

uint64_t plan_task_cost(const plan_task *e, uint64_t file_size) {
    uint64_t stop = min_size(e->stop, file_size);
    return stop - min_size(e->from.offset, stop);
}

static recut_status run_scan(plan_task *e, cursor *c, const cut *from, recut_error *err) {
    cursor_seek(c, from, e->stop);
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while (status == RECUT_OK) {
        status = cursor_next(c, &b, err);
    }
    e->failed = status == RECUT_BAD_RECORD || status == RECUT_LIMIT;
    e->reached.at = *cursor_position(c);
    e->stats = cursor_stats(c);
    return status == RECUT_END || e->failed ? RECUT_OK : status;
}

/* A probe that meets damage has most likely guessed wrong, so it does not recover. */
static recut_status take_reject(void *context, const reject *bad, recut_error *err) {
    plan_task_file *opened = context;
    opened->first_reject = bad->offset;
    return opened->probing ? FAIL(err, RECUT_BAD_RECORD, "a probe met a bad record") : RECUT_OK;
}

recut_status plan_task_file_open(const read_config *r, const char *name, stream *bytes,
                                 plan_task_file *opened, recut_error *err) {
    *opened = (plan_task_file){.quiet = read_config_for_rereading(r), .bytes = bytes};
    if (r->framing.recovers) {
        opened->quiet.rejects = (reject_handler){take_reject, opened};
    }
    return cursor_open(&opened->quiet, name, bytes, &opened->cursor, err);
}

/* A wrong guess soon meets what looks like damage, often right at a true cut, so the next is made from a
 * little before there. */
static recut_status run_probe(plan_task *e, plan_task_file *opened, recut_error *err) {
    cursor *c = opened->cursor;
    size_t guesses = opened->quiet.framing.counts_lines ? 1 : MOST_GUESSES;
    for (uint64_t from = e->from.offset; guesses > 0 && from <= e->stop; guesses--) {
        cut guessed = {0};
        TRY(cursor_guess(c, from, e->stop - from + PROBE_LOOKAHEAD, &e->from, &guessed, &e->quality, err));
        if (e->quality == GUESS_NONE || guessed.offset > e->stop) {
            /* Even a true cut there may not be the first after the stop. */
            e->quality = e->quality == GUESS_NONE ? GUESS_NONE : GUESS_LIKELY;
            e->reached.at = guessed;
            return RECUT_OK;
        }
        opened->first_reject = UINT64_MAX;
        TRY(run_scan(e, c, &guessed, err));
        if (!e->failed) {
            return RECUT_OK;
        }
        uint64_t damage = min_size(e->reached.at.offset, opened->first_reject);
        from = max_size(guessed.offset, damage - min_size(damage, STEP_BACK));
    }
    e->quality = GUESS_NONE;
    return RECUT_OK;
}

static recut_status run_count(plan_task *e, const plan_task_file *opened, buffer *piece, recut_error *err) {
    stream *bytes = opened->bytes;
    TRY(buffer_reserve(piece, RANGE_BYTES, err));
    cut at = e->from;
    if (at.offset > 0) {
        TRY(bytes->read_at(bytes, at.offset - 1, piece->data, 1, err));
        at.after_cr = piece->data[0] == '\r';
    }
    while (at.offset < e->stop) {
        size_t length = min_size(e->stop - at.offset, RANGE_BYTES);
        TRY(bytes->read_at(bytes, at.offset, piece->data, length, err));
        TRY(is_cancelled(opened->quiet.options->cancel) ? FAIL_CANCELLED(err) : RECUT_OK);
        uint64_t line_ends = count_line_ends[opened->quiet.framing.isa](piece->data, length, at.after_cr);
        cut_advance(&at, (slice){piece->data, length}, line_ends);
    }
    e->reached.at = at;
    return RECUT_OK;
}

/* The state among the first records shows a guess what they are nested in. */
static recut_status find_model(plan_task *e, cursor *c, recut_error *err) {
    const cut *start = &cursor_input(c)->start;
    e->from = *start;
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
        e->from = past_first.reached.at;
    }
    return RECUT_OK;
}

static recut_status run_head(plan_task *e, cursor *c, recut_error *err) {
    const input *in = cursor_input(c);
    e->reached.at = in->start;
    e->signature = framing_signature(&in->framing);
    e->random_access = in->random_access;
    return in->random_access ? find_model(e, c, err) : RECUT_OK;
}

static recut_status travel(plan_task *e, plan_task_file *opened, recut_error *err) {
    cursor *c = opened->cursor;
    opened->probing = e->kind == PLAN_PROBE;
    switch (e->kind) {
    case PLAN_HEAD:
        return run_head(e, c, err);
    case PLAN_COUNT: {
        buffer piece = {0};
        recut_status status = run_count(e, opened, &piece, err);
        buffer_free(&piece);
        return status;
    }
    case PLAN_PROBE:
        return run_probe(e, opened, err);
    case PLAN_SCAN:
        return run_scan(e, c, &e->from, err);
    default:
        e->reached.at = e->from;
        return RECUT_OK;
    }
}

recut_status plan_task_run(plan_task *e, plan_task_file *opened, recut_error *err) {
    const input *in = cursor_input(opened->cursor);
    if (!in->random_access && e->kind != PLAN_HEAD) {
        return FAIL(err, RECUT_IO, "%s: the file changed while its splits were planned", ESCAPED(in->name));
    }
    TRY(travel(e, opened, err));
    return in->random_access ? checkpoint_hash(opened->bytes, e->reached.at.offset, &e->reached.hash, err)
                             : RECUT_OK;
}
