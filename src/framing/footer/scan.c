#include "framing/footer/scan.h"

#include "base/diagnostic.h"
#include "base/tally.h"
#include "framing/footer/trailer.h"
#include "options/value.h"

/* The last records of a window, as a scan that recovers finds them: a footer need not be well formed. */
typedef struct {
    scan scan;
    findings found;
    uint64_t count; /* up to as many as the footer has */
    size_t begin;   /* of the first of those; with no record at all, where the scan ended */
    span last;
    bool is_lost; /* the reading ends in damage, and never comes to a footer */
} last_records;

bool row_is_blank(const framing *f, slice record) {
    const slice sep = f->dialect.sep;
    while (record.length > 0) {
        bool is_sep = sep.length > 0 && starts_with(record, sep);
        if (!is_sep && !is_blank(record.data[0])) {
            return false;
        }
        record = slice_from(record, is_sep ? sep.length : 1);
    }
    return true;
}

/* An empty record counts, as it does for `count`, unless it is plainly no row. It is never the trailer. */
bool footer_passes_over(const framing *f, slice record, bool is_bad) {
    if (!row_is_blank(f, record)) {
        return false;
    }
    if (f->trailer != NULL) {
        return true;
    }
    if (f->dialect.sep.length > 0) {
        return !holds(record, f->dialect.sep);
    }
    return is_bad || (!options_reads_binary(f->options) && holds(record, slice_of(CTRL_Z)));
}

/* Damage that records follow does not count: a guess that starts after it would never know of it. Under
 * "bytes", a footer may well be shorter than a record. */
static bool ends_cut_off(const framing *f, const findings *found) {
    const span *records = (const span *)(const void *)found->spans.data;
    size_t sound = findings_records(found);
    size_t bads = findings_bads(found);
    if (bads == 0 || f->counts_bytes) {
        return false;
    }
    bad_stretch last = findings_bad(found, bads - 1);
    return (sound == 0 || last.begin > records[sound - 1].begin) &&
           strcmp(diagnostic_rows[last.diagnostic].code, diagnostic_rows[DIAGNOSTIC_JSON_CUT_OFF].code) == 0;
}

static void count_back(const framing *f, last_records *t) {
    const span *records = (const span *)(const void *)t->found.spans.data;
    size_t sound = findings_records(&t->found);
    size_t bads = findings_bads(&t->found);
    t->begin = t->scan.at;
    while (t->count < footer_records(f) && sound + bads > 0) {
        span place = {0};
        if (bads > 0) {
            bad_stretch bad = findings_bad(&t->found, bads - 1);
            place = (span){(uint32_t)bad.begin, (uint32_t)bad.end};
        }
        bool is_bad = bads > 0 && (sound == 0 || place.begin > records[sound - 1].begin);
        bads -= is_bad;
        place = is_bad ? place : records[--sound];
        t->begin = place.begin;
        if (t->count > 0 ||
            !footer_passes_over(f, (slice){t->scan.bytes + place.begin, place.end - place.begin}, is_bad)) {
            t->last = t->count++ == 0 ? place : t->last;
        }
    }
}

static recut_status scan_recovering(const framing *f, scan *s, recut_error *err) {
    framing recovering = *f;
    recovering.recovers = true;
    return f->type->scan(&recovering, s, err);
}

/* From the cut that S has reached to the end of its window. */
static recut_status find_last_records(const framing *f, const scan *s, last_records *t, recut_error *err) {
    findings_recycle(&t->found);
    *t = (last_records){.scan = *s, .found = t->found};
    t->scan.found = &t->found;
    t->scan.stop = SCAN_NO_STOP;
    t->scan.only_counts = false;
    TRY(scan_recovering(f, &t->scan, err));
    t->is_lost = t->scan.halted || ends_cut_off(f, &t->found);
    count_back(f, t);
    return RECUT_OK;
}

/* Scans as if the window ended at LENGTH. It recovers, or it would pass a record that damage in a later
 * window makes a part of the footer. */
static recut_status scan_part(const framing *f, scan *s, size_t length, recut_error *err) {
    const scan whole = *s;
    s->length = length;
    s->final = false;
    recut_status status = scan_goes_on(s) ? scan_recovering(f, s, err) : RECUT_OK;
    s->length = whole.length;
    s->final = whole.final;
    return status;
}

/* Only the end of a window is to be scanned twice. Its first half tells how much that had better be. */
static recut_status scan_most(const framing *f, scan *s, recut_error *err) {
    enum { MARGIN = 4 };
    TRY(scan_part(f, s, s->length / 2, err));
    size_t usual_length = s->at / max_size(findings_records(s->found) + s->found->unlisted, 1) + 1;
    uint64_t rest = MARGIN * (footer_records(f) + 1) * usual_length;
    return scan_part(f, s, s->length - min_size(rest, s->length), err);
}

static void pass_footer(const framing *f, scan *s, const last_records *t) {
    scan_stats *stats = &s->found->stats;
    s->at = t->scan.at;
    s->state = t->scan.state;
    /* It may be the only place where the delimiter occurs, or nearly does. */
    stats->found |= t->found.stats.found;
    if (f->delimiter.text.length > 0) {
        stats->anomalies[ANOMALY_NEAR_DELIMITER] = t->found.stats.anomalies[ANOMALY_NEAR_DELIMITER];
    }
    if (t->count > 0) {
        s->last_record = (slice){s->bytes + t->last.begin, t->last.end - t->last.begin};
    }
}

/* With this and the longest record, a window stays under 4G. */
static size_t longest_footer(const framing *f) {
    return f->max_lookahead + f->max_lookahead / 2;
}

static bool is_too_long(const framing *f, const last_records *t) {
    return t->scan.at - t->begin > longest_footer(f);
}

static recut_status scan_up_to(const framing *f, scan *s, last_records *t, recut_error *err) {
    const scan start = *s;
    TRY(scan_most(f, s, err));
    if (s->halted && s->speculative) {
        return RECUT_OK;
    }
    const bool met_damage = s->halted || (!f->recovers && findings_bads(s->found) > 0);
    TRY(met_damage ? RECUT_OK : find_last_records(f, s, t, err));
    /* Recovery may take the record before some damage for a part of it. */
    bool needs_more = t->count < footer_records(f) || findings_bads(&t->found) > 0;
    if (met_damage || (needs_more && s->at > start.at && !(s->speculative && t->is_lost))) {
        findings_recycle(s->found);
        *s = start;
        TRY(find_last_records(f, s, t, err));
    }
    /* A guess does not recover, so it cannot tell how much of what precedes the damage is footer. */
    if (s->speculative && t->scan.halted) {
        return scan_halt(s, findings_bad(&t->found, 0), err);
    }
    if (t->is_lost) {
        return f->type->scan(f, s, err);
    }
    if (t->count < footer_records(f) && s->speculative) {
        return RECUT_OK;
    }
    s->stop = min_size(start.stop, t->begin);
    TRY(scan_goes_on(s) ? f->type->scan(f, s, err) : RECUT_OK);
    s->stop = start.stop;
    if (s->halted || s->at >= s->stop) {
        return RECUT_OK;
    }
    if (is_too_long(f, t)) {
        return scan_halt(
            s, BAD_RECORD(FOOTER_TOO_LONG, t->begin, t->scan.at, size_spelled(longest_footer(f)).text), err);
    }
    if (s->final) {
        pass_footer(f, s, t);
    }
    return RECUT_OK;
}

recut_status scan_short_of_footer(const framing *f, scan *s, recut_error *err) {
    if (footer_records(f) == 0) {
        return f->type->scan(f, s, err);
    }
    last_records t = {0};
    recut_status status = scan_up_to(f, s, &t, err);
    findings_free(&t.found);
    return status;
}

/* A header is no record, so a file with too few of those keeps it. */
static recut_status find_end_of_head(const framing *f, const last_records *t, size_t *end, recut_error *err) {
    const span *records = (const span *)(const void *)t->found.spans.data;
    size_t count = findings_records(&t->found);
    *end = t->begin;
    if (!f->expects_header || count == 0 || t->begin > records[0].begin) {
        return RECUT_OK;
    }
    trailer_reading first = {0};
    if (f->trailer != NULL && t->last.begin == records[0].begin) {
        TRY(trailer_read(f, (slice){t->scan.bytes + t->last.begin, t->last.end - t->last.begin}, &first,
                         err));
    }
    *end = first.outcome == TRAILER_MATCHED ? t->begin : count > 1 ? records[1].begin : t->scan.at;
    return RECUT_OK;
}

recut_status hide_footer_from_head(const framing *f, file_head *head, recut_error *err) {
    if (footer_records(f) == 0 || (f->dialect.sep.length == 0 && !f->expects_header)) {
        return RECUT_OK;
    }
    last_records t = {0};
    const scan s = {.bytes = head->bytes.data, .length = head->bytes.length, .final = head->final};
    recut_status status = find_last_records(f, &s, &t, err);
    if (status == RECUT_OK && !t.is_lost && !is_too_long(f, &t)) {
        status = find_end_of_head(f, &t, &head->bytes.length, err);
    }
    findings_free(&t.found);
    return status;
}
