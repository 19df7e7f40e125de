#include "shuffle/store.h"

#include "base/os.h"
#include "base/platform/resources.h"

#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE (2 * MIB)

/* The padding keeps a read past the last pair away from a segment that another thread is writing. */
static size_t segment_size(size_t length, size_t sample_count) {
    return round_up_size(sizeof(segment) + length + sample_count * sizeof(uint32_t) + 64, _Alignof(segment));
}

static size_t length_of(const shuffle_writer *w) {
    return w->pairs.length + w->long_key.length + w->long_value.length;
}

static size_t size_for(const shuffle_writer *w) {
    return segment_size(length_of(w), w->samples.length / sizeof(uint32_t));
}

static size_t need_with(const store *s, const shuffle_writer *w) {
    return s->used + size_for(w) + (s->pair_count + w->count) * sizeof(uint32_t) +
           (s->segment_count + 2) * sizeof(listed_segment);
}

bool store_has_room(const store *s, const shuffle_writer *w) {
    return s->used == 0 || need_with(s, w) <= s->limit;
}

/* Pages cost nothing until they are touched. Huge ones save most of the time that faults would take, but a
 * small job should not pay for clearing one. */
static recut_status map(store *s, size_t size, recut_error *err) {
    void *bytes = os_faulted(OS_ALLOCATE) ? NULL : platform_map(size);
    if (bytes == NULL) {
        return FAIL(err, RECUT_NO_MEMORY, "out of memory for sorting; lower " OPTION("memory"));
    }
    s->bytes = bytes;
    s->mapped = size;
    if (size > 4 * HUGE_PAGE) {
        platform_prefer_huge_pages(s->bytes + HUGE_PAGE, size - HUGE_PAGE);
    }
    return RECUT_OK;
}

recut_status store_claim(store *s, const shuffle_writer *w, segment **claimed, recut_error *err) {
    size_t need = need_with(s, w);
    if (need > s->mapped) {
        store_free(s);
        TRY(map(s, max_size(need, s->limit), err));
    }
    *claimed = (segment *)(s->bytes + s->used);
    s->used += size_for(w);
    s->pair_count += w->count;
    s->segment_count++;
    return RECUT_OK;
}

void segment_fill(segment *g, const shuffle_writer *w) {
    *g = (segment){w->place, length_of(w), w->count, w->samples.length / sizeof(uint32_t)};
    uint8_t *to = copy_exactly((uint8_t *)(g + 1), buffer_slice(&w->pairs));
    to = copy_exactly(to, w->long_key);
    to = copy_exactly(to, w->long_value);
    copy_exactly(to, buffer_slice(&w->samples));
}

const uint8_t *segment_sample(const segment *g, size_t index) {
    uint32_t offset;
    memcpy(&offset, segment_pairs(g) + g->length + index * sizeof offset, sizeof offset);
    return segment_pairs(g) + offset;
}

/* Segments of one place were claimed in order. */
static int segment_compare(const void *left, const void *right) {
    const listed_segment *a = left;
    const listed_segment *b = right;
    int order = place_compare(a->place, b->place);
    return order != 0 ? order : (a->segment > b->segment) - (a->segment < b->segment);
}

store_tables store_make_tables(const store *s) {
    listed_segment *list = (listed_segment *)(s->bytes + s->used);
    uint8_t *at = s->bytes;
    for (size_t i = 0; i < s->segment_count; i++) {
        segment *g = (segment *)at;
        list[i] = (listed_segment){g, g->place, 0};
        at += segment_size(g->length, g->sample_count);
    }
    qsort(list, s->segment_count, sizeof *list, segment_compare);
    for (size_t i = 0; i < s->segment_count; i++) {
        list[i + 1].start = list[i].start + list[i].segment->length;
    }
    return (store_tables){list, (uint32_t *)(list + s->segment_count + 1)};
}

void store_empty(store *s) {
    if (s->mapped > s->limit) {
        store_free(s);
    }
    s->used = s->pair_count = s->segment_count = 0;
}

void store_free(store *s) {
    if (s->bytes != NULL) {
        munmap(s->bytes, s->mapped);
    }
    *s = (store){.limit = s->limit};
}
