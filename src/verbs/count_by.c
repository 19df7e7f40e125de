/* Each batch counts its own keys first, so that few pairs reach the shuffle unless the keys are many. */
#include "record/one_line.h"
#include "verbs/keyed.h"
#include "verbs/output_buffer.h"

#include <xxhash.h>

enum { KEYS, COUNTS, SLOTS };
enum { MOST_SLOTS = 8192 };

typedef struct {
    uint32_t hash, count;
    size_t key_at, key_length;
} key_count;

/* Each slot holds the number, from 1, of the last count that hashed to it. Keys that collide only get
 * several counts each, which are added up later. */
static recut_status count_key(slice key, buffer *buffers, recut_error *err) {
    uint32_t hash = (uint32_t)XXH3_64bits(key.data, key.length);
    uint32_t *slot = (uint32_t *)buffers[SLOTS].data + (hash & (buffers[SLOTS].length / sizeof *slot - 1));
    if (*slot != 0) {
        key_count *known = (key_count *)buffers[COUNTS].data + *slot - 1;
        if (known->hash == hash &&
            slice_equal(key, (slice){buffers[KEYS].data + known->key_at, known->key_length})) {
            known->count++;
            return RECUT_OK;
        }
    }
    key_count fresh = {hash, 1, buffers[KEYS].length, key.length};
    TRY(buffer_append(&buffers[KEYS], key.data, key.length, err));
    TRY(buffer_append(&buffers[COUNTS], &fresh, sizeof fresh, err));
    *slot = (uint32_t)(buffers[COUNTS].length / sizeof fresh);
    return RECUT_OK;
}

static recut_status clear_slots(size_t records, buffer *slots, recut_error *err) {
    size_t count = 1;
    while (count < min_size(4 * records, MOST_SLOTS)) {
        count *= 2;
    }
    TRY(buffer_reserve(slots, count * sizeof(uint32_t), err));
    slots->length = count * sizeof(uint32_t);
    memset(slots->data, 0, slots->length);
    return RECUT_OK;
}

static recut_status count_batch(void *context, const batch *b, keyed_scratch *tools, recut_error *err) {
    (void)context;
    buffer *buffers = tools->buffers;
    TRY(clear_slots(b->count, &buffers[SLOTS], err));
    for (size_t i = 0; i < b->count; i++) {
        slice key;
        TRY(keyed_find(tools, b, i, &key, NULL, err));
        TRY(count_key(key, buffers, err));
    }
    const key_count *counts = (const key_count *)buffers[COUNTS].data;
    for (size_t i = 0; i < buffers[COUNTS].length / sizeof *counts; i++) {
        slice key = {buffers[KEYS].data + counts[i].key_at, counts[i].key_length};
        slice count = {(const uint8_t *)&counts[i].count, sizeof counts[i].count};
        TRY(shuffle_add(&tools->writer, 0, key, count, err));
    }
    return RECUT_OK;
}

static recut_status write_count(void *context, shuffle_reader *r, recut_error *err) {
    output_buffer *out = context;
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
    TRY(status == RECUT_END ? append_escaped_column(key, &out->text, err) : status);
    TRY(buffer_append(&out->text, "\t", 1, err));
    TRY(append_decimal(total, &out->text, err));
    TRY(buffer_append(&out->text, "\n", 1, err));
    return output_buffer_flush_if_full(out, err);
}

static recut_status read_and_write(const keyed_input *plan, output_buffer *out, recut_error *err) {
    TRY(keyed_read(plan, err));
    TRY(keyed_drain(plan->into, write_count, out, err));
    return output_buffer_flush(out, err);
}

recut_status count_by_key(const input_set *in, const char *key, verb_output out, recut_error *err) {
    shuffle_plan order = keyed_plan(in->config.options, SHUFFLE_PAIRS);
    keyed_input plan = {.in = in, .key = key, .work = count_batch};
    TRY(shuffle_open(&order, &plan.into, err));
    output_buffer lines = {.to = out};
    recut_status status = read_and_write(&plan, &lines, err);
    shuffle_close(plan.into);
    buffer_free(&lines.text);
    return status;
}
