#include "reader/edges/rows.h"

#include "framing/footer/scan.h"

/* A place among the records and the bad stretches of a result, in the order of their bytes. */
typedef struct {
    const scan_result *of;
    size_t records, bads; /* before it */
} item_walk;

static span bad_at(const item_walk *w, size_t index) {
    const bad_stretch bad = findings_bad(&w->of->found, index);
    return (span){(uint32_t)bad.begin, (uint32_t)bad.end};
}

static slice text_at(const item_walk *w, span place) {
    return (slice){w->of->batch.bytes + place.begin, place.end - place.begin};
}

static slice step_on(item_walk *w, bool *is_bad) {
    const batch *b = &w->of->batch;
    *is_bad = w->bads < findings_bads(&w->of->found) &&
              (w->records == b->count || bad_at(w, w->bads).begin < b->spans[w->records].begin);
    return text_at(w, *is_bad ? bad_at(w, w->bads++) : b->spans[w->records++]);
}

static slice step_back(item_walk *w) {
    const span *records = w->of->batch.spans;
    bool is_bad =
        w->bads > 0 && (w->records == 0 || bad_at(w, w->bads - 1).begin >= records[w->records - 1].begin);
    return text_at(w, is_bad ? bad_at(w, --w->bads) : records[--w->records]);
}

static size_t place_of(const item_walk *w) {
    return w->records + w->bads;
}

static recut_status take_next(edge_rows *e, item_walk *w, recut_error *err) {
    const framing *f = &w->of->batch.input->framing;
    const uint64_t index = e->count + place_of(w);
    bool is_bad = false;
    const slice text = step_on(w, &is_bad);
    e->counted = footer_records(f) > 0 || !footer_passes_over(f, text, is_bad) ? index + 1 : e->counted;
    if (row_is_blank(f, text)) {
        return RECUT_OK;
    }
    edge_row *row = e->taken < EDGE_ROWS ? &e->first[e->taken] : &e->last[e->taken % EDGE_ROWS];
    e->has_omitted |= ++e->taken > 2 * (uint64_t)EDGE_ROWS;
    row->index = index;
    row->is_bad = is_bad;
    row->text.length = 0;
    return buffer_append(&row->text, text.data, text.length <= LONGEST_EDGE_ROW ? text.length : 0, err);
}

recut_status edge_rows_take(edge_rows *e, const scan_result *accepted, recut_error *err) {
    const batch *b = &accepted->batch;
    if (accepted->fails || b->items != NULL) {
        return RECUT_OK;
    }
    if (b->first) {
        e->taken = e->count = e->counted = e->next_offset = 0;
        e->has_omitted = e->has_jumped = false;
    }
    e->has_jumped |= b->start.offset != max_size(e->next_offset, b->input->start.offset);
    e->next_offset = b->start.offset + b->length;
    item_walk next = {.of = accepted};
    item_walk last = {accepted, b->count, findings_bads(&accepted->found)};
    const size_t count = place_of(&last);
    while (e->taken < EDGE_ROWS && place_of(&next) < count) {
        TRY(take_next(e, &next, err));
    }
    /* One more than the ring holds, so that it is seen to have lost a row. */
    for (size_t rows = 0; rows <= EDGE_ROWS && place_of(&last) > place_of(&next);) {
        rows += !row_is_blank(&b->input->framing, step_back(&last));
    }
    while (place_of(&last) < count) {
        TRY(take_next(e, &last, err));
    }
    e->count += count;
    return RECUT_OK;
}

const edge_row *edge_row_at(const edge_rows *e, size_t which) {
    return which < EDGE_ROWS ? &e->first[which]
                             : &e->last[(e->taken - edge_row_count(e) + which) % EDGE_ROWS];
}

void edge_rows_free(edge_rows *e) {
    for (size_t i = 0; i < EDGE_ROWS; i++) {
        buffer_free(&e->first[i].text);
        buffer_free(&e->last[i].text);
    }
}
