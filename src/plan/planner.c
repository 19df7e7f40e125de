#include "plan/planner.h"

#include "base/escape.h"
#include "base/os.h"
#include "options/value.h"
#include "plan/chain.h"

#include <stdlib.h>

/* How far before a block a probe starts: at first, and at most. */
enum { NEAR_PROBE = 16 * 1024, FAR_PROBE = 1024 * 1024 };
enum { USUAL_CHECKPOINTS = 4096 };

typedef struct {
    checkpoint start;
    guess_quality quality;
} block;

/* Takes in a round of tasks and asks for the next. Each names its successor. */
typedef recut_status step(cut_planner *p, const plan_task *done, size_t count, recut_error *err);

struct cut_planner {
    const read_config *config;
    char *name;
    bool needs_places;
    step *next; /* NULL once the plan is complete */
    buffer tasks, finished;
    cut_index stored; /* has no checkpoints unless it may be of use */
    cut model;
    block *blocks;
    chain chain;
    cut_index plan;
    bool checked_at_end;
};

static step take_head, after_hashes, after_index_scans, after_counts, after_near_probes, after_far_probes,
    after_scans;

static uint64_t boundary(const cut_planner *p, size_t k) {
    return k * p->plan.interval;
}

/* Blocks before this one begin in the file's head. */
static size_t first_unknown_block(const cut_planner *p) {
    return min_size(p->blocks[0].start.at.offset / p->plan.interval + 1, p->chain.block_count);
}

static recut_status ask(cut_planner *p, plan_task_kind kind, size_t subject, const cut *from, uint64_t stop,
                        recut_error *err) {
    plan_task task = {.kind = kind, .subject = subject, .from = *from, .stop = stop};
    return buffer_append(&p->tasks, &task, sizeof task, err);
}

static recut_status add_checkpoint(cut_planner *p, const checkpoint *mark, recut_error *err) {
    const checkpoint *last = &p->plan.checkpoints.items[index_length(&p->plan) - 1];
    bool divides = mark->at.offset > last->at.offset && mark->at.offset < p->plan.file_size;
    return divides ? ARRAY_APPEND(p->plan.checkpoints, mark, err) : RECUT_OK;
}

static recut_status finish_with_proved_blocks(cut_planner *p, recut_error *err) {
    p->next = NULL;
    for (size_t k = 1; k < p->chain.block_count; k++) {
        if (p->blocks[k].quality == GUESS_PROVED) {
            TRY(add_checkpoint(p, &p->blocks[k].start, err));
        }
    }
    return RECUT_OK;
}

static recut_status check_at_end(cut_planner *p, scan_stats stats, recut_error *err) {
    p->plan.stats = stats;
    p->checked_at_end = true;
    bool empty = p->blocks[0].start.at.offset == p->plan.file_size;
    return empty ? RECUT_OK : framing_check_at_end(&p->config->framing, stats, p->name, err);
}

/* Scanning every block. */

static recut_status begin_scans(cut_planner *p, recut_error *err) {
    p->next = after_scans;
    size_t unknown = first_unknown_block(p);
    TRY(chain_request(&p->chain, unknown - 1, &p->blocks[0].start.at, &p->tasks, err));
    for (size_t k = unknown; k < p->chain.block_count; k++) {
        if (p->blocks[k].quality != GUESS_NONE) {
            TRY(chain_request(&p->chain, k, &p->blocks[k].start.at, &p->tasks, err));
        }
    }
    return RECUT_OK;
}

static recut_status after_scans(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        TRY(chain_add(&p->chain, &done[i], err));
    }
    while (chain_join_next(&p->chain)) {
        TRY(add_checkpoint(p, &p->chain.current, err));
    }
    if (!chain_complete(&p->chain)) {
        return chain_request_repairs(&p->chain, &p->tasks, err);
    }
    p->next = NULL;
    return p->chain.damaged ? RECUT_OK : check_at_end(p, p->chain.stats, err);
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

static recut_status begin_probes(cut_planner *p, recut_error *err) {
    bool counts_lines = p->config->framing.counts_lines;
    p->next = counts_lines ? after_counts : after_near_probes;
    cut counted = {.offset = p->blocks[0].start.at.offset, .line = 1};
    for (size_t k = first_unknown_block(p); k < p->chain.block_count; k++) {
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
            *b = (block){done[i].reached, done[i].quality};
        }
    }
    size_t proved = 0;
    for (size_t k = first_unknown_block(p); k < p->chain.block_count; k++) {
        proved += p->blocks[k].quality == GUESS_PROVED;
    }
    return proved;
}

static recut_status after_near_probes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    p->next = after_far_probes;
    /* A longer look is worth its cost for a proof only in a file that has yielded one. */
    guess_quality wanted = take_probes(p, done, count) > 0 && !p->needs_places ? GUESS_PROVED : GUESS_LIKELY;
    for (size_t i = 0; i < count && p->plan.interval > NEAR_PROBE; i++) {
        if (done[i].quality < wanted) {
            TRY(ask_probe(p, done[i].subject, FAR_PROBE, err));
        }
    }
    return RECUT_OK;
}

static recut_status after_far_probes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    size_t proved = take_probes(p, done, count);
    bool enough = proved > 0 && proved == p->chain.block_count - first_unknown_block(p) && !p->needs_places;
    return enough ? finish_with_proved_blocks(p, err) : begin_scans(p, err);
}

/* Using an index. */

/* Asks for the way from a stored cut to each block that begins at none. Sets *COST to its length in all. */
static recut_status ask_index_scans(cut_planner *p, uint64_t *cost, recut_error *err) {
    const checkpoint *mark = p->stored.checkpoints.items;
    const checkpoint *last = mark + index_length(&p->stored) - 1;
    uint64_t interval = p->stored.interval;
    for (size_t k = first_unknown_block(p); k < p->chain.block_count; k++) {
        while (mark < last && (mark->at.offset / interval + 1) * interval <= boundary(p, k)) {
            mark++;
        }
        if (mark->at.offset >= boundary(p, k)) {
            p->blocks[k] = (block){*mark, GUESS_PROVED};
        } else {
            *cost += boundary(p, k) - mark->at.offset;
            TRY(ask(p, PLAN_SCAN, k, &mark->at, boundary(p, k), err));
        }
    }
    return RECUT_OK;
}

static recut_status after_hashes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (done[i].reached.hash != p->stored.checkpoints.items[i].hash) {
            index_warn_unused(p->config->options, p->name, INDEX_OUT_OF_DATE);
            return begin_probes(p, err);
        }
    }
    p->next = after_index_scans;
    uint64_t cost = 0;
    TRY(ask_index_scans(p, &cost, err));
    if (cost <= p->plan.file_size) {
        return RECUT_OK;
    }
    p->tasks.length = 0; /* its cuts are too far apart to help with splits this small */
    return begin_probes(p, err);
}

static recut_status after_index_scans(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        p->blocks[done[i].subject] = (block){done[i].reached, done[i].failed ? GUESS_NONE : GUESS_PROVED};
    }
    TRY(finish_with_proved_blocks(p, err));
    return check_at_end(p, p->stored.stats, err);
}

static bool index_fits(cut_planner *p) {
    if (index_length(&p->stored) == 0) {
        return false;
    }
    recut_error why;
    file_identity file = {p->plan.file_size, p->plan.modified_ms, p->plan.signature};
    if (index_check_identity(&p->stored, &file, &why) != RECUT_OK) {
        index_warn_unused(p->config->options, p->name, why.text);
        return false;
    }
    return true;
}

/* The beginning. */

static recut_status take_head(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    if (count == 0) {
        return ask(p, PLAN_HEAD, 0, &p->model, 0, err);
    }
    if (!done->random_access) {
        p->next = NULL;
        return RECUT_OK;
    }
    uint64_t blocks = (max_size(p->plan.file_size, 1) - 1) / p->plan.interval + 1;
    if (blocks > INDEX_MOST_CHECKPOINTS) {
        return FAIL(err, RECUT_LIMIT, "%s: splits of %s would be more than %d; raise --split-size",
                    ESCAPED(p->name), size_spelled(p->plan.interval).text, INDEX_MOST_CHECKPOINTS);
    }
    if ((p->blocks = os_calloc(blocks, sizeof(block))) == NULL) {
        return FAIL_MEMORY(err);
    }
    p->blocks[0].start = done->reached;
    p->chain = (chain){.block_size = p->plan.interval, .block_count = blocks, .current = done->reached};
    p->model = done->from;
    p->plan.signature = done->signature;
    TRY(ARRAY_APPEND(p->plan.checkpoints, &done->reached, err));
    if (!index_fits(p)) {
        return begin_probes(p, err);
    }
    p->next = after_hashes;
    for (size_t i = 0; i < index_length(&p->stored); i++) {
        TRY(ask(p, PLAN_HASH, i, &p->stored.checkpoints.items[i].at, 0, err));
    }
    return RECUT_OK;
}

static recut_status load_index(cut_planner *p, slice stored, recut_error *err) {
    recut_status status = index_parse(stored, &p->stored, err);
    if (status != RECUT_IO) {
        return status;
    }
    index_warn_unused(p->config->options, p->name, err->text);
    index_free(&p->stored);
    return RECUT_OK;
}

recut_status cut_planner_open(const read_config *r, const plan_request *request, cut_planner **opened,
                              recut_error *err) {
    cut_planner *p = *opened = os_calloc(1, sizeof *p);
    if (p == NULL) {
        return FAIL_MEMORY(err);
    }
    p->config = r;
    p->next = take_head;
    p->plan = (cut_index){.file_size = request->file_size,
                          .modified_ms = request->modified_ms,
                          .interval = request->split_size};
    /* Proofs and indexes hold only for a reading that meets no damage; and rejects have line numbers. */
    p->needs_places = request->needs_places || r->framing.recovers;
    p->name = os_strdup(request->name);
    recut_status status = p->name == NULL ? FAIL_MEMORY(err) : RECUT_OK;
    if (status == RECUT_OK && request->index.data != NULL && !r->framing.recovers) {
        status = load_index(p, request->index, err);
    }
    if (status != RECUT_OK) {
        cut_planner_close(p);
        *opened = NULL;
    }
    return status;
}

recut_status cut_planner_next_round(cut_planner *p, plan_task **tasks, size_t *count, recut_error *err) {
    do {
        buffer finished = p->tasks;
        p->tasks = p->finished;
        p->tasks.length = 0;
        p->finished = finished;
        if (p->next != NULL) {
            TRY(p->next(p, (const plan_task *)finished.data, finished.length / sizeof(plan_task), err));
        }
    } while (p->next != NULL && p->tasks.length == 0);
    *tasks = (plan_task *)p->tasks.data;
    *count = p->tasks.length / sizeof(plan_task);
    return RECUT_OK;
}

size_t cut_planner_split_count(const cut_planner *p) {
    return index_length(&p->plan);
}

input_split cut_planner_split(const cut_planner *p, size_t which) {
    const checkpoint *starts = p->plan.checkpoints.items;
    bool last = which + 1 == index_length(&p->plan);
    return (input_split){.from = starts[which],
                         .to = last ? (cut){.offset = CURSOR_TO_THE_END} : starts[which + 1].at,
                         .signature = p->plan.signature,
                         .checks_at_end = !p->checked_at_end};
}

bool cut_planner_met_damage(const cut_planner *p) {
    return p->chain.damaged;
}

const cut_index *cut_planner_index(const cut_planner *p) {
    return &p->plan;
}

uint64_t cut_planner_index_interval(const recut_options *options, uint64_t file_size) {
    uint64_t interval = MIB;
    while (file_size / interval > USUAL_CHECKPOINTS) {
        interval *= 2;
    }
    return min_size(interval, options->split_size);
}

void cut_planner_close(cut_planner *p) {
    if (p != NULL) {
        buffer_free(&p->tasks);
        buffer_free(&p->finished);
        index_free(&p->stored);
        index_free(&p->plan);
        chain_free(&p->chain);
        free(p->blocks);
        free(p->name);
        free(p);
    }
}
