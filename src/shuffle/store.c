#include "shuffle/store.h"

#include "base/os.h"

#include <stdlib.h>
#include <sys/mman.h>

_Static_assert(SEGMENT_BYTES == 1 << REF_SEGMENT_BITS, "a reference holds any offset in a segment");

#define HUGE_PAGE (2 * MIB)

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* Each segment is padded, so that reading past its last pair never meets one that is being filled. */
static size_t segment_size(size_t length, size_t sample_count) {
    return round_up(sizeof(segment) + length + sample_count * sizeof(uint32_t) + 64, _Alignof(segment));
}

static size_t size_for(const shuffle_writer *w) {
    return segment_size(w->pairs.length, w->samples.length / sizeof(uint32_t));
}

static size_t need_with(const store *s, const shuffle_writer *w) {
    return s->used + size_for(w) + (s->pair_count + w->count) * sizeof(pair_ref) +
           (s->segment_count + 1) * sizeof(segment *);
}

bool store_has_room(const store *s, const shuffle_writer *w) {
    return s->used == 0 || need_with(s, w) <= s->limit;
}

/* Pages cost nothing until they are touched. Huge ones save most of the time that faults and the scattered
 * reads of a sort would take, but a small job should not pay for clearing one. */
static recut_status map(store *s, size_t size, recut_error *err) {
    void *bytes = os_faulted(OS_ALLOCATE) ? MAP_FAILED
                                          : mmap(NULL, size, PROT_READ | PROT_WRITE,
                                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (bytes == MAP_FAILED) {
        return FAIL(err, RECUT_NO_MEMORY, "out of memory for sorting; lower --memory");
    }
    s->bytes = bytes;
    s->mapped = size;
    if (size > 4 * HUGE_PAGE) {
        madvise(s->bytes + HUGE_PAGE, size - HUGE_PAGE, MADV_HUGEPAGE);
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
    *g = (segment){w->place, w->pairs.length, w->count, w->samples.length / sizeof(uint32_t)};
    uint8_t *pairs = (uint8_t *)(g + 1);
    memcpy(pairs, w->pairs.data, w->pairs.length);
    if (w->samples.length > 0) {
        memcpy(pairs + g->length, w->samples.data, w->samples.length);
    }
}

pair_ref store_sample(const store *s, const segment *g, size_t index) {
    uint32_t offset;
    memcpy(&offset, segment_pairs(g) + g->length + index * sizeof offset, sizeof offset);
    return store_ref(s, g, offset);
}

/* Segments of one place were claimed in order. */
static int segment_compare(const void *left, const void *right) {
    const segment *a = *(const segment *const *)left;
    const segment *b = *(const segment *const *)right;
    int order = place_compare(a->place, b->place);
    return order != 0 ? order : (a > b) - (a < b);
}

store_tables store_make_tables(const store *s) {
    pair_ref *refs = (pair_ref *)(s->bytes + s->used);
    const segment **segments = (const segment **)(refs + s->pair_count);
    const uint8_t *at = s->bytes;
    for (size_t i = 0; i < s->segment_count; i++) {
        segments[i] = (const segment *)at;
        at += segment_size(segments[i]->length, segments[i]->sample_count);
    }
    qsort(segments, s->segment_count, sizeof segments[0], segment_compare);
    return (store_tables){segments, refs};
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
