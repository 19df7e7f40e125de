#include "index/index.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/pipeline.h"
#include "plan/planner.h"
#include "sink/sink.h"
#include "source/file.h"
#include "source/file_facts.h"
#include "source/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each share of a round opens the file once. */
enum { SHARES_PER_THREAD = 8 };

static recut_status index_path(const char *path, buffer *beside, recut_error *err) {
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    return buffer_printf(beside, err, "%.*s.%s.recut", (int)(name - path), path, name);
}

/* False for anything but a regular file. Leaves the signature 0. */
static bool identify(const char *path, file_identity *file) {
    file_facts facts;
    if (is_standard_input(path) || !file_facts_of(path, &facts) || !facts.is_regular) {
        return false;
    }
    *file = (file_identity){.size = facts.size, .modified_ms = (uint64_t)facts.modified_ms & INT64_MAX};
    return true;
}

/* Writing. */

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
        plan_task *e = &round->tasks[i];
        status = plan_task_run(e, &opened, err);
        if (e->kind == PLAN_SCAN) {
            progress_advance(round->config->options->progress, plan_task_cost(e, round->file_size),
                             e->reached.at.number - 1);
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
    input_split last = cut_planner_split(p, cut_planner_split_count(p) - 1);
    plan_task_file opened = {0};
    const batch *b = NULL;
    recut_status status = open_for_tasks(round, &opened, err);
    if (status == RECUT_OK) {
        status = input_split_enter(&last, opened.cursor, opened.bytes, err);
    }
    while (status == RECUT_OK) {
        status = cursor_next(opened.cursor, &b, err);
    }
    cursor_close(opened.cursor);
    return status == RECUT_END ? fail_changed(round->path, err) : status;
}

static recut_status store(const cut_index *index, const char *path, recut_error *err) {
    buffer stored = {0}, beside = {0};
    sink *out = NULL;
    recut_status status = index_encode(index, &stored, err);
    if (status == RECUT_OK && (status = index_path(path, &beside, err)) == RECUT_OK &&
        (status = sink_open(option_string(&beside), NULL, &out, err)) == RECUT_OK &&
        (status = sink_write(out, stored.data, stored.length, err)) == RECUT_OK) {
        status = sink_commit(out, err);
    }
    sink_free(out);
    buffer_free(&beside);
    buffer_free(&stored);
    return status;
}

static recut_status plan_and_store(cut_planner *p, const read_config *r, const plan_request *request,
                                   recut_error *err) {
    const char *path = request->name;
    task_round round = {.config = r, .path = path, .file_size = request->file_size};
    TRY(complete_plan(p, &round, err));
    if (cut_planner_split_count(p) == 0) {
        return FAIL(err, RECUT_USAGE, "%s: " INDEX_NEEDS_RANDOM_ACCESS, ESCAPED(path));
    }
    if (cut_planner_met_damage(p)) {
        return describe_damage(p, &round, err);
    }
    file_identity now;
    if (!identify(path, &now) || now.size != request->file_size || now.modified_ms != request->modified_ms) {
        return fail_changed(path, err);
    }
    return store(cut_planner_index(p), path, err);
}

recut_status index_write(const read_config *r, const char *path, recut_error *err) {
    file_identity file;
    if (!identify(path, &file)) {
        return FAIL(err, RECUT_USAGE, "%s: only a regular file can be indexed; save the input as one",
                    ESCAPED(name_of_path(path)));
    }
    plan_request request = {.name = path,
                            .file_size = file.size,
                            .modified_ms = file.modified_ms,
                            .split_size = cut_planner_index_interval(r->options, file.size),
                            .needs_places = true};
    cut_planner *p = NULL;
    TRY(cut_planner_open(r, &request, &p, err));
    recut_status status = plan_and_store(p, r, &request, err);
    cut_planner_close(p);
    return status;
}

/* Using. Until the cursor is moved, RECUT_IO only says why the index is of no use. */

static recut_status read_whole(int fd, buffer *stored, recut_error *err) {
    struct stat facts;
    if (fstat(fd, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > INDEX_MOST_BYTES) {
        return FAIL(err, RECUT_IO, "is not in recut's format");
    }
    TRY(buffer_reserve(stored, (size_t)facts.st_size, err));
    ssize_t got = os_pread_all(fd, stored->data, (size_t)facts.st_size, 0);
    stored->length = got < 0 ? 0 : (size_t)got;
    return got < 0 ? FAIL(err, RECUT_IO, "cannot be read") : RECUT_OK;
}

/* RECUT_END if PATH has no index. */
static recut_status load(const char *path, cut_index *index, recut_error *err) {
    buffer beside = {0}, stored = {0};
    TRY(index_path(path, &beside, err));
    int fd = os_open(option_string(&beside), O_RDONLY | O_NONBLOCK, 0);
    bool absent = fd < 0 && (errno == ENOENT || errno == ENAMETOOLONG);
    buffer_free(&beside);
    if (fd < 0) {
        return absent ? RECUT_END : FAIL(err, RECUT_IO, "cannot be read");
    }
    recut_status status = read_whole(fd, &stored, err);
    close(fd);
    if (status == RECUT_OK) {
        status = index_parse(buffer_slice(&stored), index, err);
    }
    buffer_free(&stored);
    return status;
}

static recut_status verify(const cut_index *index, const input *in, stream *bytes, file_identity file,
                           recut_error *err) {
    file.signature = framing_signature(&in->framing);
    TRY(index_check_identity(index, &file, err));
    if (!in->random_access) {
        return RECUT_END;
    }
    for (size_t i = 0; i < index_length(index); i++) {
        const checkpoint *mark = &index->checkpoints.items[i];
        uint64_t hash = 0;
        if (checkpoint_hash(bytes, mark->at.offset, &hash, err) != RECUT_OK || hash != mark->hash) {
            return FAIL(err, RECUT_IO, INDEX_OUT_OF_DATE);
        }
    }
    return RECUT_OK;
}

static const cut *cut_before(const cut_index *index, uint64_t number) {
    const checkpoint *mark = index->checkpoints.items + index_length(index) - 1;
    while (mark > index->checkpoints.items && mark->at.number > number) {
        mark--;
    }
    return &mark->at;
}

recut_status index_open_cursor(const read_config *r, const char *path, uint64_t number, cursor **opened,
                               recut_error *err) {
    *opened = NULL;
    file_identity file;
    /* A validator may take the numbers from records that the index counted. */
    if (r->validator.accepts != NULL || !identify(path, &file)) {
        return RECUT_OK;
    }
    cut_index index = {0};
    stream *bytes = NULL;
    recut_status status = load(path, &index, err);
    if (status == RECUT_OK) {
        /* The plain reading that follows will report a file that cannot be opened. */
        bool open = source_open(r->options, path, NULL, &bytes, err) == RECUT_OK &&
                    cursor_open(r, path, bytes, opened, err) == RECUT_OK;
        status = open ? verify(&index, cursor_input(*opened), bytes, file, err) : RECUT_END;
    }
    if (status == RECUT_OK) {
        cursor_seek(*opened, cut_before(&index, number), CURSOR_TO_THE_END);
    } else {
        cursor_close(*opened);
        *opened = NULL;
    }
    if (status == RECUT_IO) {
        index_warn_unused(r->options, path, err->text);
    }
    index_free(&index);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}
