/* A tag is plain if a > comes before the next <, its quotes are pairs of one kind, each after an = and
 * before that >, and it has no ! or ? outside them. xml_read_markup then reads it to the same end. */
#include "framing/xml/tags_kernel.h"

#include "simd/block.h"

/* Where NAME may start, judged by its first and last bytes and the one after. */
ALWAYS_INLINE uint64_t find_namesakes(const uint8_t *p, block b, slice name) {
    if (UNLIKELY(name.length > BLOCK)) {
        return block_match(b, name.data[0]);
    }
    return block_match(b, name.data[0]) &
           block_match(block_load(p + name.length - 1), name.data[name.length - 1]) &
           block_below(block_load(p + name.length), '>' + 1);
}

typedef struct {
    uint64_t in_tag, after_open, after_equals, in_value;
} tag_carries;

/*   bytes    x<a b="c">y
 *   in_tag   ..11111111.
 *   in_value ......11... */
ALWAYS_INLINE uint64_t find_doubts(const uint8_t *p, block b, uint64_t opens, const xml_setup *names,
                                   uint8_t quote, tag_carries *carry) {
    uint64_t closes = block_match(b, '>');
    uint64_t others = ~(opens | closes);
    uint64_t after_open = mask_next(opens, &carry->after_open);
    uint64_t sum = (after_open | carry->in_tag) + others;
    carry->in_tag = sum < others;
    uint64_t in_tag = sum ^ others;

    uint64_t quotes = block_match(b, quote) & in_tag;
    uint64_t in_value = mask_parity(quotes) ^ carry->in_value;
    carry->in_value = 0 - (in_value >> 63);
    uint64_t after_equals = mask_next(block_match(b, '='), &carry->after_equals);
    static const uint8_t odd_marks[16] = {
        [0] = 1, ['!' % 16] = '!', ['?' % 16] = '?', ['"' % 16] = '"', ['\'' % 16] = '\''};
    uint64_t odd = (block_match_set(b, odd_marks) & ~quotes) | find_namesakes(p, b, names->each[0]);
    for (size_t i = 1; UNLIKELY(i < names->count); i++) {
        odd |= find_namesakes(p, b, names->each[i]);
    }
    return (in_tag & (opens | (odd & ~in_value))) | (in_value & (closes | (quotes & ~after_equals)));
}

/* *DOUBT is the byte that it stopped at, if it did. */
ALWAYS_INLINE size_t pass_tags_quoted_by(uint8_t quote, slice bytes, size_t at, const xml_setup *names,
                                         uint8_t *doubt) {
    tag_carries carry = {0};
    for (; at < bytes.length; at += BLOCK) {
        const uint8_t *p = bytes.data + at;
        block b = block_load(p);
        uint64_t opens = block_match(b, '<');
        uint64_t doubts = find_doubts(p, b, opens, names, quote, &carry);
        if (doubts != 0 && at + mask_first(doubts) < bytes.length) {
            *doubt = p[mask_first(doubts)];
            return at + mask_first(doubts);
        }
    }
    return bytes.length;
}

/* The last < in [FROM, TO), or TO. */
ALWAYS_INLINE size_t last_bracket(const uint8_t *bytes, size_t from, size_t to) {
    for (size_t at = to; at > from;) {
        if (bytes[--at] == '<') {
            return at;
        }
    }
    return to;
}

/* Every doubt lies in a tag. So may the end of the bytes. */
size_t KERNEL(pass_plain_tags)(slice bytes, size_t at, const xml_setup *names) {
    uint8_t doubt = 0;
    size_t stop = pass_tags_quoted_by('"', bytes, at, names, &doubt);
    if (doubt == '\'') {
        at = last_bracket(bytes.data, at, stop);
        stop = pass_tags_quoted_by('\'', bytes, at, names, &doubt);
    }
    return last_bracket(bytes.data, min_size(at, stop), stop);
}
