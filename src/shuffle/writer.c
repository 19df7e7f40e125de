#include "shuffle/key_order.h"
#include "shuffle/map_output_kernel.h"
#include "shuffle/state.h"

#include <assert.h>

enum { LINES_AT_ONCE = 256 };

size_t shuffle_partition_of(slice key, size_t partitions) {
    return partitions == 1 ? 0 : hadoop_partition(hadoop_hash(1, key), partitions);
}

static uint64_t scramble(uint64_t number) {
    number = (number ^ number >> 32) * 0x9e3779b97f4a7c15;
    return number ^ number >> 29;
}

static size_t sample_gap(const shuffle_writer *w) {
    return w->shuffle->limits.bucket_weight / SAMPLES_PER_BUCKET;
}

/* The gaps between samples vary, so that no period of the input, nor of its batches, hides some keys. */
static int64_t random_below(shuffle_writer *w, size_t limit) {
    w->random = scramble(w->random + 0x2545f4914f6cdd1d);
    return (int64_t)(w->random % limit);
}

void shuffle_begin(shuffle *s, shuffle_place place, shuffle_writer *w) {
    w->shuffle = s;
    w->place = place;
    w->random = scramble(scramble(place.major + 1) + place.minor);
    w->until_sample = random_below(w, sample_gap(w));
}

recut_status shuffle_flush(shuffle_writer *w, recut_error *err) {
    recut_status status = w->count > 0 ? shuffle_accept(w->shuffle, w, err) : RECUT_OK;
    w->long_key = w->long_value = (slice){NULL, 0};
    w->pairs.length = w->samples.length = w->count = w->bytes = 0;
    return status;
}

static recut_status take_sample(shuffle_writer *w, recut_error *err) {
    w->until_sample = (int64_t)sample_gap(w) / 2 + random_below(w, sample_gap(w));
    uint32_t offset = (uint32_t)w->pairs.length;
    return buffer_append(&w->samples, &offset, sizeof offset, err);
}

/* Adds a pair's header, and makes room for ROOM bytes after it. */
static inline recut_status add_header(shuffle_writer *w, size_t partition, size_t key_length, size_t length,
                                      size_t room, recut_error *err) {
    TRY(buffer_reserve(&w->pairs, PAIR_LONGEST_HEADER + room, err));
    w->until_sample -= (int64_t)(length + PAIR_SORTING_BYTES);
    if (w->until_sample < 0) {
        TRY(take_sample(w, err));
    }
    w->count++;
    w->bytes += length;
    uint8_t *start = w->pairs.data;
    uint8_t *end = pair_write_header(start + w->pairs.length, key_length, length - key_length, partition);
    w->pairs.length = (size_t)(end - start);
    return RECUT_OK;
}

static recut_status add_long_pair(shuffle_writer *w, size_t partition, slice key, slice value,
                                  recut_error *err) {
    if (key.length + value.length > PAIR_MOST_BYTES) {
        return FAIL(err, RECUT_LIMIT, "a key and its value are longer than 3G, which is too long to sort");
    }
    TRY(add_header(w, partition, key.length, key.length + value.length, 0, err));
    w->long_key = key;
    w->long_value = value;
    return shuffle_flush(w, err);
}

/* If JOINED, the value follows the key, in a buffer. */
static inline recut_status add_pair(shuffle_writer *w, size_t partition, slice key, slice value, bool joined,
                                    recut_error *err) {
    size_t length = key.length + value.length;
    size_t full = w->shuffle->limits.segment;
    if (length >= full) {
        return add_long_pair(w, partition, key, value, err);
    }
    TRY(add_header(w, partition, key.length, length, length, err));
    uint8_t *to = w->pairs.data + w->pairs.length;
    size_t filled = w->pairs.length += length;
    if (joined) {
        copy_padded(to, key.data, length);
    } else {
        copy_exactly(copy_exactly(to, key), value);
    }
    return filled < full ? RECUT_OK : shuffle_flush(w, err);
}

recut_status shuffle_add(shuffle_writer *w, size_t partition, slice key, slice value, recut_error *err) {
    assert(partition < w->shuffle->plan.partitions);
    return add_pair(w, partition, key, value, false, err);
}

recut_status shuffle_add_lines(shuffle_writer *w, slice lines, recut_error *err) {
    assert(lines.length == 0 || lines.data[lines.length - 1] == '\n');
    size_t partitions = w->shuffle->plan.partitions;
    line_shape shapes[LINES_AT_ONCE];
    for (size_t count; (count = measure_lines[w->shuffle->isa](lines, shapes, LINES_AT_ONCE)) > 0;) {
        for (const line_shape *line = shapes; line < shapes + count; line++) {
            slice key = {lines.data, line->key_length};
            slice value = {lines.data + key.length, line->length - key.length};
            TRY(add_pair(w, shuffle_partition_of(key, partitions), key, value, true, err));
            lines = (slice){lines.data + line->length, lines.length - line->length};
        }
    }
    return RECUT_OK;
}

void shuffle_writer_free(shuffle_writer *w) {
    buffer_free(&w->pairs);
    buffer_free(&w->samples);
    *w = (shuffle_writer){0};
}
