/* Planned splits, read one by one as a cluster's tasks would, against one sequential reading. */
#ifndef RECUT_TESTS_SUPPORT_PLAN_TRIAL_H
#define RECUT_TESTS_SUPPORT_PLAN_TRIAL_H

#include "plan/index_in_order.h"
#include "plan/planner.h"
#include "source/source.h"
#include "support/generate.h"
#include "support/sample.h"
#include "support/unit.h"

#include <inttypes.h>

static const char file_name[] = "sample";

/* A file, its options, and what has been read of it. It must not move. */
typedef struct {
    recut_options *options;
    read_config config;
    slice bytes;
    plan_purpose purpose; /* records are noted with no more than it promises */
    buffer records, rejects, warnings;
    uint64_t task_bytes[PLAN_SCAN + 1];
    size_t rounds, splits;
    recut_error err;
} trial;

static inline recut_status note_reject(void *context, const reject *bad, recut_error *err) {
    (void)err;
    ADD_FORMATTED((buffer *)context, "bad %" PRIu64 "+%zu line %" PRIu64 ": %s\n", bad->offset,
                  bad->bytes.length, bad->line, bad->reason);
    return RECUT_OK;
}

static inline void note_warning(void *context, const char *text) {
    ADD_FORMATTED((buffer *)context, "%s\n", text);
}

static inline void trial_open(trial *t, const char *options, bool rejects, slice bytes) {
    *t = (trial){.options = sample_options(&(sample){.options = options}),
                 .bytes = bytes,
                 .purpose = PLAN_FOR_OFFSETS};
    recut_options_on_warning(t->options, note_warning, &t->warnings);
    must(read_config_open(t->options, (const char *[]){file_name}, 1, &t->config, &t->err));
    t->config.takes_wide_text = true; /* as random bytes may seem to be */
    if (rejects) {
        read_config_set_aside(&t->config, (reject_handler){note_reject, &t->rejects});
    }
}

static inline void trial_close(trial *t) {
    read_config_close(&t->config);
    recut_options_free(t->options);
    buffer_free(&t->rejects);
    buffer_free(&t->records);
    buffer_free(&t->warnings);
}

static inline recut_status run_round(trial *t, plan_task *tasks, size_t count) {
    stream *bytes = NULL;
    plan_task_file opened = {0};
    TRY(source_open_bytes(t->options, file_name, t->bytes, &bytes, &t->err));
    TRY(plan_task_file_open(&t->config, file_name, bytes, &opened, &t->err));
    for (size_t i = count; i-- > 0;) {
        t->task_bytes[tasks[i].kind] += plan_task_cost(&tasks[i], t->bytes.length);
        if (plan_task_run(&tasks[i], &opened, &t->err) != RECUT_OK) {
            fail_msg("a task failed: %s", t->err.text);
        }
    }
    cursor_close(opened.cursor);
    t->rounds++;
    return RECUT_OK;
}

static inline recut_status plan(trial *t, uint64_t split_size, slice index, cut_planner **p) {
    plan_request request = {file_name, t->bytes.length, 7, split_size, t->purpose, index};
    must(cut_planner_open(&t->config, &request, p, &t->err));
    plan_task *tasks = NULL;
    for (size_t count = 0;;) {
        TRY(cut_planner_next_round(*p, &tasks, &count, &t->err));
        if (count == 0) {
            return RECUT_OK;
        }
        TRY(run_round(t, tasks, count));
    }
}

/* Notes each record. In a plain file all must start in one block of SPLIT_SIZE bytes, the block *FREE_FROM or
 * a later one. */
static inline recut_status read_records(trial *t, split_reader *r, bool whole, uint64_t split_size,
                                        uint64_t *free_from) {
    uint64_t block = UINT64_MAX;
    for (const batch *got = NULL;;) {
        TRY(whole ? cursor_next(r->cursor, &got, &t->err) : split_reader_next(r, &got, &t->err));
        line_finder lines = {0};
        for (size_t i = 0; i < got->count; i++) {
            uint64_t offset = got->start.offset + got->spans[i].begin;
            if (got->input->random_access) {
                if (block == UINT64_MAX) {
                    block = offset / split_size;
                    assert_true(block >= *free_from);
                    *free_from = block + 1;
                }
                assert_true(offset / split_size == block || split_size == UINT64_MAX);
            }
            bool places = t->purpose >= PLAN_FOR_PLACES;
            slice record = batch_record(got, i);
            ADD_FORMATTED(&t->records, "%" PRIu64 " line %" PRIu64 " number %" PRIu64 " %" PRIx64 "\n",
                          t->purpose >= PLAN_FOR_OFFSETS ? offset : 0,
                          places ? batch_line_at(got, got->spans[i].begin, &lines) : 0,
                          places ? got->start.number + i : 0, signature_mix_text(0, record));
        }
    }
}

/* S is NULL for the whole file. */
static inline recut_status read_split(trial *t, const input_split *s, slice window, uint64_t split_size,
                                      uint64_t *free_from) {
    split_reader r = {0};
    r.split = s != NULL ? *s : r.split;
    TRY(source_open_bytes(t->options, file_name, t->bytes, &r.bytes, &t->err));
    TRY(cursor_open(&t->config, file_name, r.bytes, &r.cursor, &t->err));
    recut_status status = s != NULL ? split_reader_enter(&r, window, &t->err) : RECUT_OK;
    if (status == RECUT_OK) {
        status = read_records(t, &r, s == NULL, split_size, free_from);
    }
    cursor_close(r.cursor);
    return status == RECUT_END ? RECUT_OK : status;
}

static inline recut_status read_whole(trial *t) {
    return read_split(t, NULL, (slice){0}, UINT64_MAX, &(uint64_t){0});
}

static inline recut_status read_in_splits(trial *t, uint64_t split_size, slice index) {
    cut_planner *p = NULL;
    recut_status status = plan(t, split_size, index, &p);
    size_t count = t->splits = cut_planner_split_count(p);
    status = status == RECUT_OK && count == 0 ? read_whole(t) : status;
    uint64_t free_from = 0;
    for (size_t i = 0; status == RECUT_OK && i < count; i++) {
        slice window = {0};
        input_split s = cut_planner_split(p, i, &window);
        /* A plan may end early, at damage. */
        bool open_ended = i + 1 == count && cut_planner_met_damage(p);
        status = read_split(t, &s, window, open_ended ? UINT64_MAX : split_size,
                            open_ended ? &(uint64_t){0} : &free_from);
    }
    cut_planner_close(p);
    return status;
}

static inline void index_whole(trial *t, uint64_t interval, buffer *stored) {
    stream *bytes = NULL;
    plan_task_file opened = {0};
    cut_index index = {.file = {t->bytes.length, 7, 0, 0}};
    t->options->split_size = interval;
    must(source_open_bytes(t->options, file_name, t->bytes, &bytes, &t->err));
    must(plan_task_file_open(&t->config, file_name, bytes, &opened, &t->err));
    if (index_in_order(&opened, &index, &t->err) == RECUT_OK) {
        must(index_encode(&index, stored, &t->err));
    }
    cursor_close(opened.cursor);
    index_free(&index);
}

/* Empty if the file is not clean. */
static inline buffer make_index(const char *options, slice bytes, uint64_t interval) {
    trial t;
    trial_open(&t, options, false, bytes);
    t.purpose = PLAN_FOR_INDEX;
    cut_planner *p = NULL;
    buffer stored = {0};
    if (plan(&t, interval, (slice){0}, &p) == RECUT_OK && !cut_planner_met_damage(p)) {
        if (cut_planner_split_count(p) == 0) {
            index_whole(&t, interval, &stored);
        } else {
            must(index_encode(cut_planner_index(p), &stored, &t.err));
        }
    }
    cut_planner_close(p);
    trial_close(&t);
    return stored;
}

/* Leaves SPLIT open, for its costs. */
static inline void compare(const sample *s, plan_purpose purpose, uint64_t split_size, slice index,
                           trial *split) {
    trial whole;
    trial_open(&whole, s->options, s->rejects, s->bytes);
    trial_open(split, s->options, s->rejects, s->bytes);
    whole.purpose = split->purpose = purpose;
    recut_status expected = read_whole(&whole);
    recut_status actual = read_in_splits(split, split_size, index);
    /* A refusal of the whole file comes from planning, before any record. */
    bool same_records =
        expected == RECUT_USAGE || strcmp(text_of(&whole.records), text_of(&split->records)) == 0;
    bool same_rejects =
        expected == RECUT_USAGE || strcmp(text_of(&whole.rejects), text_of(&split->rejects)) == 0;
    if (expected != actual || !same_records || !same_rejects ||
        (expected != RECUT_OK && whole.err.offset != split->err.offset)) {
        buffer described = {0};
        sample_describe(s, &described);
        fail_msg("%s in splits of %" PRIu64 ": status %d, not %d (%s); records %d, rejects %d",
                 text_of(&described), split_size, actual, expected, split->err.text, same_records,
                 same_rejects);
    }
    char *rest = (char *)whole.warnings.data;
    for (char *warning; expected == RECUT_OK && (warning = strsep(&rest, "\n")) != NULL;) {
        /* An index does not store these, and probes do not see every record. */
        bool needs_pass = strstr(warning, " first at ") != NULL || strstr(warning, "the separator '") != NULL;
        /* Only a reader of the whole file keeps the sample that suggests other options. */
        bool is_suggestion = strstr(warning, "; try --") != NULL;
        if (!is_suggestion && (!needs_pass || (index.length == 0 && split->task_bytes[PLAN_SCAN] > 0))) {
            assert_mentions(text_of(&split->warnings), warning);
        }
    }
    trial_close(&whole);
}

#endif
