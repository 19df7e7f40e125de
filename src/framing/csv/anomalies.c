#include "framing/csv/anomalies.h"

#include "framing/line_walk.h"
#include "options/warn.h"

#include <inttypes.h>

enum { EMPTY_LINE = ANOMALY_OWN };

void csv_note_row(const framing *f, scan *s, csv_row row) {
    scan_stats *stats = &s->found->stats;
    if (row.kind != ROW_BLANK) {
        stats->gap = (closing_gap){.follows_record = true};
    } else if (f->columns == 1 && !row.is_comment) {
        scan_stats_note(stats, EMPTY_LINE, row.begin);
        stats->gap.lines++;
    }
}

/* Nothing but line ends lies between such rows. */
void csv_note_plain_rows(const framing *f, scan *s, const span *rows, size_t count) {
    slice window = scan_window(s);
    size_t length = rows[count - 1].end - rows[0].begin;
    bool may_have_gaps =
        f->columns == 1 && count_line_ends[f->isa](window.data + rows[0].begin, length, false) >= count;
    for (size_t i = 1; may_have_gaps && i < count; i++) {
        for (size_t at = after_line_end(window, rows[i - 1].end); at < rows[i].begin;
             at = after_line_end(window, at)) {
            scan_stats_note(&s->found->stats, EMPTY_LINE, at);
        }
    }
    s->found->stats.gap = (closing_gap){.follows_record = true};
}

void csv_report_anomalies(const framing *f, scan_stats stats, const char *file) {
    if (stats.empty_rows > 0) {
        WARN(f->options, EMPTY_ROWS, file, stats.empty_rows,
             stats.empty_rows == 1 ? "row holds" : "rows hold",
             stats.empty_rows == 1 ? "counts as a record" : "count as records");
    }
    /* Those that end the file are an editor's. */
    anomaly a = stats.anomalies[EMPTY_LINE];
    a.count -= stats.gap.lines;
    if (a.count > 0) {
        WARN(f->options, EMPTY_LINES, file, a.count, a.count == 1 ? "" : "s", anomaly_place(a).text,
             f->expects_header ? ", under " OPTION_AS("skip", "1") " for the header" : "");
    }
}
