#include "reader/stitcher.h"

#include "framing/footer/scan.h"
#include "reader/row_width.h"

/* With the longest lookahead, this keeps a window under 4G. */
#define MOST_GROWTH (256 * MIB)

void stitcher_begin(stitcher *l, const read_config *config, const input *in, const cut *from, uint64_t stop) {
    buffer_recycle(&l->open);
    *l = (stitcher){.config = config,
                    .input = in,
                    .stop = stop,
                    .position = *from,
                    /* A header has either ended in the delimiter, or drawn a warning of its own. */
                    .stats.found = in->header.length > 0,
                    .open = l->open,
                    .begun = from->offset != in->start.offset};
}

/* Gives R's room the open bytes and the range's own, joined. RECUT_END if it is too soon to scan them. */
static recut_status join(stitcher *l, range *r, slice *window, recut_error *err) {
    size_t open = l->open.length;
    bool due = open + r->length >= l->due || r->final || r->broken;
    if (due && open <= RANGE_HEADROOM) {
        *window = (slice){r->bytes - open, open + r->length};
        if (open > 0) {
            memcpy(r->bytes - open, l->open.data, open);
        }
    } else {
        TRY(buffer_append(&l->open, r->bytes, r->length, err));
        if (!due) {
            return RECUT_END;
        }
        buffer joined = l->open;
        l->open = r->room;
        r->room = joined;
        *window = buffer_slice(&joined);
    }
    buffer_recycle(&l->open);
    return RECUT_OK;
}

static void add_stats(stitcher *l, scan_result *p) {
    /* Without a header a scan goes by its own first record, which may be an odd one. */
    if (p->found.stats.width != 0 && l->stats.width != 0 && p->found.stats.width != l->stats.width) {
        count_odd_widths(&p->batch, l->stats.width, &p->found.stats);
    }
    for (size_t kind = 0; kind < ANOMALY_KINDS; kind++) {
        anomaly *first = &p->found.stats.anomalies[kind];
        if (first->count > 0 && l->stats.anomalies[kind].count == 0) {
            first->line = batch_line_at(&p->batch, first->offset, &(line_finder){0});
            first->offset += p->batch.start.offset;
        }
    }
    scan_stats_add(&l->stats, &p->found.stats);
}

static void enter(stitcher *l, scan_result *p, slice rest_of_window) {
    const uint8_t *bytes = p->batch.bytes = rest_of_window.data;
    bool looks_ahead = l->config->validator.needs_endings && !l->input->framing.type->cuts_after_ending;
    p->batch.lookahead = looks_ahead ? min_size(rest_of_window.length - p->batch.length, LONGEST_ENDING) : 0;
    p->batch.start = l->position;
    p->batch.first = !l->begun;
    l->begun = true;
    cut_advance(&l->position, (slice){bytes, p->batch.length}, p->line_ends);
    l->position.number += p->batch.count;
    l->position.state = p->end_state;
    add_stats(l, p);
    l->finished = p->fails || p->batch.last || l->position.offset >= l->stop;
}

/* Scans the seam, and says whether it meets the result ahead. If not, it scans on through that. R starts at
 * RANGE_AT in the window. */
static recut_status scan_seam(const stitcher *l, const range *r, size_t range_at, scan *s, bool *meets,
                              recut_error *err) {
    const framing *f = &l->input->framing;
    const scan_result *ahead = &r->results[RESULT_AHEAD];
    *meets = false;
    if (ahead->used) {
        const scan start = *s;
        s->stop = range_at + r->ahead_at;
        TRY(f->type->scan(f, s, err));
        *meets = !s->halted && s->at == s->stop &&
                 memcmp(&s->state, &ahead->batch.start.state, sizeof s->state) == 0;
        /* Only the result ahead has shown that no footer lies before it. */
        if (!*meets && footer_records(f) > 0) {
            findings_recycle(s->found);
            *s = start;
        } else if (*meets || s->halted || s->at < s->stop) {
            return RECUT_OK;
        }
    }
    s->stop = l->stop == STITCHER_NO_STOP ? SCAN_NO_STOP : l->stop - min_size(l->stop, s->offset);
    return scan_short_of_footer(f, s, err);
}

recut_status stitcher_accept(stitcher *l, range *r, recut_error *err) {
    scan_result *seam = &r->results[RESULT_SEAM];
    scan_result *ahead = &r->results[RESULT_AHEAD];
    slice window = {0};
    recut_status joined = join(l, r, &window, err);
    if (joined != RECUT_OK) {
        ahead->used = false;
        return joined == RECUT_END ? RECUT_OK : joined;
    }
    scan s = {.bytes = window.data,
              .length = length_to_scan(l->config, r, window),
              .final = r->final,
              .only_counts = l->config->only_counts,
              .offset = l->position.offset,
              .state = l->position.state,
              .search_clock = l->search_clock,
              .found = &seam->found,
              .match = &r->match};
    bool meets = false;
    TRY(scan_seam(l, r, window.length - r->length, &s, &meets, err));
    l->search_clock = s.search_clock;
    TRY(scan_result_settle(seam, l->config, l->input, &s, l->position.after_cr, err));
    ahead->used = meets && !seam->fails;
    seam->used = !ahead->used || s.at > 0;
    if (seam->used) {
        enter(l, seam, window);
    }
    if (ahead->used) {
        enter(l, ahead, (slice){window.data + s.at, window.length - s.at});
    }
    if (l->finished) {
        return RECUT_OK;
    }
    /* A long open record is scanned again only when it has doubled, so its cost stays linear. */
    size_t settled = l->position.offset - s.offset;
    size_t open = window.length - settled;
    l->due = open > range_size(l->config) ? open + min_size(open, MOST_GROWTH) : 0;
    return buffer_append(&l->open, window.data + settled, open, err);
}

void stitcher_free(stitcher *l) {
    buffer_free(&l->open);
}
