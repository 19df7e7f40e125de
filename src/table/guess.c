/* An attempt builds until its guess fails. It then only observes, for a while or to the end, and the next
 * attempt starts from the first record with all the evidence so far. Each reads a multiple of the bytes
 * before it, so that all of them together stay linear.
 *
 * A guess is trusted only on input without a fault. After a bad record, the rows are left to table_build, so
 * that is the one place where rejects and failures are reported. */
#include "table/guess.h"

#include "base/warning.h"
#include "framing/document_root.h"
#include "reader/range.h"
#include "table/news.h"

enum { FIRST_RANGES = 4, GROWTH = 3 };

/* With more columns, the workers have no room for evidence beside the rows that they build. */
enum { MOST_BUILT_AND_OBSERVED = 4096 };

#define TO_THE_END UINT64_MAX

typedef struct {
    inference types;
    table_receiver receiver;
    bool has_guessed;
    buffer warnings; /* of the last attempt */

    /* These stay as they are during an attempt. */
    table_schema schema;
    column_list all;
    evidence_tree known; /* from which the schema was made */

    /* The ordered step's. */
    build rows;
    atomic_bool is_building;
    uint64_t stop; /* for an attempt that is not building */
    bool has_stopped;
    document_root *first_root; /* which may have cost a reading of its own */
} guesser;

typedef struct {
    build_scratch rows;
    inference_scratch types;
    bool is_bound, tells_news; /* its columns, to evidence */
    bool is_observed;          /* the batch */
} guess_scratch;

/* The worker's own evidence has all that is known and more, so what was news once is not news again. */
static const evidence *best_evidence(const guesser *g, const guess_scratch *s) {
    return s->types.has_batch ? &s->types.part.tree.root : &g->known.root;
}

/* Says whether all of B is built, and adds nothing to the evidence. */
static bool builds_without_news(guesser *g, const batch *b, guess_scratch *s, recut_status *status,
                                recut_error *err) {
    row_builder *r = &s->rows.rows;
    bool builds = false;
    *status = build_prepare(&g->rows, b, &s->rows, &builds, err);
    if (*status == RECUT_OK && builds && !s->is_bound) {
        s->tells_news = news_bind(&r->table, &g->schema, best_evidence(g, s));
        s->is_bound = true;
    }
    /* A file's head is evidence too. */
    r->values.has_news = !builds || !s->tells_news || b->first;
    *status = *status == RECUT_OK ? build_work(&g->rows, b, &s->rows, err) : *status;
    return *status == RECUT_OK && !r->values.has_news && s->rows.at.next == b->count &&
           findings_bads(&s->rows.at.misfits) == 0;
}

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    guesser *g = context;
    guess_scratch *s = scratch;
    recut_status status = RECUT_OK;
    s->is_observed = !g->is_building || !builds_without_news(g, b, s, &status, err);
    /* A header may name a column that the guess lacks. If not, the ordered step meets the failure again. */
    TRY(status == RECUT_USAGE && s->rows.rows.rows == 0 ? RECUT_OK : status);
    if (!s->is_observed) {
        return RECUT_OK;
    }
    s->is_bound = false;
    return inference_work(&g->types, &g->known, b, &s->types, err);
}

static void stop_building(guesser *g, uint64_t stop) {
    g->is_building = false;
    g->stop = max_size(g->stop, stop);
}

static recut_status note_reject(void *context, const reject *bad, recut_error *err) {
    (void)bad, (void)err;
    stop_building(context, TO_THE_END);
    return RECUT_OK;
}

static recut_status check_types(guesser *g, recut_error *err) {
    table_schema now = {0};
    recut_status status = schema_make(&g->types.config, &g->types.total.tree.root, &now, err);
    if (status == RECUT_OK && !schema_equal(&now, &g->schema)) {
        stop_building(g, GROWTH * g->types.bytes);
    }
    schema_free(&now);
    return status;
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    guesser *g = context;
    guess_scratch *s = scratch;
    inference_count(&g->types, b);
    bool has_changed = false;
    TRY(s->is_observed ? inference_commit(&g->types, b, &s->types, &has_changed, err) : RECUT_OK);
    TRY(has_changed && g->is_building ? check_types(g, err) : RECUT_OK);
    if (g->is_building) {
        recut_status status = build_commit(&g->rows, b, &s->rows, err);
        /* Later values may yet give a misfit's column another type. */
        TRY(status == RECUT_BAD_RECORD ? note_reject(g, NULL, err) : status);
    }
    table_scan_drop_rejects(&g->rows.scan);
    const bool is_last = b->last && b->input->ordinal + 1 == g->types.in->files.count;
    g->has_stopped = !g->is_building && g->types.bytes >= g->stop && !is_last;
    return g->has_stopped ? RECUT_END : RECUT_OK;
}

static void free_scratch(void *context, void *scratch) {
    guesser *g = context;
    guess_scratch *s = scratch;
    build_free_scratch(&g->rows, &s->rows);
    inference_free_scratch(&g->types, &s->types);
}

static recut_status read_attempt(guesser *g, const input_set *in, size_t threads, recut_error *err) {
    const consumer use = {.context = g,
                          .work = work,
                          .commit = commit,
                          .scratch_size = sizeof(guess_scratch),
                          .free_scratch = free_scratch,
                          .threads = threads};
    g->types.rows = g->types.bytes = 0;
    g->has_stopped = false;
    input_set sharing = *in;
    sharing.config.first_root = &g->first_root;
    return input_set_read(&sharing, &use, err);
}

static void drop_guess(guesser *g) {
    schema_free(&g->schema);
    g->schema = (table_schema){0};
    buffer_free(&g->all.bytes);
    evidence_tree_free(&g->known);
    buffer_free(&g->warnings);
}

static recut_status make_guess(guesser *g, recut_error *err) {
    drop_guess(g);
    TRY(schema_make(&g->types.config, &g->types.total.tree.root, &g->schema, err));
    for (size_t i = 0; i < type_child_count(&g->schema.columns); i++) {
        TRY(ARRAY_APPEND(g->all, &i, err));
    }
    return evidence_merge(&g->known, &g->types.total.tree, err);
}

static recut_status build_on_guess(guesser *g, input_set *in, recut_error *err) {
    if (g->types.request.options->rejects.data != NULL) {
        read_config_set_aside(&in->config, (reject_handler){note_reject, g});
    }
    g->rows = (build){0};
    g->is_building = true;
    buffer *outer = warnings_hold(&g->warnings);
    recut_status status = build_open(&g->rows, in, &g->schema, &g->all, g->receiver, err);
    g->types.is_too_wide |= g->schema.size > MOST_BUILT_AND_OBSERVED;
    status = status == RECUT_OK ? read_attempt(g, in, g->rows.threads, err) : status;
    /* RECUT_END leaves the input unfinished. */
    status = build_close(&g->rows, status == RECUT_OK && !g->is_building ? RECUT_END : status, err);
    warnings_hold(outer);
    return status == RECUT_END ? RECUT_OK : status;
}

/* The same files, as the reading of the rows opens them but for the rejects. */
static recut_status attempt(guesser *g, recut_error *err) {
    g->has_guessed = true;
    TRY(make_guess(g, err));
    recut_options loud = *g->types.in->config.options; /* it owns nothing */
    loud.quiet = g->types.request.options->quiet;
    input_set in = *g->types.in;
    recut_status status =
        read_config_open(&loud, (const char *const *)in.files.paths, in.files.count, &in.config, err);
    status = status == RECUT_OK ? build_on_guess(g, &in, err) : status;
    read_config_close(&in.config);
    return status;
}

static recut_status publish_no_rejects(const guesser *g, recut_error *err) {
    const input_set *quiet = g->types.in;
    input_set in = {.files = quiet->files, .opener = quiet->opener};
    recut_status status = input_set_open_listed(g->types.request.options, &in, err);
    status = status == RECUT_OK ? input_set_finish(&in, err) : status;
    in.files = (listing){0};
    input_set_close(&in);
    return status;
}

static recut_status read_all(guesser *g, recut_error *err) {
    g->stop = FIRST_RANGES * range_size(&g->types.in->config);
    TRY(read_attempt(g, g->types.in, g->types.threads, err));
    while (g->has_stopped) {
        /* Such a table may turn out too sparse to be built at all. */
        const bool waits =
            g->types.config.origin == COLUMNS_OF_MEMBERS && g->types.total.tree.root.names.count > MOST_KEYS;
        g->stop = waits ? TO_THE_END : g->stop;
        TRY(waits ? read_attempt(g, g->types.in, g->types.threads, err) : attempt(g, err));
    }
    return RECUT_OK;
}

static bool has_samples(const input_set *in, const inference_request *request) {
    bool has = false;
    for (size_t i = 0; request->is_sampled != NULL && i < in->files.count; i++) {
        has |= request->is_sampled[i];
    }
    return has;
}

recut_status table_infer_and_build(input_set *in, inference_request request, table_schema *schema,
                                   table_receiver receiver, bool *is_built, recut_error *err) {
    *is_built = false;
    if (has_samples(in, &request)) {
        return table_infer(in, request, schema, err);
    }
    guesser g = {.receiver = receiver};
    bool is_settled = false;
    recut_status status = inference_open(&g.types, in, request, &is_settled, err);
    status = status == RECUT_OK && !is_settled ? read_all(&g, err) : status;
    /* Which fault comes first, and how it is worded, is for two passes to say. */
    const bool is_fault_of_input =
        g.has_guessed && (status == RECUT_BAD_RECORD || status == RECUT_LIMIT || status == RECUT_USAGE);
    status = status == RECUT_OK ? inference_conclude(&g.types, schema, err) : status;
    if (status == RECUT_OK && g.is_building) {
        warnings_release(&g.warnings);
        status = request.options->rejects.data != NULL ? publish_no_rejects(&g, err) : RECUT_OK;
        *is_built = status == RECUT_OK;
    }
    drop_guess(&g);
    document_root_release(g.first_root);
    inference_close(&g.types);
    return is_fault_of_input ? table_infer(in, request, schema, err) : status;
}
