#include "parquet/rle.h"

#include "parquet/thrift.h"

/* Values are packed by eights. A packed run of MOST_GROUPS still has a header of one byte. */
enum { GROUP = 8, MOST_GROUPS = 63 };

/* A shorter run of one value saves less than its header and that of the next run take. */
enum { LEAST_RUN_BITS = 32 };

#define SPECIALIZED static inline __attribute__((always_inline))

/* In all of these a value takes SIZE bytes, which is a constant 1 or 2. */

SPECIALIZED uint64_t value_at(const uint8_t *values, size_t size, size_t index) {
    uint16_t value = 0;
    memcpy(&value, values + index * size, size);
    return value;
}

/* It writes 16 bytes, of which BITS count. */
SPECIALIZED uint8_t *pack_group(const uint8_t *values, size_t size, unsigned bits, uint8_t *out) {
    uint64_t halves[2] = {0, 0};
    for (unsigned i = 0; i < GROUP / 2; i++) {
        halves[0] |= value_at(values, size, i) << (i * bits);
        halves[1] |= value_at(values, size, GROUP / 2 + i) << (i * bits);
    }
    const unsigned half_bits = GROUP / 2 * bits;
    uint64_t packed[2] = {halves[0] | (halves[1] << 1 << (half_bits - 1)), halves[1] >> (64 - half_bits)};
    memcpy(out, packed, sizeof packed);
    return out + bits;
}

/* A last group is filled up with zeros. */
SPECIALIZED uint8_t *pack(const uint8_t *values, size_t size, size_t count, unsigned bits, uint8_t *out) {
    for (; count >= GROUP; count -= GROUP, values += GROUP * size) {
        out = pack_group(values, size, bits, out);
    }
    if (count > 0) {
        uint8_t last[GROUP * sizeof(uint16_t)] = {0};
        out = pack_group(memcpy(last, values, count * size), size, bits, out);
    }
    return out;
}

SPECIALIZED uint8_t *put_packed_runs(const uint8_t *values, size_t size, size_t count, unsigned bits,
                                     uint8_t *out) {
    for (size_t at = 0, taken = 0; at < count; at += taken) {
        taken = min_size(count - at, MOST_GROUPS * GROUP);
        *out++ = (uint8_t)((taken + GROUP - 1) / GROUP << 1 | 1);
        out = pack(values + at * size, size, taken, bits, out);
    }
    return out;
}

/* How many of the COUNT values equal the first. */
SPECIALIZED size_t run_length(const uint8_t *values, size_t size, size_t count) {
    const size_t in_word = sizeof(uint64_t) / size;
    const uint64_t first = value_at(values, size, 0);
    const uint64_t repeated = first * (size == 1 ? 0x0101010101010101 : 0x0001000100010001);
    size_t length = 0;
    for (; length + in_word <= count; length += in_word) {
        uint64_t word;
        memcpy(&word, values + length * size, sizeof word);
        if (word != repeated) {
            return length + (size_t)__builtin_ctzll(word ^ repeated) / (8 * size);
        }
    }
    while (length < count && value_at(values, size, length) == first) {
        length++;
    }
    return length;
}

SPECIALIZED recut_status append_runs(const uint8_t *values, size_t size, size_t count, unsigned bits,
                                     buffer *out, recut_error *err) {
    /* No group takes more than its bits and a header, and a run of one value no more than its groups. */
    TRY(buffer_reserve(out, (count / GROUP + 1) * (bits + 1), err));
    const size_t least_run = max_size(GROUP, LEAST_RUN_BITS / bits);
    uint8_t *end = out->data + out->length;
    size_t waiting = 0; /* where the values start that are yet to be packed */
    for (size_t at = 0; at < count;) {
        size_t length = run_length(values + at * size, size, count - at);
        if (length < least_run) {
            at += GROUP;
            continue;
        }
        end = put_packed_runs(values + waiting * size, size, at - waiting, bits, end);
        end = varint_write(end, length << 1);
        memcpy(end, values + at * size, size);
        end += (bits + 7) / 8;
        waiting = at += length;
    }
    end = put_packed_runs(values + waiting * size, size, count - waiting, bits, end);
    out->length = (size_t)(end - out->data);
    return RECUT_OK;
}

recut_status rle_append_levels(const uint8_t *levels, size_t count, unsigned bits, buffer *out,
                               recut_error *err) {
    return append_runs(levels, sizeof *levels, count, bits, out, err);
}

recut_status rle_append_indexes(const uint16_t *indexes, size_t count, unsigned bits, buffer *out,
                                recut_error *err) {
    return append_runs((const uint8_t *)indexes, sizeof *indexes, count, bits, out, err);
}

recut_status append_packed_flags(const uint8_t *flags, size_t count, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, count / GROUP + 1, err));
    out->length = (size_t)(pack(flags, sizeof *flags, count, 1, out->data + out->length) - out->data);
    return RECUT_OK;
}
