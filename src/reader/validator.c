#include "reader/validator.h"

#include "base/diagnostic.h"
#include "base/os.h"
#include "fields/columns.h"
#include "fields/items.h"
#include "framing/scan.h"
#include "reader/bad_records.h"
#include "reader/row_width.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool refuse_for_failure(const recut_error *failure, bad_stretch *bad) {
    *bad = bad_for_failure(failure, 0, 0);
    return false;
}

/* An index may be older than the rules by which a row's quotes, or a comment in markup, make a record bad. */
bool validator_may_refuse(const record_validator *v, const framing *f) {
    bool sets_more_aside =
        f->recovers && ((v->uses_fields && f->expects_header) || f->dialect.quote != CSV_NONE ||
                        f->syntax->may_be_malformed || f->syntax->check != NULL);
    return v->accepts != NULL || f->options->columns != 0 || f->options->each.data != NULL ||
           sets_more_aside || (v->next != NULL && validator_may_refuse(v->next, f));
}

bool validator_reads_records(const record_validator *v, const recut_options *options) {
    return v->accepts != NULL || v->next != NULL || v->uses_fields || v->counts_widths ||
           options->columns != 0 || options->each.data != NULL;
}

static bool has_its_columns(const void *context, void *scratch, const batch *b, slice record,
                            bad_stretch *bad) {
    (void)context, (void)scratch;
    const input *in = b->input;
    size_t count = columns_count(&in->framing, record);
    uint64_t wanted = in->framing.options->columns;
    if (count != wanted) {
        *bad = BAD_RECORD(WRONG_WIDTH, 0, 0, count, count == 1 ? "" : "s", wanted);
    }
    return count == wanted;
}

static bool suits_its_syntax(const void *context, void *scratch, const batch *b, slice record,
                             bad_stretch *bad) {
    (void)context;
    const framing *f = &b->input->framing;
    recut_error err;
    return f->syntax->check(f, record, scratch, &err) == RECUT_OK || refuse_for_failure(&err, bad);
}

static void free_buffer(void *scratch) {
    buffer_free(scratch);
}

static batch batch_of(const input *in, const uint8_t *bytes, const findings *found, const item_list *items) {
    return (batch){.input = in,
                   .bytes = bytes,
                   .spans = (const span *)(const void *)found->spans.data,
                   .count = findings_records(found),
                   .items = items};
}

static recut_status keep_accepted(const record_validator *v, void *scratch, const input *in,
                                  const uint8_t *bytes, findings *found, item_list *items, recut_error *err) {
    const batch all = batch_of(in, bytes, found, items);
    span *spans = (span *)(void *)found->spans.data;
    size_t count = all.count;
    size_t earlier_bads = findings_bads(found);
    size_t kept = 0;
    const bad_stretch blank = {.code = RECUT_BAD_RECORD};
    bad_stretch bad = blank;
    for (size_t i = 0; i < count;) {
        if (v->accepts(v->context, scratch, &all, batch_record(&all, i), &bad)) {
            spans[kept++] = spans[i++];
            continue;
        }
        const span record = batch_whole_record(&all, i);
        i = batch_after_record(&all, i);
        if (items != NULL) {
            items->sound_records--;
            while (kept > 0 && spans[kept - 1].begin >= record.begin) {
                kept--;
            }
        }
        bad.begin = record.begin;
        bad.end = record.end;
        TRY(findings_add_bad(found, &bad, err));
        if (bad_is_fatal(&in->framing, &bad)) {
            break;
        }
        bad = blank;
    }
    found->spans.length = kept * sizeof(span);
    if (earlier_bads > 0 && kept < count) {
        findings_sort_bads(found);
    }
    return RECUT_OK;
}

static recut_status apply_each(const record_validator *v, const input *in, const uint8_t *bytes,
                               findings *found, item_list *items, recut_error *err) {
    const record_validator by_columns = {.accepts = has_its_columns, .next = v};
    v = in->framing.options->columns != 0 ? &by_columns : v;
    const record_validator by_syntax = {
        .accepts = suits_its_syntax, .scratch_size = sizeof(buffer), .free_scratch = free_buffer, .next = v};
    for (v = in->framing.syntax->check != NULL ? &by_syntax : v; v != NULL && findings_records(found) > 0;
         v = v->next) {
        const batch all = batch_of(in, bytes, found, items);
        if (v->accepts == NULL || (v->accepts_all != NULL && v->accepts_all(v->context, &all))) {
            continue;
        }
        void *scratch = NULL;
        if (v->scratch_size > 0 && (scratch = os_calloc(1, v->scratch_size)) == NULL) {
            return FAIL_MEMORY(err);
        }
        recut_status status = keep_accepted(v, scratch, in, bytes, found, items, err);
        if (scratch != NULL) {
            v->free_scratch(scratch);
        }
        free(scratch);
        TRY(status);
    }
    return RECUT_OK;
}

static bool fits_under_header(const void *context, void *scratch, const batch *b, slice record,
                              bad_stretch *bad) {
    (void)scratch;
    const input *in = b->input;
    const bool *may_be_wide = context;
    recut_error err;
    if (row_repeats_header(in, record)) {
        *bad = BAD_RECORD(HEADER_AGAIN, 0, 0);
        return false;
    }
    return !*may_be_wide ||
           check_row_width(in, record, columns_count(&in->framing, record), &err) == RECUT_OK ||
           refuse_for_failure(&err, bad);
}

static void count_in_findings(const input *in, const uint8_t *bytes, findings *found) {
    const batch b = batch_of(in, bytes, found, NULL);
    count_odd_widths(&b, in->columns, &found->stats);
}

/* Rows of the usual width are counted only once. */
recut_status validate_records(const record_validator *v, const input *in, const uint8_t *bytes,
                              findings *found, item_list *items, recut_error *err) {
    TRY(apply_each(v, in, bytes, found, items, err));
    if (!framing_has_columns(&in->framing)) {
        return RECUT_OK;
    }
    uint64_t one_width = in->framing.options->columns;
    bool counts = v->counts_widths && one_width == 0;
    if (counts) {
        count_in_findings(in, bytes, found);
    }
    if (!v->uses_fields || !in->has_header) {
        return RECUT_OK;
    }
    bool has_odd_rows = counts && found->stats.anomalies[ANOMALY_WIDTH].count > 0;
    bool may_be_wide =
        !v->judges_widths && (one_width != 0 ? one_width > in->columns : has_odd_rows || !counts);
    const batch all = batch_of(in, bytes, found, NULL);
    if (!may_be_wide && !rows_repeat_header(&all)) {
        return RECUT_OK;
    }
    TRY(keep_accepted(&(record_validator){.context = &may_be_wide, .accepts = fits_under_header}, NULL, in,
                      bytes, found, NULL, err));
    if (has_odd_rows) {
        count_in_findings(in, bytes, found);
    }
    return RECUT_OK;
}
