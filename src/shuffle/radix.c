/* Entries cache seven bytes of their keys. A group of entries is ordered by counting passes over the leading
 * bytes in which those heads differ, just enough to tell most of them apart; what is still tied becomes a
 * group of its own, with fresh heads once the old ones are used up. */
#include "shuffle/radix.h"

enum { INSERTION_MOST = 32, SPARE_BITS = 5, DIGITS = 256 };

typedef struct {
    sort_entry *entries;
    size_t count;
    size_t depth; /* its keys share this many bytes */
    bool has_heads;
} group;

typedef struct {
    sort_entry *spare;
    group *pending; /* disjoint, and of two entries or more */
    size_t pending_count;
} sorter;

static slice key_of(const sort_entry *e) {
    return pair_key(pair_read(e->pair));
}

static void load_heads(group g) {
    for (size_t i = 0; i < g.count; i++) {
        g.entries[i].head = key_head(key_of(&g.entries[i]), g.depth);
    }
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

static void insertion_sort(group g) {
    for (size_t i = 1; i < g.count; i++) {
        sort_entry moved = g.entries[i];
        size_t to = i;
        for (; to > 0 && g.entries[to - 1].head > moved.head; to--) {
            g.entries[to] = g.entries[to - 1];
        }
        g.entries[to] = moved;
    }
}

/* Turns the COUNTS of the digit at SHIFT into those of the digit at NEXT_SHIFT while it moves the entries. */
static void counting_pass(const sort_entry *from, sort_entry *to, size_t count, unsigned shift,
                          unsigned next_shift, uint32_t counts[DIGITS]) {
    uint32_t places[DIGITS];
    for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
        places[digit] = place;
        place += counts[digit];
        counts[digit] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t head = from[i].head;
        counts[(uint8_t)(head >> next_shift)]++;
        to[places[(uint8_t)(head >> shift)]++] = from[i];
    }
}

/* VARYING has the bits in which the heads differ. Returns the leading bits by which they are now ordered. */
static uint64_t sort_by_leading_bytes(const sorter *s, group g, uint64_t varying) {
    unsigned shifts[sizeof varying] = {0};
    size_t passes = 0;
    int bits_wanted = 64 - __builtin_clzll(g.count) + SPARE_BITS;
    while (varying != 0 && bits_wanted > 0) {
        unsigned shift = (unsigned)(63 - __builtin_clzll(varying)) / 8 * 8;
        bits_wanted -= __builtin_popcountll(varying >> shift);
        varying &= ((uint64_t)1 << shift) - 1;
        shifts[passes++] = shift;
    }
    unsigned lowest = shifts[passes > 0 ? passes - 1 : 0];
    uint32_t counts[DIGITS] = {0};
    for (size_t i = 0; i < g.count; i++) {
        counts[(uint8_t)(g.entries[i].head >> lowest)]++;
    }
    sort_entry *from = g.entries;
    while (passes-- > 0) {
        sort_entry *to = from == g.entries ? s->spare : g.entries;
        counting_pass(from, to, g.count, shifts[passes], passes > 0 ? shifts[passes - 1] : 0, counts);
        from = to;
    }
    if (from != g.entries) {
        memcpy(g.entries, from, g.count * sizeof *from);
    }
    return varying == 0 ? UINT64_MAX : UINT64_MAX << lowest;
}

/* The heads of TIED, two or more, agree in the bits of ORDERED. */
static void settle_tie(sorter *s, group tied, uint64_t ordered) {
    tied.has_heads = ordered != UINT64_MAX;
    if (tied.has_heads || !head_is_last(tied.entries[0].head)) {
        tied.depth += tied.has_heads ? 0 : HEAD_BYTES;
        s->pending[s->pending_count++] = tied;
        return;
    }
    for (size_t i = 0; i < tied.count; i++) {
        tied.entries[i].starts_key = i == 0;
    }
}

static void settle(sorter *s, group g, uint64_t ordered) {
    for (size_t first = 0, end; first < g.count; first = end) {
        uint64_t head = g.entries[first].head;
        for (end = first + 1; end < g.count && ((g.entries[end].head ^ head) & ordered) == 0;) {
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
    if (!g.has_heads) {
        load_heads(g);
    }
    uint64_t varying = 0;
    bool in_order = true;
    for (size_t i = 1; i < g.count; i++) {
        varying |= g.entries[i].head ^ g.entries[0].head;
        in_order &= g.entries[i].head >= g.entries[i - 1].head;
    }
    if (varying == 0 && !g.has_heads && !head_is_last(g.entries[0].head)) {
        g.depth = skip_shared_bytes(g);
        s->pending[s->pending_count++] = g;
    } else if (in_order) {
        settle(s, g, UINT64_MAX);
    } else if (g.count <= INSERTION_MOST) {
        insertion_sort(g);
        settle(s, g, UINT64_MAX);
    } else {
        settle(s, g, sort_by_leading_bytes(s, g, varying));
    }
}

recut_status radix_sort(sort_entry *entries, size_t count, size_t depth, radix_scratch *scratch,
                        recut_error *err) {
    if (count == 0) {
        return RECUT_OK;
    }
    TRY(buffer_reserve(&scratch->spare, count * sizeof(sort_entry), err));
    TRY(buffer_reserve(&scratch->pending, (count / 2 + 1) * sizeof(group), err));
    sorter s = {(sort_entry *)scratch->spare.data, (group *)scratch->pending.data, 0};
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
