#include "reader/row_width.h"

#include "base/diagnostic.h"
#include "fields/cell_block.h"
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

recut_status check_header_width(const input *in, recut_error *err) {
    enum { MOST_NAMES = 1 << 22 };
    return in->has_header && in->columns > MOST_NAMES
               ? FAIL_AS(err, HEADER_TOO_WIDE, in->name, in->columns, MOST_NAMES)
               : RECUT_OK;
}

bool row_repeats_header(const input *in, slice row) {
    return in->framing.header_is_distinct &&
           repeats_names(&in->framing.dialect, buffer_slice(&in->header), row);
}

/* Most rows differ from it in their first byte. */
bool rows_repeat_header(const batch *b) {
    const input *in = b->input;
    if (!in->framing.header_is_distinct) {
        return false;
    }
    bool may_start[UINT8_MAX + 1] = {false};
    mark_starts_of_repeats(&in->framing.dialect, buffer_slice(&in->header), may_start);
    for (size_t i = 0; i < b->count; i++) {
        const slice row = batch_record(b, i);
        if ((row.length == 0 || may_start[row.data[0]]) && row_repeats_header(in, row)) {
            return true;
        }
    }
    return false;
}

void count_odd_widths(const batch *b, size_t width, scan_stats *stats) {
    stats->anomalies[ANOMALY_WIDTH] = (anomaly){0};
    const framing *f = &b->input->framing;
    cell_block cells = {0};
    for (size_t i = 0, fitting = 0; i < b->count; i += max_size(fitting, 1)) {
        if ((fitting = cell_block_count_fitting(&cells, f, b->bytes, b->spans + i, b->count - i, width)) >
            0) {
            continue;
        }
        size_t count = columns_count(f, batch_record(b, i));
        width = width != 0 ? width : count;
        if (count != width) {
            scan_stats_note(stats, ANOMALY_WIDTH, b->spans[i].begin);
        }
    }
    cell_block_free(&cells);
    stats->width = width;
}
