/* What the steps of a planner share. Those of plain and of decoded files differ in how they come by a guess
 * for each block, and in what they make of an index. */
#ifndef RECUT_PLAN_STEPS_H
#define RECUT_PLAN_STEPS_H

#include "plan/chain.h"
#include "plan/planner.h"

/* Takes in a round of tasks and asks for the next. Each names its successor. */
typedef recut_status step(cut_planner *p, const plan_task *done, size_t count, recut_error *err);

struct cut_planner {
    const read_config *config;
    char *name;
    plan_purpose purpose;
    step *next; /* NULL once the plan is complete */
    buffer tasks, finished;
    cut_index stored; /* has no checkpoints unless it may be of use */
    file_access access;
    cut model;
    block *blocks;
    size_t first_unknown; /* the blocks before this one begin in the file's head */
    chain chain;
    cut_index plan;
    bool uses_index, checked_at_end;
    bool unplaced; /* each checkpoint's offsets count from its restart point */
};

static inline recut_status planner_ask(cut_planner *p, plan_task task, recut_error *err) {
    return buffer_append(&p->tasks, &task, sizeof task, err);
}

/* Proofs hold only for a reading that meets no damage; rejects have line numbers; and a
 * trailer counts the records of all splits. */
static inline bool planner_needs_pass(const cut_planner *p) {
    return p->purpose >= PLAN_FOR_PLACES || p->config->framing.recovers || p->config->framing.trailer != NULL;
}

/* Adds MARK to the plan if it divides what is left. */
recut_status planner_add(cut_planner *p, const checkpoint *mark, recut_error *err);

/* Each of these ends the plan, or takes it over. */
recut_status planner_finish_with_proved_blocks(cut_planner *p, recut_error *err);
recut_status planner_finish_with_stats(cut_planner *p, scan_stats stats, uint64_t text_size,
                                       recut_error *err);
recut_status planner_begin_scans(cut_planner *p, recut_error *err);

/* An index has passed its checks by the time that it is used. */
recut_status plain_use_index(cut_planner *p, recut_error *err);
recut_status plain_begin_probes(cut_planner *p, recut_error *err);
recut_status decoded_use_index(cut_planner *p, recut_error *err);
recut_status decoded_begin_probes(cut_planner *p, recut_error *err);

#endif
