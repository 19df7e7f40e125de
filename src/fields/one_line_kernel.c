#include "fields/one_line_kernel.h"

#include "fields/one_line.h"
#include "simd/block.h"

static const uint8_t line_end_set[16] = {[0] = 1, ['\n'] = '\n', ['\r'] = '\r'};
static const uint8_t escaped_set[16] = {[0] = 1, ['\n'] = '\n', ['\\' % 16] = '\\', ['\r'] = '\r'};

/* Dropping bytes takes two passes over a list of blocks. In one pass each store's address would hang on the
 * long chain that makes a mask, and a CPU that may not speculate past stores holds the next load until then.
 */

enum { LISTED_BLOCKS = 256 };

/* Up to a block of one record. */
typedef struct {
    uint64_t keep;
    uint32_t at;
    uint32_t is_last; /* of its record: 0 or 1 */
} masked_block;

typedef struct {
    uint64_t escape, in_string;
} carries;

/* The bytes of B that are to go. */
typedef uint64_t dropper(block b, carries *carried);

/* Outside the strings of valid JSON, every byte up to a space is whitespace. */
ALWAYS_INLINE uint64_t json_whitespace(block b, carries *carried) {
    uint64_t quotes = block_match(b, '"') & ~mask_escaped(block_match(b, '\\'), &carried->escape);
    uint64_t strings = mask_parity(quotes) ^ carried->in_string;
    carried->in_string = 0 - (strings >> 63);
    return block_below(b, ' ' + 1) & ~strings;
}

ALWAYS_INLINE uint64_t line_ends(block b, carries *carried) {
    (void)carried;
    return block_match_set(b, line_end_set);
}

/* Advances *ENDS, unless it is NULL, past the records that it finishes. */
static size_t put_blocks(const uint8_t *bytes, const masked_block *blocks, size_t count, size_t **ends,
                         uint8_t *out, size_t length) {
    size_t *end = *ends;
    for (const masked_block *p = blocks; p < blocks + count; p++) {
        const masked_block now = *p;
        bool is_prefix = (now.keep & (now.keep + 1)) == 0;
        if (is_prefix) {
            block_store(out + length, block_load(bytes + now.at));
        } else {
            block_pack(bytes + now.at, now.keep, out + length);
        }
        length += mask_count(now.keep);
        out[length] = '\n';
        length += now.is_last;
        if (end != NULL) {
            *end = length;
            end += now.is_last;
        }
    }
    *ends = end;
    return length;
}

ALWAYS_INLINE size_t drop_from_each(const line_task *task, dropper *dropped, uint8_t *out, size_t length) {
    line_task t = *task;
    masked_block blocks[LISTED_BLOCKS];
    size_t count = 0;
    for (const span *record = t.spans; record < t.spans + t.count; record++) {
        carries carried = {0};
        const uint32_t end = record->end;
        for (uint32_t at = record->begin, is_last = 0; is_last == 0; at += BLOCK) {
            is_last = end - at <= BLOCK;
            uint64_t keep = ~dropped(block_load(t.bytes + at), &carried) & mask_prefix(end - at);
            blocks[count++] = (masked_block){keep, at, is_last};
            if (UNLIKELY(count == LISTED_BLOCKS)) {
                length = put_blocks(t.bytes, blocks, count, &t.ends, out, length);
                count = 0;
            }
        }
    }
    return put_blocks(t.bytes, blocks, count, &t.ends, out, length);
}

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

/* With a join of one byte and no CR nothing moves, so a block is copied once and then patched. */
ALWAYS_INLINE uint8_t *overwrite_line_ends(const uint8_t *p, size_t length, slice join, uint8_t *out) {
    const uint8_t byte = join.data[0];
    for (size_t at = 0; at < length; at += BLOCK) {
        block b = block_load(p + at);
        block_store(out + at, b);
        for (uint64_t m = block_match(b, '\n') & mask_prefix(length - at); m != 0; m &= m - 1) {
            out[at + mask_first(m)] = byte;
        }
    }
    return out + length;
}

static bool holds_cr(const line_task *task) {
    size_t begin = task->spans[0].begin;
    return memchr(task->bytes + begin, '\r', task->spans[task->count - 1].end - begin) != NULL;
}

size_t KERNEL(compact_records)(const line_task *task, uint8_t *out, size_t length) {
    return drop_from_each(task, json_whitespace, out, length);
}

size_t KERNEL(escape_records)(const line_task *task, uint8_t *out, size_t length) {
    return rewrite_each(task, escape, out, length);
}

size_t KERNEL(join_records)(const line_task *task, uint8_t *out, size_t length) {
    if (task->join.length == 0) {
        return drop_from_each(task, line_ends, out, length);
    }
    return task->join.length == 1 && !holds_cr(task) ? rewrite_each(task, overwrite_line_ends, out, length)
                                                     : rewrite_each(task, replace_line_ends, out, length);
}
