/* Planning a compressed or transcoded file. Its blocks are stretches of stored bytes, and one that has no
 * restart point, or no cut after it, goes with the block before it. Decoding is the main cost, so all that a
 * pass can tell (offsets, lines and numbers) is added up from one, and none is made if none is needed. */
#include "plan/steps.h"

#include "fields/columns.h"

static step after_counts, after_probes;

static uint64_t stop_of(const cut_planner *p, size_t k) {
    return k + 1 < p->chain.block_count ? p->blocks[k + 1].boundary : CURSOR_TO_THE_END;
}

/* With no checkpoint, the file is read whole. */
static recut_status leave_whole(cut_planner *p) {
    p->next = NULL;
    p->plan.checkpoints.bytes.length = 0;
    return RECUT_OK;
}

recut_status decoded_begin_probes(cut_planner *p, recut_error *err) {
    if (p->access != ACCESS_BY_SEARCH) {
        return leave_whole(p);
    }
    bool needs_counts = p->config->framing.counts_lines || p->config->framing.counts_bytes;
    p->next = needs_counts ? after_counts : after_probes;
    p->unplaced = !needs_counts;
    plan_task task = {.kind = needs_counts ? PLAN_COUNT : PLAN_PROBE,
                      .from = p->blocks[0].start,
                      .stop = stop_of(p, p->first_unknown - 1)};
    task.from.at.line = task.from.at.number = 1;
    TRY(needs_counts && p->first_unknown < p->chain.block_count ? planner_ask(p, task, err) : RECUT_OK);
    task.searches = true;
    for (task.subject = p->first_unknown; task.subject < p->chain.block_count; task.subject++) {
        task.from = (checkpoint){.at = {.line = 1, .number = 1, .state = p->model.state},
                                 .decoded = true,
                                 .point.stored_bit = 8 * p->blocks[task.subject].boundary};
        task.stop = stop_of(p, task.subject);
        TRY(planner_ask(p, task, err));
    }
    return RECUT_OK;
}

/* Probes each block that the counts lead to without a gap, from the line and offset that they give it. */
static recut_status after_counts(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    p->next = after_probes;
    checkpoint current = p->blocks[0].start;
    for (size_t i = 0; i < count; i++) {
        const plan_task *counted = &done[i];
        if (!restart_points_coincide(&counted->from.point, &current.point)) {
            continue;
        }
        if (i > 0) {
            current.at.state = p->model.state;
            plan_task probe = {
                .kind = PLAN_PROBE, .subject = counted->subject, .from = current, .stop = counted->stop};
            TRY(planner_ask(p, probe, err));
        }
        if (counted->failed || counted->ended) {
            break;
        }
        current = plan_task_place(counted, &current);
    }
    return RECUT_OK;
}

static recut_status after_probes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    size_t kept = 1;
    bool all_proved = true;
    for (size_t i = 0; i < count; i++) {
        if (!done[i].failed) {
            p->blocks[kept++] = (block){done[i].subject * p->plan.interval, done[i].reached, done[i].quality};
            all_proved = all_proved && done[i].quality == GUESS_PROVED;
        }
    }
    p->chain.block_count = kept;
    p->first_unknown = 1;
    if (kept == 1 && p->purpose != PLAN_FOR_INDEX) {
        return leave_whole(p);
    }
    /* The warning about widths gives an offset. */
    bool needs_offsets = p->purpose >= PLAN_FOR_OFFSETS ||
                         (p->config->validator.counts_widths && framing_has_columns(&p->config->framing));
    if (all_proved && !planner_needs_pass(p) && !(p->unplaced && needs_offsets)) {
        return planner_finish_with_proved_blocks(p, err);
    }
    p->unplaced = false;
    return planner_begin_scans(p, err);
}

/* Splits start at stored checkpoints, so nothing is decoded. */
recut_status decoded_use_index(cut_planner *p, recut_error *err) {
    if (p->access == ACCESS_BY_SEARCH && p->stored.interval > p->plan.interval) {
        return decoded_begin_probes(p, err);
    }
    p->uses_index = true;
    uint64_t taken = p->first_unknown - 1;
    for (size_t i = 1; i < index_length(&p->stored); i++) {
        const checkpoint *mark = &p->stored.checkpoints.items[i];
        uint64_t k = checkpoint_address(mark) / p->plan.interval;
        TRY(k > taken ? planner_add(p, mark, err) : RECUT_OK);
        taken = max_size(taken, k);
    }
    return planner_finish_with_stats(p, p->stored.stats, p->stored.text_size, err);
}
