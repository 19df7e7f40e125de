#include "parquet/dictionary.h"

#include "base/os.h"
#include "parquet/plain.h"
#include "parquet/rle.h"

#include <stdlib.h>
#include <xxhash.h>

enum { MOST_ENTRIES = UINT16_MAX, FIRST_SLOTS = 64 };

/* A column is given up early if fewer than one in RARE_REPEATS of its first TRIAL_ENTRIES came again. */
enum { TRIAL_ENTRIES = 4096, RARE_REPEATS = 32 };

typedef struct dictionary_slot {
    uint32_t offset; /* of the entry */
    uint16_t number; /* its index plus 1, or 0 in a free slot */
    uint16_t check;  /* bits of its hash that did not choose the slot */
} slot;

/* WIDTH is then a constant. */
#define SPECIALIZED static inline __attribute__((always_inline))

/* With its length, if it has one. */
SPECIALIZED slice entry_at(const uint8_t *at, size_t width) {
    return (slice){at, width > 0 ? width : LENGTH_BYTES + plain_byte_array(at).length};
}

enum { WORD = sizeof(uint64_t), SHORT_ENTRY = 2 * WORD };

/* Of an entry that is short. */
SPECIALIZED uint64_t last_word(slice entry) {
    return entry.length > WORD ? first_word(slice_from(entry, entry.length - WORD)) : 0;
}

SPECIALIZED uint64_t hash_of(slice entry) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    if (entry.length > SHORT_ENTRY) {
        return XXH3_64bits(entry.data, entry.length);
    }
    uint64_t mixed = first_word(entry) * golden_ratio + last_word(entry);
    return (mixed ^ mixed >> 32) * golden_ratio;
}

/* A byte array starts with its length, so that is compared first. */
SPECIALIZED bool is_entry(const uint8_t *known, slice entry) {
    slice other = {known, entry.length};
    return first_word(other) == first_word(entry) &&
           (entry.length <= SHORT_ENTRY ? last_word(other) == last_word(entry)
                                        : memcmp(known, entry.data, entry.length) == 0);
}

/* The slot that has ENTRY, or else the free one for it, with its check set. */
SPECIALIZED slot *find(slot *slots, size_t slot_count, const uint8_t *entries, slice entry) {
    const uint64_t hash = hash_of(entry);
    const uint16_t check = (uint16_t)(hash >> 24);
    for (size_t at = hash >> 40;; at++) {
        slot *s = &slots[at & (slot_count - 1)];
        if (s->number == 0) {
            s->check = check;
            return s;
        }
        if (s->check == check && is_entry(entries + s->offset, entry)) {
            return s;
        }
    }
}

static recut_status grow(dictionary *d, size_t width, recut_error *err) {
    size_t slot_count = d->slot_count == 0 ? FIRST_SLOTS : d->slot_count * (d->count < TRIAL_ENTRIES ? 4 : 2);
    slot *slots = os_calloc(slot_count, sizeof *slots);
    if (slots == NULL) {
        return FAIL_MEMORY(err);
    }
    free(d->slots);
    d->slots = slots;
    d->slot_count = slot_count;
    for (size_t index = 0, offset = 0; index < d->count; index++) {
        slice entry = entry_at(d->entries.data + offset, width);
        slot *s = find(slots, slot_count, d->entries.data, entry);
        s->offset = (uint32_t)offset;
        s->number = (uint16_t)(index + 1);
        offset += entry.length;
    }
    return RECUT_OK;
}

/* ENTRY comes after SEEN other values. RECUT_END if D takes no more. */
static recut_status add_entry(dictionary *d, slot *s, slice entry, size_t width, size_t most_bytes,
                              size_t seen, recut_error *err) {
    bool is_nearly_distinct = d->count == TRIAL_ENTRIES && seen - d->count < TRIAL_ENTRIES / RARE_REPEATS;
    if (is_nearly_distinct || d->count == MOST_ENTRIES || d->entries.length + entry.length > most_bytes) {
        return RECUT_END;
    }
    s->offset = (uint32_t)d->entries.length;
    s->number = (uint16_t)++d->count;
    TRY(buffer_append(&d->entries, entry.data, entry.length, err));
    return 2 * d->count > d->slot_count ? grow(d, width, err) : RECUT_OK;
}

SPECIALIZED recut_status look_up(dictionary *d, const uint8_t *values, size_t count, size_t width,
                                 size_t most_bytes, uint16_t *restrict indexes, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        slice entry = entry_at(values, width);
        slot *s = find(d->slots, d->slot_count, d->entries.data, entry);
        if (s->number > 0) {
            indexes[i] = s->number - 1;
        } else {
            indexes[i] = (uint16_t)d->count;
            TRY(add_entry(d, s, entry, width, most_bytes, d->value_count + i, err));
        }
        values += entry.length;
    }
    return RECUT_OK;
}

static void drop_slots(dictionary *d) {
    free(d->slots);
    d->slots = NULL;
    d->slot_count = 0;
}

recut_status dictionary_encode(dictionary *d, const buffer *values, size_t count, size_t width,
                               size_t most_bytes, buffer *indexes, recut_error *err) {
    const size_t count_before = d->count;
    const size_t bytes_before = d->entries.length;
    TRY(d->slots == NULL ? grow(d, width, err) : RECUT_OK);
    TRY(buffer_reserve(indexes, count * sizeof(uint16_t), err));
    uint16_t *out = (uint16_t *)(void *)indexes->data;
    recut_status status = width == 0   ? look_up(d, values->data, count, 0, most_bytes, out, err)
                          : width == 4 ? look_up(d, values->data, count, 4, most_bytes, out, err)
                          : width == 8 ? look_up(d, values->data, count, 8, most_bytes, out, err)
                                       : look_up(d, values->data, count, width, most_bytes, out, err);
    if (status != RECUT_END) {
        indexes->length = count * sizeof(uint16_t);
        d->plain_bytes += values->length;
        d->value_count += count;
        return status;
    }
    d->is_closed = true;
    d->count = count_before;
    d->entries.length = bytes_before;
    drop_slots(d);
    return RECUT_OK;
}

bool dictionary_pays(const dictionary *d) {
    return d->entries.length + d->value_count * bits_for(d->count) / 8 < d->plain_bytes - d->plain_bytes / 4;
}

void dictionary_free(dictionary *d) {
    drop_slots(d);
    buffer_free(&d->entries);
    *d = (dictionary){0};
}
