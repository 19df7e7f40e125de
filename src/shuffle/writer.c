#include "shuffle/key_order.h"
#include "shuffle/lines_kernel.h"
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
    buffer_recycle(&w->pairs);
    w->samples.length = w->count = w->bytes = 0;
    return status;
}

static recut_status take_sample(shuffle_writer *w, recut_error *err) {
    w->until_sample = (int64_t)sample_gap(w) / 2 + random_below(w, sample_gap(w));
    uint32_t offset = (uint32_t)w->pairs.length;
    return buffer_append(&w->samples, &offset, sizeof offset, err);
}

/* Adds a pair but for its bytes, which are to go to *KEY. */
static inline recut_status add_header(shuffle_writer *w, size_t partition, size_t key_length, size_t length,
                                      uint8_t **key, recut_error *err) {
    if (length > PAIR_MOST_BYTES) {
        return FAIL(err, RECUT_LIMIT, "a key and its value are longer than 3G, which is too long to sort");
    }
    TRY(buffer_reserve(&w->pairs, PAIR_LONGEST_HEADER + length, err));
    w->until_sample -= (int64_t)(length + PAIR_SORTING_BYTES);
    if (w->until_sample < 0) {
        TRY(take_sample(w, err));
    }
    *key = pair_write_header(w->pairs.data + w->pairs.length, key_length, length - key_length, partition);
    w->pairs.length = (size_t)(*key - w->pairs.data) + length;
    w->count++;
    w->bytes += length;
    return RECUT_OK;
}

static inline recut_status flush_if_full(shuffle_writer *w, recut_error *err) {
    return w->pairs.length < w->shuffle->limits.segment ? RECUT_OK : shuffle_flush(w, err);
}

recut_status shuffle_add(shuffle_writer *w, size_t partition, slice key, slice value, recut_error *err) {
    assert(partition < w->shuffle->plan.partitions);
    uint8_t *to;
    TRY(add_header(w, partition, key.length, key.length + value.length, &to, err));
    if (key.length > 0) {
        memcpy(to, key.data, key.length);
    }
    if (value.length > 0) {
        memcpy(to + key.length, value.data, value.length);
    }
    return flush_if_full(w, err);
}

recut_status shuffle_add_lines(shuffle_writer *w, slice lines, recut_error *err) {
    assert(lines.length == 0 || lines.data[lines.length - 1] == '\n');
    size_t partitions = w->shuffle->plan.partitions;
    line_shape shapes[LINES_AT_ONCE];
    for (size_t count; (count = measure_lines[w->shuffle->isa](lines, shapes, LINES_AT_ONCE)) > 0;) {
        for (const line_shape *line = shapes; line < shapes + count; line++) {
            size_t partition = shuffle_partition_of((slice){lines.data, line->key_length}, partitions);
            uint8_t *to;
            TRY(add_header(w, partition, line->key_length, line->length, &to, err));
            copy_padded(to, lines.data, line->length);
            TRY(flush_if_full(w, err));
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
