#include "base/escape.h"
#include "options/warn.h"
#include "verbs/batch_output.h"
#include "verbs/indexing.h"

#include <inttypes.h>

typedef struct {
    input_set *in;
    record_output out;
    uint64_t first, last;         /* the numbers of the records to print */
    uint64_t seen;                /* the number of the last record read */
    _Atomic uint64_t last_offset; /* of record LAST, once its batch is formatted */
    uint64_t used_end;            /* once record LAST is printed: past it, and the byte that ended it */
    reject_handler rejects;       /* the input set's own */
    bool reads_all;               /* to check the trailer */
} selection;

/* How many records of B have a number up to NUMBER. */
static size_t records_up_to(const batch *b, uint64_t number) {
    return number < b->start.number ? 0 : min_size(number - b->start.number + 1, b->count);
}

static recut_status format_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    selection *chosen = context;
    if (chosen->last >= b->start.number && chosen->last - b->start.number < b->count) {
        chosen->last_offset = b->start.offset + b->spans[chosen->last - b->start.number].begin;
    }
    batch_output *output = scratch;
    output->next = records_up_to(b, chosen->first - 1);
    output->end = records_up_to(b, chosen->last);
    return batch_output_format(output, &chosen->out, b, err);
}

static recut_status write_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    selection *chosen = context;
    TRY(batch_output_write(scratch, &chosen->out, b, err));
    chosen->seen = b->start.number + b->count - 1;
    if (chosen->seen < chosen->last || chosen->reads_all) {
        return RECUT_OK;
    }
    chosen->used_end = b->start.offset + b->spans[chosen->last - b->start.number].end + 1;
    return RECUT_END;
}

static void free_output(void *context, void *scratch) {
    (void)context;
    batch_output_free(scratch);
}

static recut_status print_from_start(selection *chosen, recut_error *err) {
    consumer use = {.context = chosen,
                    .work = format_batch,
                    .commit = write_batch,
                    .scratch_size = sizeof(batch_output),
                    .free_scratch = free_output,
                    .used_end = chosen->last != UINT64_MAX ? &chosen->used_end : NULL};
    consumer_follow(&use, chosen->out.to.records);
    return input_set_read(chosen->in, &use, err);
}

static recut_status print_from_cursor(selection *chosen, cursor *from, recut_error *err) {
    batch_output output = {0};
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && (status = cursor_next(from, &b, err)) == RECUT_OK &&
           (status = format_batch(chosen, b, &output, err)) == RECUT_OK) {
        status = write_batch(chosen, b, &output, err);
    }
    batch_output_free(&output);
    if (status != RECUT_END) {
        return status;
    }
    return chosen->seen >= chosen->last ? cursor_stop_early(from, chosen->used_end, err) : RECUT_OK;
}

/* How far reading runs past the last record depends on the split size, so what it finds there is dropped. */
static recut_status set_aside_within_range(void *context, const reject *bad, recut_error *err) {
    const selection *chosen = context;
    return bad->offset <= chosen->last_offset ? chosen->rejects.take(chosen->rejects.context, bad, err)
                                              : RECUT_OK;
}

static recut_status print_range(selection *chosen, recut_error *err) {
    input_set *in = chosen->in;
    if (in->files.count != 1) {
        return FAIL(err, RECUT_USAGE, "--range needs one file, and the inputs hold %zu", in->files.count);
    }
    chosen->rejects = in->config.rejects;
    if (chosen->rejects.take != NULL) {
        read_config_set_aside(&in->config, (reject_handler){set_aside_within_range, chosen});
    }
    cursor *indexed = NULL;
    TRY(index_open_cursor(&in->config, in->files.paths[0], chosen->first, &indexed, err));
    if (!validator_may_refuse(&in->config.validator, &in->config.framing)) {
        in->ignores_index = true; /* the index has been tried, and any fault in it reported */
    }
    /* An index fits only if the trailer was checked when it was made. */
    chosen->reads_all = indexed == NULL && in->config.framing.trailer != NULL;
    recut_status status =
        indexed != NULL ? print_from_cursor(chosen, indexed, err) : print_from_start(chosen, err);
    cursor_close(indexed);
    if (in->config.limit != NULL) {
        in->config.limit->accepted = min_size(chosen->seen, chosen->last);
    }
    if (status == RECUT_OK && chosen->seen < chosen->first) {
        WARN(in->config.options, RANGE_PAST_END, in->files.paths[0], chosen->first, chosen->seen);
    }
    return status;
}

recut_status cat_records(input_set *in, const form *as, const record_range *range, verb_output out,
                         recut_error *err) {
    selection chosen = {.in = in,
                        .out = {.form = as, .to = out},
                        .first = range != NULL ? range->first : 1,
                        .last = range != NULL ? range->last : UINT64_MAX,
                        .last_offset = UINT64_MAX};
    return range != NULL ? print_range(&chosen, err) : print_from_start(&chosen, err);
}
