#include "api/table_passes.h"

#include "api/table_framing.h"
#include "base/os.h"
#include "reader/public_source.h"
#include "table/guess.h"
#include "table/head.h"
#include "table/pinned.h"

/* One reading of a table's source. */
typedef struct {
    input_set in;
    replay_pass replay;
    recut_options *quiet; /* or NULL, in the reading of the rows, which reports all that the others meet */
} table_pass;

static recut_status make_quiet(const recut_table *t, table_pass *pass, recut_error *err) {
    recut_options_free(pass->quiet);
    TRY(options_copy(t->options, &pass->quiet, err));
    pass->quiet->quiet = true;
    if (pass->quiet->rejects.data != NULL) {
        buffer_free(&pass->quiet->max_rejects);
    }
    buffer_free(&pass->quiet->rejects);
    return RECUT_OK;
}

static recut_status infer(recut_table *t, table_pass *pass, table_opening how, bool *is_built,
                          recut_error *err) {
    TRY(make_quiet(t, pass, err));
    TRY(public_source_list_inputs(t->source, pass->quiet, &pass->in, err));
    t->replays.spools_soon = !how.samples_pipes;
    TRY(replay_set_open(&t->replays, &pass->in, options_tmp(t->options), err));
    TRY(replay_set_serve(&t->replays, &pass->in, false, &pass->replay, err));
    TRY(table_settle_framing(&pass->in, t->replays.read_once, t->options, err));
    TRY(make_quiet(t, pass, err));
    TRY(input_set_open_listed(pass->quiet, &pass->in, err));
    pass->in.chooser = how.chooser;
    const inference_request request = {.options = t->options,
                                       .is_sampled = how.samples_pipes ? t->replays.read_once : NULL,
                                       .has_read_heads = how.gives_no_rows ? &pass->replay.is_last : NULL};
    return how.receiver != NULL
               ? table_infer_and_build(&pass->in, request, &t->schema, *how.receiver, is_built, err)
               : table_infer(&pass->in, request, &t->schema, err);
}

static recut_status prepare(recut_table *t, const recut_options *options, table_opening how, bool *is_built,
                            recut_error *err) {
    TRY(options_copy(options, &t->options, err));
    TRY(options_check_scope(t->options, how.scopes, "a table", err));
    t->options->cancel = t->options->cancel != NULL ? t->options->cancel : public_source_token(t->source);
    TRY(pinned_load(t->options, err));
    table_pass pass = {.quiet = NULL};
    recut_status status = infer(t, &pass, how, is_built, err);
    input_set_close(&pass.in);
    recut_options_free(pass.quiet);
    for (size_t i = 0; status == RECUT_OK && i < type_child_count(&t->schema.columns); i++) {
        status = ARRAY_APPEND(t->wanted, &i, err);
    }
    return status;
}

recut_status table_open(const recut_options *options, recut_source *source, table_opening how,
                        recut_table **table, bool *is_built, recut_error *err) {
    *table = NULL;
    *is_built = false;
    recut_table *t = os_calloc(1, sizeof *t);
    if (t == NULL) {
        return FAIL_MEMORY(err);
    }
    t->references = 1;
    t->most_rows = ALL_ROWS;
    t->whole = t;
    t->source = public_source_retain(source);
    recut_status status = prepare(t, options, how, is_built, err);
    if (status != RECUT_OK) {
        recut_table_close(t);
        return status;
    }
    *table = t;
    return RECUT_OK;
}

recut_status table_read_rows(recut_table *table, const recut_options *options, record_chooser chooser,
                             table_receiver receiver, recut_error *err) {
    recut_table *t = table->whole;
    table_pass pass = {.quiet = NULL};
    recut_status status = public_source_open(t->source, options, &pass.in, err);
    status = status == RECUT_OK ? replay_set_serve(&t->replays, &pass.in, true, &pass.replay, err) : status;
    pass.in.chooser = chooser;
    status = status == RECUT_OK
                 ? table_build_head(&pass.in, &t->schema, &table->wanted, table->most_rows, receiver, err)
                 : status;
    input_set_close(&pass.in);
    return status;
}

recut_status table_give_rows(const recut_options *options, recut_source *source, record_chooser chooser,
                             table_receiver to, bool can_start_over, recut_error *err) {
    table_opening how = {SCOPES_OF_TABLES | SCOPE_OUTPUT | SCOPE_PARTS, chooser,
                         .receiver = can_start_over ? &to : NULL};
    recut_table *table = NULL;
    bool is_built = false;
    TRY(table_open(options, source, how, &table, &is_built, err));
    recut_status status = is_built ? RECUT_OK : table_read_rows(table, table->options, chooser, to, err);
    recut_table_close(table);
    return status;
}
