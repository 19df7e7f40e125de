#include "framing/scan.h"

#include "base/diagnostic.h"
#include "framing/marks_kernel.h"
#include "options/value.h"

#include <stdarg.h>
#include <stdio.h>

uint64_t scan_count_lines(const framing *f, scan *s, size_t length) {
    line_tally known = s->lines.length / 2 < length ? s->lines : (line_tally){0};
    size_t from = min_size(known.length, length);
    uint64_t between = count_line_ends[f->isa](s->bytes + from, max_size(known.length, length) - from,
                                               from > 0 && s->bytes[from - 1] == '\r');
    s->lines = (line_tally){length, from < length ? known.line_ends + between : known.line_ends - between};
    return s->lines.line_ends;
}

/* Any lines after the first are advice. */
static bad_stretch with_row(bad_stretch bad, diagnostic_id id) {
    bad.reason[strcspn(bad.reason, "\n")] = '\0';
    bad.diagnostic = id;
    bad.advice = diagnostic_advice(id);
    return bad;
}

bad_stretch bad_diagnosed(diagnostic_id id, const char *template, size_t begin, size_t end, ...) {
    bad_stretch bad = {.begin = begin, .end = end, .code = (recut_status)diagnostic_rows[id].level};
    va_list arguments;
    va_start(arguments, end);
    vsnprintf(bad.reason, sizeof bad.reason, template, arguments);
    va_end(arguments);
    return with_row(bad, id);
}

bad_stretch bad_for_failure(const recut_error *failure, size_t begin, size_t end) {
    bad_stretch bad = {.begin = begin, .end = end, .code = failure->code};
    snprintf(bad.reason, sizeof bad.reason, "%.*s", (int)sizeof bad.reason - 1, failure->text);
    return with_row(bad, error_diagnostic_id(failure));
}

bad_stretch bad_too_long(const framing *f, size_t begin) {
    return BAD_RECORD(RECORD_TOO_LONG, begin, begin + f->max_record, size_spelled(f->max_record).text);
}

bad_stretch bad_still_open(const framing *f, size_t begin) {
    return BAD_RECORD(RECORD_STILL_OPEN, begin, begin + f->max_record, size_spelled(f->max_record).text);
}

recut_status scan_halt(scan *s, bad_stretch bad, recut_error *err) {
    s->halted = true;
    return findings_add_bad(s->found, &bad, err);
}

/* Wasted searching is kept in proportion to the file. The search clock advances by each wasted byte, and
 * never lags behind MOST_SEARCHES times the offset reached; it may run ahead of that by a few of the longest
 * searches. It depends on the file alone, since only damage moves it, and speculative scans halt at damage.
 */
enum { MOST_SEARCHES = 16, LONGEST_SEARCHES_AHEAD = 4 };

static uint64_t clock_lead(const scan *s, size_t at) {
    uint64_t due = MOST_SEARCHES * (s->offset + at);
    return s->search_clock > due ? s->search_clock - due : 0;
}

size_t scan_may_waste(const framing *f, const scan *s, size_t begin) {
    return LONGEST_SEARCHES_AHEAD * f->max_lookahead - clock_lead(s, begin);
}

recut_status scan_set_aside(const framing *f, scan *s, bad_stretch bad, resumption resume, recut_error *err) {
    bool tangled = resume.wasted > scan_may_waste(f, s, bad.begin);
    if (tangled || resume.end - bad.begin > f->max_record) {
        bad.code = RECUT_LIMIT;
        bad.advice =
            tangled
                ? "the damage here has the same bytes searched too many times to be set aside; "
                  "check that the framing suits the file"
                : "the bad stretch is too long to be set aside; raise " OPTION("max-record") " (up to 1G)";
        return scan_halt(s, bad, err);
    }
    s->search_clock = MOST_SEARCHES * (s->offset + bad.begin) + clock_lead(s, bad.begin) + resume.wasted;
    s->at = resume.next;
    bad.code = RECUT_BAD_RECORD;
    bad.end = resume.end;
    return findings_add_bad(s->found, &bad, err);
}

recut_status scan_pass_bad(const framing *f, scan *s, bad_stretch bad, recut_error *err) {
    return scan_recovers(f, s) ? scan_set_aside(f, s, bad, (resumption){bad.end, bad.end, 0}, err)
                               : scan_halt(s, bad, err);
}
