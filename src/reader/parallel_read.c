/* The parallel reading of an input set: the stages that its ranges pass through. */
#include "reader/input_set.h"

#include "base/os.h"
#include "base/pipeline.h"
#include "index/restarts.h"
#include "reader/bad_records.h"
#include "reader/early_stop.h"
#include "reader/open_file.h"
#include "reader/stitcher.h"
#include "source/file.h"
#include "source/source.h"

#include <stdlib.h>

typedef struct {
    const input_set *in;
    const consumer *use;
    size_t threads;
    bool speculates;
    cancel_token stopping;

    /* Each ordered stage has its own. */
    open_file *current; /* next_range; NULL between files */
    size_t next_file;
    bool broken;
    bool after_cr; /* add_lines */
    uint64_t line_ends;
    stitcher stitcher; /* accept */
    bool failed;
    size_t files_finished; /* commit */
    item_census items;
    early_stop stop;
    atomic_bool only_verifies; /* the consumer has had enough, and ranges are read only for their checksum */

    pthread_mutex_t lock; /* guards the hint: the state at the last accepted cut */
    framing_state hint;
} run;

typedef struct {
    range range;
    open_file *file;
    bool owns_file;      /* the last range of a file does */
    recut_error failure; /* of a broken range */
    scan_stats stats;    /* of the file, in its final range */
    size_t worked;       /* results whose work succeeded */
    recut_status work_status;
    _Alignas(16) uint8_t scratches[];
} item;

static size_t scratch_stride(const consumer *use) {
    return (use->scratch_size + 15) & ~(size_t)15;
}

static size_t item_size(const consumer *use) {
    return sizeof(item) + RESULTS_PER_RANGE * scratch_stride(use);
}

static void *scratch_of(const run *r, item *it, size_t which) {
    return it->scratches + which * scratch_stride(r->use);
}

static void free_file(open_file *f) {
    if (f != NULL) {
        open_file_close(f);
        free(f);
    }
}

static recut_status open_next_file(run *r, recut_error *err) {
    const read_config *config = &r->in->config;
    if (r->next_file == r->in->files.count) {
        return RECUT_END;
    }
    const char *path = r->in->files.paths[r->next_file];
    if ((r->current = os_calloc(1, sizeof *r->current)) == NULL) {
        return FAIL_MEMORY(err);
    }
    stream *bytes = NULL;
    TRY(input_set_open_file(r->in, r->next_file, &r->stopping, &bytes, err));
    r->current->bytes = bytes;
    if (!r->in->ignores_index && stream_can_restart(bytes) &&
        stream_restart_kind(bytes) == RESTARTS_RECORDED) {
        /* One thread has no use for them, but its warnings are to be the same. */
        index_offer_restarts(config->options, path, r->threads > 1 ? bytes : NULL, config->silent);
    }
    if (r->threads > 1) {
        TRY(source_decode_ahead(bytes, config->options, r->threads, &r->stopping, err));
    }
    TRY(open_file_init(config, input_set_name(r->in, r->next_file), bytes, r->current, err));
    r->current->input.ordinal = r->next_file++;
    return open_file_settle_root(&(unread_file){r->current, config, r->threads, &r->stopping}, err);
}

static recut_status next_range(void *context, void *slot, recut_error *err) {
    run *r = context;
    item *it = slot;
    if (r->broken || is_cancelled(&r->stopping)) {
        return r->broken ? RECUT_END : FAIL_CANCELLED(err);
    }
    if (r->current == NULL) {
        TRY(open_next_file(r, err));
    }
    TRY(open_file_next_range(r->current, range_size(&r->in->config), &it->range, err));
    if ((r->broken = it->range.broken)) {
        it->failure = *err;
    }
    it->file = r->current;
    it->owns_file = it->range.final;
    r->current = it->owns_file ? NULL : r->current;
    return RECUT_OK;
}

static recut_status load(void *context, void *slot, recut_error *err) {
    const run *r = context;
    item *it = slot;
    TRY(open_file_load_range(it->file, &it->range, err));
    if (it->range.broken && it->file->input.random_access) {
        it->failure = *err;
    }
    if (r->speculates && r->in->config.framing.counts_lines) {
        range_count_lines(&it->range, it->file->input.framing.isa);
    }
    return RECUT_OK;
}

static recut_status add_lines(void *context, void *slot, recut_error *err) {
    (void)err;
    run *r = context;
    range *part = &((item *)slot)->range;
    const uint8_t *bytes = part->bytes;
    part->lines_before = part->first ? 0 : r->line_ends;
    part->after_cr = part->first ? part->after_cr : r->after_cr;
    if (part->length > 0) {
        r->line_ends = part->lines_before + part->line_ends - (part->after_cr && bytes[0] == '\n');
        r->after_cr = bytes[part->length - 1] == '\r';
    }
    return RECUT_OK;
}

static recut_status speculate(void *context, void *slot, recut_error *err) {
    run *r = context;
    item *it = slot;
    if (r->only_verifies) {
        return RECUT_OK;
    }
    pthread_mutex_lock(&r->lock);
    framing_state hint = r->hint;
    pthread_mutex_unlock(&r->lock);
    return range_speculate(&it->range, &r->in->config, &it->file->input, &hint, err);
}

static recut_status load_and_speculate(void *context, void *slot, recut_error *err) {
    TRY(load(context, slot, err));
    return ((const run *)context)->speculates ? speculate(context, slot, err) : RECUT_OK;
}

static recut_status accept_range(void *context, void *slot, recut_error *err) {
    run *r = context;
    item *it = slot;
    const input *in = &it->file->input;
    if (r->failed || r->only_verifies) {
        it->range.results[RESULT_SEAM].used = it->range.results[RESULT_AHEAD].used = false;
        return r->use->used_end != NULL ? RECUT_OK : RECUT_END;
    }
    if (it->range.first) {
        stitcher_begin(&r->stitcher, &r->in->config, in, &in->start, STITCHER_NO_STOP);
    }
    TRY(stitcher_accept(&r->stitcher, &it->range, err));
    r->failed = it->range.broken || (r->stitcher.finished && !it->range.final);
    it->stats = r->stitcher.stats;
    pthread_mutex_lock(&r->lock);
    r->hint = r->stitcher.position.state;
    pthread_mutex_unlock(&r->lock);
    return RECUT_OK;
}

/* A failure waits for commit, since the result before it has yet to be committed. */
static recut_status work(void *context, void *slot, recut_error *err) {
    const run *r = context;
    item *it = slot;
    it->work_status = RECUT_OK;
    for (it->worked = 0; it->worked < RESULTS_PER_RANGE; it->worked++) {
        const scan_result *p = &it->range.results[it->worked];
        if (p->used && r->use->work != NULL &&
            (it->work_status =
                 r->use->work(r->use->context, &p->batch, scratch_of(r, it, it->worked), err)) != RECUT_OK) {
            it->failure = *err;
            break;
        }
    }
    return RECUT_OK;
}

/* For a batch that the limit on rejects has cut short. Returns that failure, or one that comes before it. */
static recut_status commit_shortened(const consumer *use, const batch *b, recut_error *err) {
    void *scratch = os_calloc(1, use->scratch_size + 1);
    if (scratch == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_error earlier;
    recut_status status = use->work != NULL ? use->work(use->context, b, scratch, &earlier) : RECUT_OK;
    if (status == RECUT_OK && use->commit != NULL) {
        status = use->commit(use->context, b, scratch, &earlier);
    }
    if (use->free_scratch != NULL) {
        use->free_scratch(use->context, scratch);
    }
    free(scratch);
    if (status > RECUT_END) {
        *err = earlier;
    }
    return err->code;
}

static recut_status commit_result(run *r, item *it, size_t which, recut_error *err) {
    const read_config *config = &r->in->config;
    scan_result *p = &it->range.results[which];
    if (which == it->worked) {
        *err = it->failure;
        return it->work_status;
    }
    TRY(open_file_take_samples(it->file, config, p, err));
    TRY(item_census_add(&r->items, &config->each, &p->batch, err));
    recut_status status = bad_records_take(config, p, err);
    TRY(status == RECUT_LIMIT ? commit_shortened(r->use, &p->batch, err) : status);
    if (r->use->commit != NULL) {
        TRY(r->use->commit(r->use->context, &p->batch, scratch_of(r, it, which), err));
    }
    progress_advance(config->options->progress, it->file->input.random_access ? p->batch.length : 0,
                     p->batch.count);
    if (!p->fails) {
        return RECUT_OK;
    }
    bad_record_fail(&p->batch, &p->failure, err);
    return open_file_explain_failure(it->file, err);
}

static void free_item(void *context, void *slot) {
    const run *r = context;
    item *it = slot;
    for (size_t i = 0; r->use->free_scratch != NULL && i < RESULTS_PER_RANGE; i++) {
        r->use->free_scratch(r->use->context, scratch_of(r, it, i));
    }
    free_file(it->owns_file ? it->file : NULL);
    range_free(&it->range);
}

static recut_status commit_results(run *r, item *it, recut_error *err) {
    recut_status status = RECUT_OK;
    for (size_t i = 0; i < RESULTS_PER_RANGE && status == RECUT_OK; i++) {
        status = it->range.results[i].used ? commit_result(r, it, i, err) : RECUT_OK;
    }
    if (status != RECUT_END || r->use->used_end == NULL) {
        return status;
    }
    r->stop = early_stop_at(*r->use->used_end, &it->range);
    r->only_verifies = true;
    return source_check_not_overwritten(it->file->bytes, name_of_path(it->file->input.name), err);
}

static recut_status commit(void *context, void *slot, recut_error *err) {
    run *r = context;
    item *it = slot;
    TRY(r->only_verifies ? RECUT_OK : commit_results(r, it, err));
    if (r->only_verifies && early_stop_is_due(r->stop, &it->range)) {
        return RECUT_END;
    }
    if (it->range.broken) {
        *err = it->failure;
        return open_file_explain_failure(it->file, err);
    }
    if (it->owns_file) {
        TRY(open_file_finish(it->file, &r->in->config, it->range.offset + it->range.length, it->stats, err));
        r->files_finished++;
        it->owns_file = false;
        free_file(it->file);
    }
    /* Or every item would come to hold the memory of a long record. */
    if (it->range.room.length > 2 * (size_t)RANGE_BYTES) {
        free_item(context, it);
        memset(it, 0, item_size(r->use));
    }
    return RECUT_OK;
}

static recut_status read_all(const input_set *in, const consumer *use, recut_error *err) {
    static const pipeline_stage guessing[] = {
        {next_range, true}, {load_and_speculate, false}, {accept_range, true}, {work, false}, {commit, true}};
    static const pipeline_stage counting[] = {{next_range, true}, {load, false},        {add_lines, true},
                                              {speculate, false}, {accept_range, true}, {work, false},
                                              {commit, true}};
    /* Each range may hold a file open. */
    enum { MOST_RANGES = 128 };
    const recut_options *options = in->config.options;
    size_t threads = min_size(use->threads > 0 ? use->threads : options_threads(options), MOST_RANGES);
    run r = {.in = in,
             .use = use,
             .threads = threads,
             .speculates = threads > 1,
             .stopping = {.parent = use->stopping != NULL ? use->stopping : options->cancel},
             .lock = PTHREAD_MUTEX_INITIALIZER};
    bool counts = r.speculates && in->config.framing.counts_lines;
    pipeline plan = {.stages = counts ? counting : guessing,
                     .stage_count = counts ? COUNT_OF(counting) : COUNT_OF(guessing),
                     .context = &r,
                     .threads = threads,
                     .window = threads > 1 ? min_size(threads * RANGES_PER_THREAD, MOST_RANGES) : 1,
                     .item_size = item_size(use),
                     .free_item = free_item,
                     .stopping = &r.stopping};
    progress_begin_phase(options->progress, "reading", in->files.stored_bytes);
    recut_status status = pipeline_run(&plan, err);
    free_file(r.current);
    stitcher_free(&r.stitcher);
    pthread_mutex_destroy(&r.lock);
    if (status == RECUT_OK && r.files_finished == in->files.count &&
        (status = input_set_judge_rejects(in, err)) == RECUT_OK) {
        status = item_census_finish(&r.items, &in->config.each, &in->config.framing, in->config.silent, err);
    }
    item_census_free(&r.items);
    return status;
}

recut_status input_set_read(const input_set *in, const consumer *use, recut_error *err) {
    input_set all = *in;
    all.chooser = (record_chooser){0};
    return in->chooser.read != NULL ? in->chooser.read(in->chooser.context, &all, use, err)
                                    : read_all(in, use, err);
}
