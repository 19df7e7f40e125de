#include "reader/row_width.h"

#include "base/diagnostic.h"
#include "fields/columns.h"
#include "framing/csv/row.h"
#include "framing/header/names.h"

recut_status check_row_width(const input *in, slice row, size_t count, recut_error *err) {
    if (judge_row_width(in, count) != ROW_IS_WIDE) {
        return RECUT_OK;
    }
    return csv_may_escape_quotes(&in->framing.dialect, row)
               ? FAIL_AS(err, WIDE_AFTER_BACKSLASH, NULL, count, in->columns)
               : FAIL_AS(err, ROW_TOO_WIDE, NULL, count, in->columns);
}

bool row_repeats_header(const input *in, slice row) {
    return in->framing.header_is_distinct &&
           repeats_names(&in->framing.dialect, buffer_slice(&in->header), row);
}

void count_odd_widths(const batch *b, size_t width, scan_stats *stats) {
    stats->anomalies[ANOMALY_WIDTH] = (anomaly){0};
    for (size_t i = 0; i < b->count; i++) {
        size_t count = columns_count(&b->input->framing, batch_record(b, i));
        width = width != 0 ? width : count;
        if (count != width) {
            scan_stats_note(stats, ANOMALY_WIDTH, b->spans[i].begin);
        }
    }
    stats->width = width;
}
