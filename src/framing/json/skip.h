/* For kernels: passes over parts of valid JSON, in which whatever opens also closes. */
#ifndef RECUT_FRAMING_JSON_SKIP_H
#define RECUT_FRAMING_JSON_SKIP_H

#include "simd/block.h"

ALWAYS_INLINE const uint8_t *skip_space(const uint8_t *at) {
    while (*at <= ' ') {
        uint64_t visible = ~block_below(block_load(at), ' ' + 1);
        at += visible != 0 ? mask_first(visible) : BLOCK;
    }
    return at;
}

/* From the end of a member's name to its value. One space is the usual, and needs no block. */
ALWAYS_INLINE const uint8_t *skip_colon(const uint8_t *at) {
    at = skip_space(at);
    return at[1] == ' ' && at[2] > ' ' ? at + 2 : skip_space(at + 1);
}

/* AT is the opening quote. Returns the place after the closing one. */
ALWAYS_INLINE const uint8_t *skip_string(const uint8_t *at, bool *escaped) {
    uint64_t carry = 0;
    for (at++;; at += BLOCK) {
        block b = block_load(at);
        uint64_t quotes = block_match(b, '"');
        uint64_t backslashes = block_match(b, '\\');
        if (UNLIKELY(((backslashes & mask_before_first(quotes)) | carry) != 0)) {
            *escaped = true;
            quotes &= ~mask_escaped(backslashes, &carry);
        }
        if (quotes != 0) {
            return at + mask_first(quotes) + 1;
        }
    }
}

typedef struct {
    uint64_t escaped, in_string;
} string_carries;

typedef struct {
    uint64_t opens, closes;
} bracket_masks;

/* Those outside strings. Setting the bit 0x20 turns square brackets into curly ones. */
ALWAYS_INLINE bracket_masks find_brackets(block b, string_carries *carry) {
    uint64_t quotes = block_match(b, '"') & ~mask_escaped(block_match(b, '\\'), &carry->escaped);
    uint64_t strings = mask_parity(quotes) ^ carry->in_string;
    carry->in_string = 0 - (strings >> 63);
    return (bracket_masks){block_match(block_or(b, 0x20), '{') & ~strings,
                           block_match(block_or(b, 0x20), '}') & ~strings};
}

/* AT is the opening bracket. */
static const uint8_t *skip_container(const uint8_t *at) {
    string_carries carry = {0};
    for (size_t depth = 0;; at += BLOCK) {
        bracket_masks brackets = find_brackets(block_load(at), &carry);
        uint64_t opens = brackets.opens;
        uint64_t closes = brackets.closes;
        for (; closes != 0; closes &= closes - 1) {
            depth += mask_count(opens & mask_before_first(closes));
            opens &= ~mask_before_first(closes);
            if (--depth == 0) {
                return at + mask_first(closes) + 1;
            }
        }
        depth += mask_count(opens);
    }
}

/* AT starts a number or a word, inside an object or array. */
ALWAYS_INLINE const uint8_t *skip_literal(const uint8_t *at) {
    for (uint64_t stops = 0; stops == 0; at += stops != 0 ? mask_first(stops) : BLOCK) {
        block b = block_load(at);
        stops = block_below(b, ' ' + 1) | block_match(b, ',') | block_match(block_or(b, 0x20), '}');
    }
    return at;
}

#endif
