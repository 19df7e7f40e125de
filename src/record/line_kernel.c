#include "record/line_kernel.h"

#include "record/one_line.h"
#include "simd/block.h"

/* Writes the LENGTH bytes at P in their new form, and returns where they end. Whole blocks are read and
 * written, so it may touch two blocks beyond either end. */
typedef uint8_t *rewriter(const uint8_t *p, size_t length, slice join, uint8_t *out);

ALWAYS_INLINE size_t rewrite_each(const line_task *task, rewriter *rewrite, uint8_t *out, size_t length) {
    const line_task t = *task; /* a copy, which the stores cannot alias */
    uint8_t *to = out + length;
    for (size_t i = 0; i < t.count; i++) {
        to = rewrite(t.bytes + t.spans[i].begin, t.spans[i].end - t.spans[i].begin, t.join, to);
        *to++ = '\n';
        if (t.ends != NULL) {
            t.ends[i] = (size_t)(to - out);
        }
    }
    return (size_t)(to - out);
}

/* Copies the first LENGTH bytes of the block at P, less those in DROPPED. */
ALWAYS_INLINE uint8_t *put_without(const uint8_t *p, size_t length, uint64_t dropped, uint8_t *out) {
    uint64_t present = mask_prefix(length);
    uint64_t keep = present & ~dropped;
    if (keep == present) {
        block_store(out, block_load(p));
    } else {
        block_pack(p, keep, out);
    }
    return out + mask_count(keep);
}

/* Outside the strings of valid JSON, every byte up to a space is whitespace. */
ALWAYS_INLINE uint8_t *compact(const uint8_t *p, size_t length, slice join, uint8_t *out) {
    (void)join;
    uint64_t escape_carry = 0;
    uint64_t in_string = 0;
    for (size_t at = 0; at < length; at += BLOCK) {
        block b = block_load(p + at);
        uint64_t quotes = block_match(b, '"');
        uint64_t backslashes = block_match(b, '\\');
        if (UNLIKELY((backslashes | escape_carry) != 0)) {
            quotes &= ~mask_escaped(backslashes, &escape_carry);
        }
        uint64_t strings = mask_parity(quotes) ^ in_string;
        in_string = 0 - (strings >> 63);
        out = put_without(p + at, length - at, block_below(b, ' ' + 1) & ~strings, out);
    }
    return out;
}

static const uint8_t line_end_set[16] = {[0] = 1, ['\n'] = '\n', ['\r'] = '\r'};
static const uint8_t escaped_set[16] = {[0] = 1, ['\n'] = '\n', ['\\' % 16] = '\\', ['\r'] = '\r'};

ALWAYS_INLINE uint8_t *drop_line_ends(const uint8_t *p, size_t length, slice join, uint8_t *out) {
    (void)join;
    for (size_t at = 0; at < length; at += BLOCK) {
        out = put_without(p + at, length - at, block_match_set(block_load(p + at), line_end_set), out);
    }
    return out;
}

/* Here and below, a whole block is copied, and then again from after each byte that is replaced. */
ALWAYS_INLINE uint8_t *escape(const uint8_t *p, size_t length, slice join, uint8_t *out) {
    (void)join;
    for (size_t at = 0; at < length; at += BLOCK) {
        block b = block_load(p + at);
        block_store(out, b);
        for (uint64_t m = block_match_set(b, escaped_set) & mask_prefix(length - at); m != 0; m &= m - 1) {
            size_t place = mask_first(m);
            out[place] = '\\';
            out++;
            out[place] = escape_letter(p[at + place]);
            block_store(out + place + 1, block_load(p + at + place + 1));
        }
        out += min_size(BLOCK, length - at);
    }
    return out;
}

ALWAYS_INLINE uint8_t *put_join(slice join, uint8_t *out) {
    for (size_t at = 0; at < join.length; at += sizeof(uint64_t)) {
        memcpy(out + at, join.data + at, sizeof(uint64_t));
    }
    return out + join.length;
}

ALWAYS_INLINE uint8_t *replace_line_ends(const uint8_t *p, size_t length, slice join, uint8_t *out) {
    uint64_t cr_carry = 0;
    for (size_t at = 0; at < length; at += BLOCK) {
        block b = block_load(p + at);
        uint64_t crs = block_match(b, '\r');
        uint64_t lfs = block_match(b, '\n');
        uint64_t second_halves = lfs & mask_next(crs, &cr_carry);
        size_t copied = 0;
        block_store(out, b);
        for (uint64_t m = (crs | lfs) & mask_prefix(length - at); m != 0; m &= m - 1) {
            size_t place = mask_first(m);
            out += place - copied;
            if ((second_halves >> place & 1) == 0) {
                out = put_join(join, out);
            }
            copied = place + 1;
            block_store(out, block_load(p + at + copied));
        }
        out += min_size(BLOCK, length - at) - copied;
    }
    return out;
}

size_t KERNEL(compact_records)(const line_task *task, uint8_t *out, size_t length) {
    return rewrite_each(task, compact, out, length);
}

size_t KERNEL(escape_records)(const line_task *task, uint8_t *out, size_t length) {
    return rewrite_each(task, escape, out, length);
}

size_t KERNEL(join_records)(const line_task *task, uint8_t *out, size_t length) {
    return task->join.length == 0 ? rewrite_each(task, drop_line_ends, out, length)
                                  : rewrite_each(task, replace_line_ends, out, length);
}
