/* The loops that move entries read one step ahead and write one step behind. Where speculative store bypass
 * is off, as on many cloud machines, a load waits until the address of every earlier store is known; in the
 * plain order that makes each step wait for the whole of the last. */
#include "shuffle/prefix_sort.h"

enum { INSERTION_MOST = 24, SPARE_BITS = 4, DIGITS = 256, MOST_DISTINCT = 1024, SLOTS_PER_PREFIX = 4 };

#define NO_PREFIX UINT64_MAX

/* An open hash table of the prefixes in a group that has few different ones. */
typedef struct {
    uint64_t prefixes[SLOTS_PER_PREFIX * MOST_DISTINCT];
    uint32_t places[SLOTS_PER_PREFIX * MOST_DISTINCT]; /* first counts */
    sort_entry distinct[MOST_DISTINCT + 1];
} prefix_table;

/* Scratch memory holds the table, one spare entry for each and one over, and a slot number likewise. */
size_t prefix_sort_scratch(size_t count) {
    return count <= INSERTION_MOST
               ? 0
               : sizeof(prefix_table) + (count + 1) * (sizeof(sort_entry) + sizeof(uint16_t));
}

static void insertion_sort(sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        sort_entry moved = entries[i];
        size_t to = i;
        for (; to > 0 && entries[to - 1].prefix > moved.prefix; to--) {
            entries[to] = entries[to - 1];
        }
        entries[to] = moved;
    }
}

/* The bytes to sort by, as shifts, the most significant first. */
typedef struct {
    unsigned shifts[sizeof(uint64_t)];
    size_t count;
    uint64_t bits;
} digit_choice;

static digit_choice choose_digits(uint64_t varying, int bits_wanted) {
    digit_choice chosen = {.count = 0};
    do {
        unsigned shift = (unsigned)(63 - __builtin_clzll(varying)) / 8 * 8;
        bits_wanted -= __builtin_popcountll(varying >> shift);
        varying &= ((uint64_t)1 << shift) - 1;
        chosen.shifts[chosen.count++] = shift;
        chosen.bits = varying == 0 ? UINT64_MAX : UINT64_MAX << shift;
    } while (varying != 0 && bits_wanted > 0);
    return chosen;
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
    sort_entry unwanted;
    sort_entry *behind = &unwanted;
    sort_entry held = from[0];
    uint64_t ahead = from[0].prefix;
    for (size_t i = 0; i < count; i++) {
        uint64_t prefix = ahead;
        ahead = from[i + 1].prefix;
        sort_entry entry = from[i];
        uint32_t place = places[(uint8_t)(prefix >> shift)]++;
        counts[(uint8_t)(prefix >> next_shift)]++;
        *behind = held;
        behind = to + place;
        held = entry;
    }
    *behind = held;
}

static void sort_by_digits(sort_entry *entries, size_t count, const digit_choice *digits, sort_entry *spare) {
    uint32_t counts[DIGITS] = {0};
    unsigned lowest = digits->shifts[digits->count - 1];
    uint64_t ahead = entries[0].prefix;
    for (size_t i = 0; i < count; i++) {
        uint64_t prefix = ahead;
        ahead = entries[i + 1].prefix;
        counts[(uint8_t)(prefix >> lowest)]++;
    }
    sort_entry *from = entries;
    for (size_t i = digits->count; i-- > 0;) {
        sort_entry *to = from == entries ? spare : entries;
        counting_pass(from, to, count, digits->shifts[i], i > 0 ? digits->shifts[i - 1] : 0, counts);
        from = to;
    }
    if (from != entries) {
        memcpy(entries, from, count * sizeof *from);
    }
}

/* Gives each entry its slot. Returns how many prefixes there are, or 0 as soon as they prove to be many. */
static size_t count_prefixes(const sort_entry *entries, size_t count, prefix_table *table, uint16_t *slots) {
    size_t most = min_size(count / 3, MOST_DISTINCT);
    unsigned shift = (unsigned)__builtin_clzll(SLOTS_PER_PREFIX * most - 1);
    size_t last_slot = UINT64_MAX >> shift;
    memset(table->prefixes, 0xff, (last_slot + 1) * sizeof table->prefixes[0]);
    size_t distinct = 0;
    uint64_t ahead = entries[0].prefix;
    for (size_t i = 0; i < count; i++) {
        uint64_t prefix = ahead;
        ahead = entries[i + 1].prefix;
        size_t slot = (prefix ^ prefix >> 29) * 0x9e3779b97f4a7c15 >> shift;
        while (table->prefixes[slot] != prefix) {
            if (table->prefixes[slot] != NO_PREFIX) {
                slot = (slot + 1) & last_slot;
            } else if (distinct == most) {
                return 0;
            } else {
                table->prefixes[slot] = prefix;
                table->places[slot] = 0;
                table->distinct[distinct++] = (sort_entry){.prefix = prefix, .slot = slot};
            }
        }
        table->places[slot]++;
        slots[i] = (uint16_t)slot;
    }
    return distinct;
}

static void move_by_slots(const sort_entry *from, sort_entry *to, size_t count, const uint16_t *slots,
                          uint32_t *places) {
    sort_entry unwanted;
    sort_entry *behind = &unwanted;
    sort_entry held = from[0];
    size_t ahead = slots[0];
    for (size_t i = 0; i < count; i++) {
        size_t slot = ahead;
        ahead = slots[i + 1];
        sort_entry entry = from[i];
        uint32_t place = places[slot]++;
        *behind = held;
        behind = to + place;
        held = entry;
    }
    *behind = held;
}

/* Real keys repeat: words, names, dates. Their few prefixes are sorted once, and the entries moved once. */
static bool sort_by_table(sort_entry *entries, size_t count, uint64_t varying, prefix_table *table,
                          sort_entry *spare) {
    uint16_t *slots = (uint16_t *)(spare + count + 1);
    size_t distinct = count_prefixes(entries, count, table, slots);
    if (distinct == 0) {
        return false;
    }
    if (distinct <= 2 * INSERTION_MOST) {
        insertion_sort(table->distinct, distinct);
    } else {
        digit_choice all = choose_digits(varying, 64);
        sort_by_digits(table->distinct, distinct, &all, spare);
    }
    for (uint32_t i = 0, place = 0; i < distinct; i++) {
        uint32_t *counted = &table->places[table->distinct[i].slot];
        uint32_t entries_with_prefix = *counted;
        *counted = place;
        place += entries_with_prefix;
    }
    move_by_slots(entries, spare, count, slots, table->places);
    memcpy(entries, spare, count * sizeof *entries);
    return true;
}

uint64_t prefix_sort(sort_entry *entries, size_t count, uint64_t varying, void *scratch) {
    if (count <= INSERTION_MOST) {
        insertion_sort(entries, count);
        return UINT64_MAX;
    }
    prefix_table *table = scratch;
    sort_entry *spare = (sort_entry *)(table + 1);
    digit_choice digits = choose_digits(varying, 64 - __builtin_clzll(count) + SPARE_BITS);
    if (digits.count > 2 && sort_by_table(entries, count, varying, table, spare)) {
        return UINT64_MAX;
    }
    sort_by_digits(entries, count, &digits, spare);
    return digits.bits;
}
