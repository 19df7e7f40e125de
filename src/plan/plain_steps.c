/* Planning a file that has random access. */
#include "plan/steps.h"

static step after_counts, after_near_probes, after_far_probes, after_index_scans;

static uint64_t boundary(const cut_planner *p, size_t k) {
    return p->blocks[k].boundary;
}

static recut_status ask(cut_planner *p, plan_task_kind kind, size_t subject, const cut *from, uint64_t stop,
                        recut_error *err) {
    return planner_ask(p, (plan_task){.kind = kind, .subject = subject, .from.at = *from, .stop = stop}, err);
}

/* Probing. */

static uint64_t probe_start(const cut_planner *p, size_t k, uint64_t distance) {
    return max_size(boundary(p, k) - min_size(distance, p->plan.interval), p->blocks[0].start.at.offset);
}

static recut_status ask_probe(cut_planner *p, size_t k, uint64_t distance, recut_error *err) {
    cut from = p->model;
    from.offset = probe_start(p, k, distance);
    return ask(p, PLAN_PROBE, k, &from, boundary(p, k), err);
}

recut_status plain_begin_probes(cut_planner *p, recut_error *err) {
    bool counts_lines = p->config->framing.counts_lines;
    p->next = counts_lines ? after_counts : after_near_probes;
    cut counted = {.offset = p->blocks[0].start.at.offset, .line = 1};
    for (size_t k = p->first_unknown; k < p->chain.block_count; k++) {
        uint64_t stop = probe_start(p, k, FAR_PROBE);
        TRY(counts_lines ? ask(p, PLAN_COUNT, k, &counted, stop, err) : ask_probe(p, k, NEAR_PROBE, err));
        counted.offset = stop;
    }
    return RECUT_OK;
}

static recut_status after_counts(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    p->next = after_far_probes;
    cut from = p->model;
    from.line = p->blocks[0].start.at.line;
    for (size_t i = 0; i < count; i++) {
        from.offset = done[i].stop;
        from.line += done[i].reached.at.line - 1;
        from.after_cr = done[i].reached.at.after_cr;
        TRY(ask(p, PLAN_PROBE, done[i].subject, &from, boundary(p, done[i].subject), err));
    }
    return RECUT_OK;
}

/* Returns how many blocks are proved by now. */
static size_t take_probes(cut_planner *p, const plan_task *done, size_t count) {
    for (size_t i = 0; i < count; i++) {
        block *b = &p->blocks[done[i].subject];
        if (done[i].quality >= b->quality) {
            *b = (block){b->boundary, done[i].reached, done[i].quality};
        }
    }
    size_t proved = 0;
    for (size_t k = p->first_unknown; k < p->chain.block_count; k++) {
        proved += p->blocks[k].quality == GUESS_PROVED;
    }
    return proved;
}

static recut_status after_near_probes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    p->next = after_far_probes;
    /* A longer look is worth its cost for a proof only in a file that has yielded one. */
    guess_quality wanted =
        take_probes(p, done, count) > 0 && !planner_needs_pass(p) ? GUESS_PROVED : GUESS_LIKELY;
    for (size_t i = 0; i < count && p->plan.interval > NEAR_PROBE; i++) {
        if (done[i].quality < wanted) {
            TRY(ask_probe(p, done[i].subject, FAR_PROBE, err));
        }
    }
    return RECUT_OK;
}

static recut_status after_far_probes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    size_t proved = take_probes(p, done, count);
    bool enough = proved > 0 && proved == p->chain.block_count - p->first_unknown && !planner_needs_pass(p);
    return enough ? planner_finish_with_proved_blocks(p, err) : planner_begin_scans(p, err);
}

/* Using an index. */

/* Asks for the way from a stored cut to each block that begins at none. Sets *COST to its length in all. */
static recut_status ask_index_scans(cut_planner *p, uint64_t *cost, recut_error *err) {
    const checkpoint *mark = p->stored.checkpoints.items;
    const checkpoint *last = mark + index_length(&p->stored) - 1;
    uint64_t interval = p->stored.interval;
    for (size_t k = p->first_unknown; k < p->chain.block_count; k++) {
        while (mark < last && (mark->at.offset / interval + 1) * interval <= boundary(p, k)) {
            mark++;
        }
        if (mark->at.offset >= boundary(p, k)) {
            p->blocks[k] = (block){boundary(p, k), *mark, GUESS_PROVED};
        } else {
            *cost += boundary(p, k) - mark->at.offset;
            TRY(ask(p, PLAN_SCAN, k, &mark->at, boundary(p, k), err));
        }
    }
    return RECUT_OK;
}

recut_status plain_use_index(cut_planner *p, recut_error *err) {
    p->next = after_index_scans;
    uint64_t cost = 0;
    TRY(ask_index_scans(p, &cost, err));
    if (cost <= p->plan.file.size) {
        return RECUT_OK;
    }
    p->tasks.length = 0; /* its cuts are too far apart to help with splits this small */
    return plain_begin_probes(p, err);
}

static recut_status after_index_scans(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        block *b = &p->blocks[done[i].subject];
        *b = (block){b->boundary, done[i].reached, done[i].failed ? GUESS_NONE : GUESS_PROVED};
    }
    TRY(planner_finish_with_proved_blocks(p, err));
    return planner_finish_with_stats(p, p->stored.stats, p->plan.file.size, err);
}
