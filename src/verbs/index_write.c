#include "verbs/indexing.h"

#include "base/escape.h"
#include "base/pipeline.h"
#include "index/index.h"
#include "options/warn.h"
#include "plan/index_in_order.h"
#include "plan/planner.h"
#include "sink/sink.h"
#include "source/file.h"
#include "source/source.h"

/* Each share of a round opens the file once. */
enum { SHARES_PER_THREAD = 8 };

/* In any file above this size, a restart point is to be expected. */
enum { LARGE_FILE = 8 << 20 };

typedef struct {
    const read_config *config;
    const char *path;
    uint64_t file_size;
    plan_task *tasks;
    size_t count, shares;
} task_round;

static recut_status open_for_tasks(const task_round *round, plan_task_file *opened, recut_error *err) {
    stream *bytes = NULL;
    TRY(source_open(round->config->options, round->path, NULL, &bytes, err));
    return plan_task_file_open(round->config, round->path, bytes, opened, err);
}

static recut_status run_share(void *context, size_t share, recut_error *err) {
    const task_round *round = context;
    plan_task_file opened = {0};
    recut_status status = open_for_tasks(round, &opened, err);
    size_t end = (share + 1) * round->count / round->shares;
    for (size_t i = share * round->count / round->shares; i < end && status == RECUT_OK; i++) {
        plan_task *task = &round->tasks[i];
        status = plan_task_run(task, &opened, err);
        if (task->kind == PLAN_SCAN) {
            /* A decoder counts the bytes that it takes. */
            uint64_t bytes = task->from.decoded ? 0 : plan_task_cost(task, round->file_size);
            progress_advance(round->config->options->progress, bytes,
                             task->failed ? 0 : task->reached.at.number - 1);
        }
    }
    cursor_close(opened.cursor);
    return status;
}

static recut_status complete_plan(cut_planner *p, task_round *round, recut_error *err) {
    size_t threads = options_threads(round->config->options);
    for (;;) {
        TRY(cut_planner_next_round(p, &round->tasks, &round->count, err));
        if (round->count == 0) {
            return RECUT_OK;
        }
        round->shares = min_size(round->count, threads * SHARES_PER_THREAD);
        TRY(parallel_each(threads, round->shares, run_share, round, err));
    }
}

static recut_status fail_changed(const char *path, recut_error *err) {
    return FAIL(err, RECUT_IO, "%s: the file changed while it was being indexed", ESCAPED(path));
}

/* Reads the last split, now with true line numbers, for the failure that it holds. */
static recut_status describe_damage(const cut_planner *p, const task_round *round, recut_error *err) {
    slice window = {0};
    split_reader last = {.split = cut_planner_split(p, cut_planner_split_count(p) - 1, &window)};
    plan_task_file opened = {0};
    recut_status status = open_for_tasks(round, &opened, err);
    if (status == RECUT_OK) {
        last.cursor = opened.cursor;
        last.bytes = opened.bytes;
        status = split_reader_enter(&last, window, err);
    }
    for (const batch *b = NULL; status == RECUT_OK;) {
        status = cursor_next(opened.cursor, &b, err);
    }
    cursor_close(opened.cursor);
    return status == RECUT_END ? fail_changed(round->path, err) : status;
}

static recut_status store(const cut_index *index, const char *path, const cancel_token *stopping,
                          recut_error *err) {
    buffer stored = {0}, beside = {0};
    sink *out = NULL;
    recut_status status = index_encode(index, &stored, err);
    if (status == RECUT_OK && (status = index_path(path, &beside, err)) == RECUT_OK &&
        (status = sink_open(option_string(&beside), stopping, &out, err)) == RECUT_OK &&
        (status = sink_write(out, stored.data, stored.length, err)) == RECUT_OK) {
        status = sink_commit(out, err);
    }
    sink_free(out);
    buffer_free(&beside);
    buffer_free(&stored);
    return status;
}

static recut_status store_if_current(const cut_index *index, const recut_options *options, const char *path,
                                     recut_error *err) {
    file_identity now;
    if (!index_identify(path, &now) || now.size != index->file.size ||
        now.modified_ms != index->file.modified_ms) {
        return fail_changed(path, err);
    }
    if (index->file.decoding != 0 && index_length(index) == 1 && now.size > LARGE_FILE) {
        WARN(options, INDEX_USELESS, path);
    }
    return store(index, path, options->cancel, err);
}

static recut_status read_in_order_and_store(const task_round *round, const plan_request *request,
                                            recut_error *err) {
    cut_index index = {.file = {.size = request->file_size, .modified_ms = request->modified_ms}};
    plan_task_file opened = {0};
    recut_status status = open_for_tasks(round, &opened, err);
    if (status == RECUT_OK && (status = index_in_order(&opened, &index, err)) == RECUT_OK) {
        status = store_if_current(&index, round->config->options, round->path, err);
    }
    cursor_close(opened.cursor);
    index_free(&index);
    return status;
}

static recut_status plan_and_store(cut_planner *p, const read_config *r, const plan_request *request,
                                   recut_error *err) {
    task_round round = {.config = r, .path = request->name, .file_size = request->file_size};
    TRY(complete_plan(p, &round, err));
    if (cut_planner_split_count(p) == 0) {
        return read_in_order_and_store(&round, request, err);
    }
    return cut_planner_met_damage(p) ? describe_damage(p, &round, err)
                                     : store_if_current(cut_planner_index(p), r->options, round.path, err);
}

recut_status index_write(const read_config *r, const char *path, recut_error *err) {
    file_identity file;
    if (!index_identify(path, &file)) {
        return FAIL(err, RECUT_USAGE, "%s: only a regular file can be indexed; save the input as one",
                    ESCAPED(name_of_path(path)));
    }
    plan_request request = {.name = path,
                            .file_size = file.size,
                            .modified_ms = file.modified_ms,
                            .split_size = cut_planner_index_interval(r->options, file.size),
                            .purpose = PLAN_FOR_INDEX};
    cut_planner *p = NULL;
    TRY(cut_planner_open(r, &request, &p, err));
    recut_status status = plan_and_store(p, r, &request, err);
    cut_planner_close(p);
    return status;
}
