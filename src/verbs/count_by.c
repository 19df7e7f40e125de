/* Each batch counts its own keys first, so that few pairs reach the shuffle unless the keys are many. */
#include "fields/one_line.h"
#include "verbs/keyed.h"
#include "verbs/output_buffer.h"

#include <xxhash.h>

enum { MOST_SLOTS = 8192 };

typedef struct {
    uint32_t hash, count;
    size_t key_at, key_length;
} key_count;

typedef struct {
    keyed_scratch keyed;
    buffer keys;
    ARRAY_OF(key_count) counts;
    /* Each holds the number, from 1, of the last count that hashed to it. Keys that collide only get several
     * counts each, which are added up later. */
    ARRAY_OF(uint32_t) slots;
} batch_counts;

typedef struct {
    keyed_input plan;
    output_buffer out;
} counting;

static slice key_of(const batch_counts *c, const key_count *count) {
    return (slice){c->keys.data + count->key_at, count->key_length};
}

static recut_status count_key(batch_counts *c, slice key, recut_error *err) {
    uint32_t hash = (uint32_t)XXH3_64bits(key.data, key.length);
    uint32_t *slot = &c->slots.items[hash & (ARRAY_COUNT(c->slots) - 1)];
    if (*slot != 0) {
        key_count *known = &c->counts.items[*slot - 1];
        if (known->hash == hash && slice_equal(key, key_of(c, known))) {
            known->count++;
            return RECUT_OK;
        }
    }
    key_count fresh = {hash, 1, c->keys.length, key.length};
    TRY(buffer_append(&c->keys, key.data, key.length, err));
    TRY(ARRAY_APPEND(c->counts, &fresh, err));
    *slot = (uint32_t)ARRAY_COUNT(c->counts);
    return RECUT_OK;
}

static recut_status clear_slots(size_t records, buffer *slots, recut_error *err) {
    size_t count = 1;
    while (count < min_size(4 * records, MOST_SLOTS)) {
        count *= 2;
    }
    slots->length = 0;
    TRY(buffer_reserve(slots, count * sizeof(uint32_t), err));
    slots->length = count * sizeof(uint32_t);
    memset(slots->data, 0, slots->length);
    return RECUT_OK;
}

static recut_status count_batch(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    (void)context;
    batch_counts *c = (batch_counts *)scratch;
    TRY(clear_slots(b->count, &c->slots.bytes, err));
    for (size_t i = 0; i < b->count; i++) {
        slice key;
        TRY(keyed_find(scratch, b, i, NULL, err));
        TRY(keyed_join(scratch, &key, err));
        TRY(count_key(c, key, err));
    }
    for (const key_count *each = c->counts.items; each < c->counts.items + ARRAY_COUNT(c->counts); each++) {
        slice count = {(const uint8_t *)&each->count, sizeof each->count};
        TRY(shuffle_add(&scratch->writer, 0, key_of(c, each), count, err));
    }
    buffer_recycle(&c->keys);
    buffer_recycle(&c->counts.bytes);
    return RECUT_OK;
}

static void free_counts(void *scratch) {
    batch_counts *c = scratch;
    buffer_free(&c->keys);
    buffer_free(&c->counts.bytes);
    buffer_free(&c->slots.bytes);
}

static recut_status write_count(void *context, shuffle_reader *r, recut_error *err) {
    counting *c = context;
    output_buffer *out = &c->out;
    slice key;
    slice value;
    TRY(shuffle_next_key(r, &key, err));
    uint64_t total = 0;
    recut_status status;
    while ((status = shuffle_next_value(r, &value, err)) == RECUT_OK) {
        uint32_t count;
        memcpy(&count, value.data, sizeof count);
        total += count;
    }
    TRY(status == RECUT_END ? keyed_append_parts(&c->plan, key, append_escaped_column, &out->text, err)
                            : status);
    TRY(buffer_append(&out->text, "\t", 1, err));
    TRY(append_decimal(total, &out->text, err));
    TRY(buffer_append(&out->text, "\n", 1, err));
    return output_buffer_flush_if_full(out, err);
}

static recut_status read_and_write(counting *c, recut_error *err) {
    TRY(keyed_read(&c->plan, err));
    TRY(keyed_drain(c->plan.into, write_count, c, err));
    return output_buffer_flush(&c->out, err);
}

recut_status count_by_key(const input_set *in, const char *keys, verb_output out, recut_error *err) {
    shuffle_plan order = keyed_plan(in->config.options, SHUFFLE_PAIRS);
    counting c = {.plan = {.in = in,
                           .keys = keys,
                           .use = LIST_OF_KEYS,
                           .work = count_batch,
                           .scratch_size = sizeof(batch_counts),
                           .free_scratch = free_counts},
                  .out.to = out};
    TRY(shuffle_open(&order, &c.plan.into, err));
    recut_status status = read_and_write(&c, err);
    shuffle_close(c.plan.into);
    buffer_free(&c.out.text);
    return status;
}
