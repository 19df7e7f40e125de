#include "plan/planner.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "framing/footer/trailer.h"
#include "options/value.h"
#include "plan/steps.h"

#include <stdlib.h>

enum { USUAL_CHECKPOINTS = 4096 };

static step take_head, after_hashes, after_scans;

static bool is_decoded(const cut_planner *p) {
    return p->access != ACCESS_RANDOM;
}

recut_status planner_add(cut_planner *p, const checkpoint *mark, recut_error *err) {
    const checkpoint *last = &p->plan.checkpoints.items[index_length(&p->plan) - 1];
    bool divides = checkpoint_address(mark) > checkpoint_address(last) &&
                   checkpoint_address(mark) < p->plan.file.size &&
                   (p->unplaced || mark->at.offset > last->at.offset);
    return divides ? ARRAY_APPEND(p->plan.checkpoints, mark, err) : RECUT_OK;
}

recut_status planner_finish_with_proved_blocks(cut_planner *p, recut_error *err) {
    p->next = NULL;
    for (size_t k = 1; k < p->chain.block_count; k++) {
        if (p->blocks[k].quality == GUESS_PROVED) {
            TRY(planner_add(p, &p->blocks[k].start, err));
        }
    }
    return RECUT_OK;
}

recut_status planner_finish_with_stats(cut_planner *p, scan_stats stats, uint64_t text_size,
                                       recut_error *err) {
    p->next = NULL;
    p->plan.stats = stats;
    p->plan.text_size = text_size;
    p->checked_at_end = true;
    bool empty = p->blocks[0].start.at.offset == text_size;
    return empty ? RECUT_OK : framing_check_at_end(&p->config->framing, stats, p->name, err);
}

/* Scanning every block. */

recut_status planner_begin_scans(cut_planner *p, recut_error *err) {
    p->next = after_scans;
    TRY(chain_request(&p->chain, p->first_unknown - 1, &p->blocks[0].start, &p->tasks, err));
    for (size_t k = p->first_unknown; k < p->chain.block_count; k++) {
        if (p->blocks[k].quality != GUESS_NONE) {
            TRY(chain_request(&p->chain, k, &p->blocks[k].start, &p->tasks, err));
        }
    }
    return RECUT_OK;
}

static recut_status after_scans(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        TRY(chain_add(&p->chain, &done[i], err));
    }
    /* Where the last block ends, so does the file. */
    while (chain_join_next(&p->chain) && !chain_complete(&p->chain)) {
        TRY(planner_add(p, &p->chain.current, err));
    }
    if (!chain_complete(&p->chain)) {
        return chain_request_repairs(&p->chain, &p->tasks, err);
    }
    p->next = NULL;
    if (p->chain.damaged) {
        return RECUT_OK;
    }
    TRY(planner_finish_with_stats(p, p->chain.stats, p->chain.current.at.offset, err));
    return trailer_check(&p->config->framing, &p->chain.stats, p->name, err);
}

/* The beginning. */

static recut_status begin_probes(cut_planner *p, recut_error *err) {
    return is_decoded(p) ? decoded_begin_probes(p, err) : plain_begin_probes(p, err);
}

static recut_status after_hashes(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (done[i].reached.hash != p->stored.checkpoints.items[done[i].subject].hash) {
            index_warn_unused(p->config->options, p->name, INDEX_OUT_OF_DATE);
            return begin_probes(p, err);
        }
    }
    return is_decoded(p) ? decoded_use_index(p, err) : plain_use_index(p, err);
}

/* The file was clean when it was indexed, but a validator may yet set records aside, which then take no
 * number. A plain file may also have been damaged between its cuts, and a pass over it is cheap. */
static bool rejects_rule_out_index(const cut_planner *p) {
    bool numbers_may_differ =
        validator_may_refuse(&p->config->validator, &p->config->framing) && p->purpose == PLAN_FOR_PLACES;
    return p->config->framing.recovers && (!is_decoded(p) || numbers_may_differ);
}

static bool index_fits(cut_planner *p) {
    const bool numbers_items = p->config->options->each.data != NULL && p->purpose == PLAN_FOR_PLACES;
    if (index_length(&p->stored) == 0 || numbers_items || rejects_rule_out_index(p)) {
        return false;
    }
    recut_error why;
    if (index_check_identity(&p->stored, &p->plan.file, &why) != RECUT_OK) {
        index_warn_unused(p->config->options, p->name, why.text);
        return false;
    }
    return true;
}

static recut_status make_blocks(cut_planner *p, const checkpoint *start, recut_error *err) {
    uint64_t count = (max_size(p->plan.file.size, 1) - 1) / p->plan.interval + 1;
    if (count > INDEX_MOST_CHECKPOINTS) {
        return FAIL_AS(err, TOO_MANY_SPLITS, p->name, size_spelled(p->plan.interval).text,
                       INDEX_MOST_CHECKPOINTS);
    }
    if ((p->blocks = os_calloc(count, sizeof(block))) == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t k = 0; k < count; k++) {
        p->blocks[k].boundary = k * p->plan.interval;
    }
    p->blocks[0].start = *start;
    p->first_unknown = min_size(checkpoint_address(start) / p->plan.interval + 1, count);
    p->chain = (chain){.blocks = p->blocks, .block_count = count, .current = *start};
    return ARRAY_APPEND(p->plan.checkpoints, start, err);
}

/* A plan rests only on a block's first and last stored cut. To check the others would cost an object store
 * a request each. */
static bool is_at_edge_of_block(const cut_planner *p, size_t which) {
    const checkpoint *mark = &p->stored.checkpoints.items[which];
    return which == 0 || which + 1 == index_length(&p->stored) ||
           checkpoint_address(mark - 1) / p->plan.interval != checkpoint_address(mark + 1) / p->plan.interval;
}

static recut_status take_head(cut_planner *p, const plan_task *done, size_t count, recut_error *err) {
    if (count == 0) {
        return planner_ask(p, (plan_task){.kind = PLAN_HEAD, .stop = p->plan.interval}, err);
    }
    p->access = done->access;
    if (p->access == ACCESS_NONE || (p->access == ACCESS_BY_INDEX && index_length(&p->stored) == 0)) {
        p->next = NULL;
        return RECUT_OK;
    }
    p->model = done->from.at;
    p->plan.file.signature = done->signature;
    p->plan.file.decoding = is_decoded(p) ? index_decoding(p->config->options) : 0;
    TRY(make_blocks(p, &done->reached, err));
    if (!index_fits(p)) {
        return begin_probes(p, err);
    }
    p->next = after_hashes;
    for (size_t i = 0; i < index_length(&p->stored); i++) {
        plan_task check = {.kind = PLAN_HASH, .subject = i, .from = p->stored.checkpoints.items[i]};
        TRY(is_at_edge_of_block(p, i) ? planner_ask(p, check, err) : RECUT_OK);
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
    p->plan = (cut_index){.file = {.size = request->file_size, .modified_ms = request->modified_ms},
                          .interval = request->split_size};
    p->purpose = request->purpose;
    p->name = os_strdup(request->name);
    recut_status status = p->name == NULL ? FAIL_MEMORY(err) : RECUT_OK;
    if (status == RECUT_OK && request->index.data != NULL) {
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

input_split cut_planner_split(const cut_planner *p, size_t which, slice *window) {
    const checkpoint *starts = p->plan.checkpoints.items;
    bool last = which + 1 == index_length(&p->plan);
    input_split split = {.from = starts[which],
                         .to = last ? (checkpoint){.at.offset = CURSOR_TO_THE_END} : starts[which + 1],
                         .signature = p->plan.file.signature,
                         .checks_at_end = !p->checked_at_end,
                         .checks_state = !(p->uses_index && p->config->framing.recovers),
                         .unplaced = p->unplaced};
    uint64_t end = checkpoint_address(&split.to);
    split.boundary = last ? end : end - end % p->plan.interval;
    *window = index_window(&p->stored, &split.from);
    return split;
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
