#include "table/scan.h"

#include "fields/columns.h"
#include "reader/bad_records.h"
#include "source/file.h"

static recut_status hold_reject(void *context, const reject *bad, recut_error *err) {
    table_scan *s = context;
    TRY(buffer_append(&s->reasons, bad->reason, strlen(bad->reason) + 1, err));
    return ARRAY_APPEND(s->waiting, bad, err);
}

static recut_status report_rejects_before(table_scan *s, uint64_t offset, recut_error *err) {
    while (s->reported < ARRAY_COUNT(s->waiting) && s->waiting.items[s->reported].offset < offset) {
        reject *bad = &s->waiting.items[s->reported++];
        bad->reason = (const char *)s->reasons.data + s->reported_reasons;
        s->reported_reasons += strlen(bad->reason) + 1;
        TRY(s->rejects.take(s->rejects.context, bad, err));
    }
    return RECUT_OK;
}

static recut_status report_misfit(void *context, const reject *bad, recut_error *err) {
    table_scan *s = context;
    if (s->reading->limit != NULL) {
        s->reading->limit->accepted--;
    }
    TRY(report_rejects_before(s, bad->offset, err));
    return s->rejects.take(s->rejects.context, bad, err);
}

recut_status table_scan_open(table_scan *s, read_config *reading, const table_plan *plan, recut_error *err) {
    s->reading = reading;
    s->rejects = reading->rejects;
    reading->rejects = (reject_handler){s->rejects.take != NULL ? hold_reject : NULL, s};
    return row_builder_init(&s->rows, plan, err);
}

void table_scan_drop_rejects(table_scan *s) {
    buffer_recycle(&s->waiting.bytes);
    buffer_recycle(&s->reasons);
    s->reported = s->reported_reasons = 0;
}

recut_status table_scan_end_batch(table_scan *s, const batch *b, batch_progress *at, recut_error *err) {
    read_config in_turn = *s->reading;
    in_turn.rejects = (reject_handler){s->rejects.take != NULL ? report_misfit : NULL, s};
    TRY(bad_records_set_aside(&in_turn, b, &at->misfits, err));
    size_t count = findings_bads(&at->misfits);
    bad_stretch last = count > 0 ? findings_bad(&at->misfits, count - 1) : (bad_stretch){0};
    if (count > 0 && bad_is_fatal(&b->input->framing, &last)) {
        return bad_record_fail(b, &last, err);
    }
    TRY(report_rejects_before(s, UINT64_MAX, err));
    table_scan_drop_rejects(s);
    findings_recycle(&at->misfits);
    at->next = at->tried = 0;
    return RECUT_OK;
}

void table_scan_end_file(table_scan *s, const input *in) {
    hint_at_odd_widths(&in->framing, s->rows.short_rows, in->columns, name_of_path(in->name));
    s->rows.short_rows.count = 0;
}

void table_scan_close(table_scan *s) {
    if (s->reading != NULL) {
        s->reading->rejects = s->rejects;
    }
    row_builder_free(&s->rows);
    buffer_free(&s->waiting.bytes);
    buffer_free(&s->reasons);
}
