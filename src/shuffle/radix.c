/* Entries cache seven bytes of their keys. A group of entries is ordered by those prefixes; what is still
 * tied becomes a group of its own, with fresh prefixes once the old ones are used up. */
#include "shuffle/radix.h"

typedef struct {
    sort_entry *entries;
    size_t count;
    size_t depth; /* its keys share this many bytes */
    bool has_prefixes;
} group;

typedef struct {
    void *scratch;
    group *pending; /* disjoint, and of two entries or more */
    size_t pending_count;
} sorter;

static slice key_of(const sort_entry *e) {
    return pair_key(pair_read(e->pair));
}

typedef struct {
    uint64_t varying; /* the bits in which they differ */
    bool in_order;
} prefix_survey;

static inline prefix_survey survey_prefixes(group g, bool loads) {
    prefix_survey survey = {0, true};
    uint64_t before = loads ? key_prefix(key_of(&g.entries[0]), g.depth) : g.entries[0].prefix;
    for (size_t i = 0; i < g.count; i++) {
        uint64_t prefix = loads ? key_prefix(key_of(&g.entries[i]), g.depth) : g.entries[i].prefix;
        g.entries[i].prefix = prefix;
        survey.varying |= prefix ^ before;
        survey.in_order &= prefix >= before;
        before = prefix;
    }
    return survey;
}

/* The reach doubles, so that a key that differs early wastes no more work than the skipping has saved. */
static size_t skip_shared_bytes(group g) {
    slice first = key_of(&g.entries[0]);
    for (size_t reach = 128;; reach *= 2) {
        size_t shared = min_size(first.length, g.depth + reach);
        for (size_t i = 1; i < g.count && shared > g.depth; i++) {
            slice key = key_of(&g.entries[i]);
            shared = shared_length(first.data, key.data, g.depth, min_size(shared, key.length));
        }
        if (shared < g.depth + reach) {
            return shared;
        }
        g.depth = shared;
    }
}

/* The prefixes of TIED, two or more, agree in the bits of ORDERED. */
static void settle_tie(sorter *s, group tied, uint64_t ordered) {
    tied.has_prefixes = ordered != UINT64_MAX;
    if (tied.has_prefixes || !prefix_is_last(tied.entries[0].prefix)) {
        tied.depth += tied.has_prefixes ? 0 : PREFIX_BYTES;
        s->pending[s->pending_count++] = tied;
        return;
    }
    for (size_t i = 0; i < tied.count; i++) {
        tied.entries[i].starts_key = i == 0;
    }
}

static void settle(sorter *s, group g, uint64_t ordered) {
    for (size_t first = 0, end; first < g.count; first = end) {
        uint64_t prefix = g.entries[first].prefix;
        for (end = first + 1; end < g.count && ((g.entries[end].prefix ^ prefix) & ordered) == 0;) {
            end++;
        }
        if (end - first == 1) {
            g.entries[first].starts_key = 1;
        } else {
            settle_tie(s, (group){g.entries + first, end - first, g.depth, false}, ordered);
        }
    }
}

static void sort_group(sorter *s, group g) {
    prefix_survey prefixes = g.has_prefixes ? survey_prefixes(g, false) : survey_prefixes(g, true);
    if (prefixes.varying == 0 && !g.has_prefixes && !prefix_is_last(g.entries[0].prefix)) {
        g.depth = skip_shared_bytes(g);
        s->pending[s->pending_count++] = g;
    } else {
        settle(s, g,
               prefixes.in_order ? UINT64_MAX
                                 : prefix_sort(g.entries, g.count, prefixes.varying, s->scratch));
    }
}

recut_status radix_sort(sort_entry *entries, size_t count, size_t depth, radix_scratch *scratch,
                        recut_error *err) {
    if (count == 0) {
        return RECUT_OK;
    }
    TRY(buffer_reserve(&scratch->spare, prefix_sort_scratch(count), err));
    TRY(buffer_reserve(&scratch->pending, (count / 2 + 1) * sizeof(group), err));
    sorter s = {scratch->spare.data, (group *)scratch->pending.data, 0};
    sort_group(&s, (group){entries, count, depth, false});
    while (s.pending_count > 0) {
        sort_group(&s, s.pending[--s.pending_count]);
    }
    return RECUT_OK;
}

void radix_scratch_free(radix_scratch *scratch) {
    buffer_free(&scratch->spare);
    buffer_free(&scratch->pending);
}
