#include "shuffle/buckets.h"

#include "base/os.h"
#include "base/pipeline.h"
#include "base/platform/resources.h"

#include <stdlib.h>

enum { STRIPES_PER_THREAD = 32 };

/* With the longest pair on top, a stripe's length still fits in 32 bits. */
#define LONGEST_STRIPE (256 * MIB)

static size_t stripe_length(const stripe *s) {
    return s->segments[s->segment_count].start - s->segments[0].start;
}

static size_t choose_stripe_count(const buckets *b, size_t length, const budget *limits) {
    size_t affordable = limits->directory / ((b->count + 1) * sizeof(pair_amount));
    size_t useful = min_size(limits->threads * STRIPES_PER_THREAD, length / limits->bucket_weight);
    return max_size(min_size(useful, affordable), length / LONGEST_STRIPE + 1);
}

static recut_status lay_stripes(buckets *b, const store *from, uint32_t *notes, const budget *limits,
                                recut_error *err) {
    const listed_segment *next = b->segments;
    const listed_segment *end = next + from->segment_count;
    size_t most = choose_stripe_count(b, end->start, limits);
    b->stripes = os_calloc(most, sizeof(stripe));
    b->directory = os_calloc(most * (b->count + 1), sizeof(pair_amount));
    if (b->stripes == NULL || b->directory == NULL) {
        return FAIL_MEMORY(err);
    }
    while (next < end) {
        stripe s = {next, 0, b->directory + b->stripe_count * (b->count + 1), notes};
        for (; next < end && stripe_length(&s) <= end->start / most; next++) {
            s.segment_count++;
            notes += next->segment->count;
        }
        b->stripes[b->stripe_count++] = s;
    }
    return RECUT_OK;
}

static recut_status classify_stripe(void *context, size_t index, recut_error *err) {
    const buckets *b = context;
    const stripe *s = &b->stripes[index];
    if (is_cancelled(b->cancel)) {
        return FAIL_CANCELLED(err);
    }
    for (size_t i = 0, done = 0; i < s->segment_count; done += s->segments[i++].segment->count) {
        classify_segment(&b->splitters, s->segments[i].segment, s->notes + done, s->starts + 1);
    }
    for (size_t bucket = 1; bucket <= b->count; bucket++) {
        s->starts[bucket].length += s->starts[bucket - 1].length;
        s->starts[bucket].count += s->starts[bucket - 1].count;
    }
    return RECUT_OK;
}

typedef struct {
    const buckets *buckets;
    size_t next;
} moving;

/* Where a bucket's next pair goes. */
typedef struct {
    uint32_t at, end;
} write_cursor;

/* A stripe is rearranged here, and then copied back. */
typedef struct {
    const stripe *stripe;
    buffer bytes;
    ARRAY_OF(write_cursor) cursors;
} move_scratch;

static inline void put_pair(const uint8_t *from, size_t length, write_cursor place, uint8_t *out) {
    if (place.end - place.at >= SHORT_COPY) {
        copy_padded(out + place.at, from, length);
    } else {
        memcpy(out + place.at, from, length);
    }
}

/* A pair's place is settled one step before it is copied, for the reason given in prefix_sort.c. */
static void scatter_segment(const segment *g, const uint32_t *bucket_numbers, write_cursor *cursors,
                            uint8_t *out) {
    const uint8_t *from = segment_pairs(g);
    write_cursor *cursor = &cursors[bucket_numbers[0]];
    write_cursor behind = {0, 0};
    size_t behind_length = 0;
    size_t usual_length = g->length / g->count;
    for (size_t i = 0, last = g->count - 1; i <= last; i++) {
        write_cursor *ahead = &cursors[bucket_numbers[min_size(i + 1, last)]];
        size_t length = (size_t)(pair_end(pair_read(from)) - from);
        write_cursor place = *cursor;
        cursor->at += (uint32_t)length;
        __builtin_prefetch(out + place.at + length + SHORT_COPY, 1);
        pair_prefetch_ahead(from, usual_length);
        put_pair(from - behind_length, behind_length, behind, out);
        behind = place;
        behind_length = length;
        cursor = ahead;
        from += length;
    }
    put_pair(from - behind_length, behind_length, behind, out);
}

static void move_bytes(const buckets *b, const stripe *s, write_cursor *cursors, uint8_t *moved) {
    for (size_t bucket = 0; bucket < b->count; bucket++) {
        cursors[bucket] = (write_cursor){s->starts[bucket].length, s->starts[bucket + 1].length};
    }
    for (size_t i = 0, done = 0; i < s->segment_count; done += s->segments[i++].segment->count) {
        scatter_segment(s->segments[i].segment, s->notes + done, cursors, moved);
    }
    for (size_t i = 0; i < s->segment_count; i++) {
        segment *g = s->segments[i].segment;
        memcpy(g + 1, moved + (s->segments[i].start - s->segments[0].start), g->length);
    }
}

static void note_segments(const buckets *b, const stripe *s, write_cursor *cursors, uint32_t *moved) {
    for (size_t bucket = 0; bucket < b->count; bucket++) {
        cursors[bucket].at = s->starts[bucket].count;
    }
    const uint32_t *bucket = s->notes;
    for (const listed_segment *g = s->segments; g < s->segments + s->segment_count; g++) {
        for (const uint32_t *end = bucket + g->segment->count; bucket < end; bucket++) {
            moved[cursors[*bucket].at++] = (uint32_t)(g - b->segments);
        }
    }
    memcpy(s->notes, moved, s->starts[b->count].count * sizeof *moved);
}

static recut_status claim_stripe(void *context, void *item, recut_error *err) {
    moving *m = context;
    if (is_cancelled(m->buckets->cancel)) {
        return FAIL_CANCELLED(err);
    }
    ((move_scratch *)item)->stripe = m->buckets->stripes + m->next;
    return m->next++ < m->buckets->stripe_count ? RECUT_OK : RECUT_END;
}

/* Input that is already in order leaves nothing to move. */
static bool is_in_bucket_order(const stripe *s, size_t count) {
    size_t i = 1;
    while (i < count && s->notes[i - 1] <= s->notes[i]) {
        i++;
    }
    return i == count;
}

static recut_status move_stripe(void *context, void *item, recut_error *err) {
    const buckets *b = ((const moving *)context)->buckets;
    move_scratch *w = item;
    pair_amount all = w->stripe->starts[b->count];
    TRY(ARRAY_RESERVE(w->cursors, b->count, err));
    if (!is_in_bucket_order(w->stripe, all.count)) {
        TRY(buffer_reserve(&w->bytes, all.length, err));
        move_bytes(b, w->stripe, w->cursors.items, w->bytes.data);
    }
    if (b->keeps_places) {
        TRY(buffer_reserve(&w->bytes, all.count * sizeof(uint32_t), err));
        note_segments(b, w->stripe, w->cursors.items, (uint32_t *)w->bytes.data);
    }
    return RECUT_OK;
}

static void free_scratch(void *context, void *item) {
    (void)context;
    buffer_free(&((move_scratch *)item)->bytes);
    buffer_free(&((move_scratch *)item)->cursors.bytes);
}

/* The splitters' keys move too, so every stripe is classified first. */
static recut_status move_stripes(const buckets *b, const budget *limits, recut_error *err) {
    static const pipeline_stage stages[] = {{claim_stripe, true}, {move_stripe, false}};
    size_t affordable = 2 * limits->directory / stripe_length(&b->stripes[0]);
    size_t threads = max_size(1, min_size(min_size(limits->threads, b->stripe_count), affordable));
    moving state = {b, 0};
    pipeline plan = {.stages = stages,
                     .stage_count = COUNT_OF(stages),
                     .context = &state,
                     .threads = threads,
                     .window = threads,
                     .item_size = sizeof(move_scratch),
                     .free_item = free_scratch};
    return pipeline_run(&plan, err);
}

recut_status buckets_distribute(const store *from, const shuffle_plan *plan, const budget *limits,
                                bool keeps_places, buckets *filled, recut_error *err) {
    store_tables tables = store_make_tables(from);
    *filled = (buckets){.segments = tables.segments,
                        .cancel = plan->cancel,
                        .keeps_places = keeps_places,
                        .bucket_weight = limits->bucket_weight};
    TRY(splitters_choose(tables.segments, from->segment_count, plan->partitions, limits->bucket_weight,
                         &filled->splitters, err));
    filled->count = splitters_buckets_of(&filled->splitters, plan->partitions - 1).end;
    TRY(lay_stripes(filled, from, tables.notes, limits, err));
    TRY(parallel_each(limits->threads, filled->stripe_count, classify_stripe, filled, err));
    return move_stripes(filled, limits, err);
}

static inline recut_status copy_out(const stripe *s, size_t from, size_t length, bool releases, buffer *out,
                                    recut_error *err) {
    enum { RELEASED_AT_ONCE = 4 << 20 };
    from += s->segments[0].start;
    const listed_segment *g = s->segments;
    for (size_t count = s->segment_count; count > 1; count -= count / 2) {
        g += g[count / 2].start <= from ? count / 2 : 0;
    }
    for (size_t end = from + length; from < end; g += from == g[1].start) {
        const uint8_t *bytes = segment_pairs(g->segment) + (from - g->start);
        size_t piece = min_size(min_size(end, g[1].start) - from, RELEASED_AT_ONCE);
        TRY(buffer_append(out, bytes, piece, err));
        if (releases && piece == RELEASED_AT_ONCE) {
            platform_release_pages(bytes, piece);
        }
        from += piece;
    }
    return RECUT_OK;
}

recut_status stripe_read(const stripe *s, size_t from, size_t length, buffer *out, recut_error *err) {
    return copy_out(s, from, length, false, out, err);
}

recut_status stripe_take(const stripe *s, size_t from, size_t length, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, length, err));
    return copy_out(s, from, length, true, out, err);
}

void buckets_free(buckets *b) {
    splitters_free(&b->splitters);
    free(b->stripes);
    free(b->directory);
    *b = (buckets){0};
}
