/* The kernel's check of numbers and words, in a block of tokens. */
#ifndef RECUT_FRAMING_JSON_SCALAR_MASKS_H
#define RECUT_FRAMING_JSON_SCALAR_MASKS_H

#include "framing/json/grammar.h"
#include "simd/block.h"

static const uint8_t json_digits[16] = "0123456789";

ALWAYS_INLINE uint64_t check_words(const uint8_t *p, uint64_t starts) {
    for (; starts != 0; starts &= starts - 1) {
        const uint8_t *word = p + mask_first(starts);
        size_t is_false = word[0] == 'f';
        bool valid = (memcmp(word, "true", 4) == 0) | (memcmp(word, "null", 4) == 0) |
                     (is_false & (memcmp(word + 1, "alse", 4) == 0));
        if (UNLIKELY(!valid || !json_ends_scalar(word[4 + is_false]))) {
            break;
        }
    }
    return starts;
}

typedef struct {
    uint64_t word, sign_or_dot, e, first_minus, first_zero, fraction, exponent;
    uint64_t pending; /* a scalar that is more than digits may go on */
} scalar_carries;

/* For scalars that are more than digits. *FIRST_DIGITS gets the bytes after a leading minus. */
ALWAYS_INLINE uint64_t check_other_scalars(const uint8_t *p, block b, uint64_t scalars, uint64_t starts,
                                           uint64_t digit, uint64_t *first_digits, scalar_carries *carry) {
    uint64_t minus = block_match(b, '-');
    uint64_t word_starts = starts & ~digit & ~minus;
    uint64_t sum = (word_starts | carry->word) + scalars;
    carry->word = sum < scalars;
    uint64_t numbers = scalars & sum;

    uint64_t dot = block_match(b, '.') & numbers;
    uint64_t e = block_match(block_or(b, 0x20), 'e') & numbers;
    uint64_t sign = (minus | block_match(b, '+')) & numbers;
    uint64_t after_e = mask_next(e, &carry->e);
    *first_digits |= mask_next(starts & minus, &carry->first_minus);
    return check_words(p, word_starts) | (numbers & ~(digit | dot | e | sign)) |
           (mask_next(sign | dot, &carry->sign_or_dot) & ~digit) | (after_e & ~(digit | sign)) |
           (sign & ~starts & ~after_e) | (mask_next_past(dot, digit, &carry->fraction) & dot) |
           (mask_next_past(e, digit | sign, &carry->exponent) & (dot | e));
}

ALWAYS_INLINE uint64_t check_scalars(const uint8_t *p, block b, uint64_t scalars, uint64_t starts,
                                     scalar_carries *carry) {
    uint64_t digit = block_match_set(b, json_digits) & scalars;
    uint64_t first_digits = starts;
    uint64_t faults = 0;
    if (((scalars ^ digit) | carry->pending) != 0) {
        faults = check_other_scalars(p, b, scalars, starts, digit, &first_digits, carry);
        carry->pending = scalars >> 63;
    }
    return faults | (mask_next(first_digits & block_match(b, '0'), &carry->first_zero) & digit);
}

#endif
