/* Finds a cut near each multiple of the split size: from an index, else by probes that prove them, else by
 * scanning every block. It reads nothing itself, but asks for rounds of tasks. */
#ifndef RECUT_PLAN_PLANNER_H
#define RECUT_PLAN_PLANNER_H

#include "plan/input_split.h"
#include "plan/plan_task.h"

typedef struct cut_planner cut_planner;

/* What the cuts must be known by. Each needs more than the one before it. */
typedef enum {
    PLAN_FOR_RECORDS, /* nothing */
    PLAN_FOR_OFFSETS, /* offsets, which only in a decoded file take reading */
    PLAN_FOR_PLACES,  /* line and record numbers too */
    PLAN_FOR_INDEX
} plan_purpose;

typedef struct {
    const char *name;
    uint64_t file_size, modified_ms; /* the time may be INDEX_ANY_TIME */
    uint64_t split_size;             /* in stored bytes */
    plan_purpose purpose;
    slice index; /* the file's stored index; its data is NULL if there is none */
} plan_request;

/* Borrows R, and nothing of REQUEST. */
recut_status cut_planner_open(const read_config *r, const plan_request *request, cut_planner **opened,
                              recut_error *err);

/* Gives the next round, or a *COUNT of 0 once the plan is complete. Run each task, in place, before calling
 * again. Damage is no failure: the plan ends before it, so the last split meets it. */
recut_status cut_planner_next_round(cut_planner *p, plan_task **tasks, size_t *count, recut_error *err);

/* The rest is for a complete plan. */

/* 0 if the file can only be read whole. */
size_t cut_planner_split_count(const cut_planner *p);

/* *WINDOW, which lasts as long as P, is to go with the split. */
input_split cut_planner_split(const cut_planner *p, size_t which, slice *window);

bool cut_planner_met_damage(const cut_planner *p);

/* Only for a plan for an index that has splits and met no damage. */
const cut_index *cut_planner_index(const cut_planner *p);

/* The split size to plan an index with: close cuts, but no more than are quick to check. */
uint64_t cut_planner_index_interval(const recut_options *options, uint64_t file_size);

void cut_planner_close(cut_planner *p);

#endif
