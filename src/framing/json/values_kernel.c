/* Each rule of the grammar is a test on masks that marks the bytes which break it. A value's fault is marked
 * no later than the byte after its last, so the values that end before the first mark are valid. */
#include "framing/json/values_kernel.h"

#include "framing/json/grammar.h"
#include "simd/block.h"

/* Sets for block_match_set: each member stands at its low four bits. */
static const uint8_t spaces[16] = {[0] = ' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
static const uint8_t digits[16] = "0123456789";

/* CARRY holds the continuation bytes that are due in the next block. */
ALWAYS_INLINE uint64_t check_utf8(const uint8_t *p, block b, uint64_t high, uint64_t *carry) {
    uint64_t leads = ~block_below(b, 0xC0);
    uint64_t of_three = ~block_below(b, 0xE0);
    uint64_t of_four = ~block_below(b, 0xF0);
    uint64_t due = *carry | leads << 1 | of_three << 2 | of_four << 3;
    *carry = leads >> 63 | of_three >> 62 | of_four >> 61;

    block next = block_load(p + 1);
    uint64_t low_next = block_below(next, 0xA0);
    uint64_t faults = (due ^ (high & ~leads)) | (leads & block_below(b, 0xC2)) |
                      (block_match(b, 0xE0) & low_next) | (block_match(b, 0xED) & ~low_next);
    if (of_four != 0) {
        low_next = block_below(next, 0x90);
        faults |=
            ~block_below(b, 0xF5) | (block_match(b, 0xF0) & low_next) | (block_match(b, 0xF4) & ~low_next);
    }
    return faults;
}

ALWAYS_INLINE uint64_t check_escapes(const uint8_t *p, uint64_t escaped) {
    while (escaped != 0 && json_escape_length(p + mask_first(escaped) - 1, SIZE_MAX) != 0) {
        escaped &= escaped - 1;
    }
    return escaped;
}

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
                                     scalar_carries *carry, uint64_t *pending) {
    uint64_t digit = block_match_set(b, digits) & scalars;
    uint64_t first_digits = starts;
    uint64_t faults = 0;
    if (((scalars ^ digit) | *pending) != 0) {
        faults = check_other_scalars(p, b, scalars, starts, digit, &first_digits, carry);
        *pending = scalars >> 63;
    }
    return faults | (mask_next(first_digits & block_match(b, '0'), &carry->first_zero) & digit);
}

/* The kind of each open level: bit 5 of its bracket, or OUTERMOST, which no bracket closes. */
enum { IN_OBJECT = 0x20, OUTERMOST = 1 };

/* What each byte of a block stands in; a bracket stands in what is before it. */
typedef struct {
    uint64_t in_object, outermost, faults;
} surroundings;

ALWAYS_INLINE surroundings follow_brackets(const uint8_t *p, uint64_t brackets, uint8_t *kinds,
                                           size_t *depth) {
    uint64_t kind = kinds[*depth];
    surroundings s = {0 - (kind >> 5), 0 - (kind & OUTERMOST), 0};
    uint64_t object_flips = 0;
    uint64_t outermost_flips = 0;
    for (; brackets != 0; brackets &= brackets - 1) {
        uint32_t at = mask_first(brackets);
        size_t opens = p[at] >> 1 & 1;
        kinds[*depth + 1] = p[at] & IN_OBJECT;
        if (UNLIKELY(kinds[*depth + opens] != (p[at] & IN_OBJECT))) {
            break;
        }
        *depth += 2 * opens - 1;
        uint64_t change = kind ^ kinds[*depth];
        kind ^= change;
        object_flips |= change >> 5 << at;
        outermost_flips |= (change & OUTERMOST) << at;
    }
    s.in_object ^= mask_parity(object_flips) << 1;
    s.outermost ^= mask_parity(outermost_flips) << 1;
    s.faults = brackets;
    return s;
}

typedef struct {
    uint64_t escaped, in_string, utf8, scalar, closed, ended, comma, colon, key, scalars_pending;
    scalar_carries scalars;
} carries;

kernel_outcome KERNEL(find_json_values)(const kernel_run *run, json_setting setting, size_t most_levels) {
    const uint64_t without_commas = setting == AMONG_ELEMENTS ? 0 : ~(uint64_t)0;
    const uint8_t *bytes = run->bytes;
    const size_t to = run->to;
    uint8_t kinds[MOST_NESTING + 2];
    kinds[0] = OUTERMOST;
    size_t depth = 0;
    carries carry = {0};
    span_writer out = span_writer_of(run);
    uint64_t faults = 0;
    for (size_t at = run->from; at < to && faults == 0 && !span_writer_is_full(&out); at += BLOCK) {
        const uint8_t *p = bytes + at;
        block b = block_load(p);

        uint64_t quotes = block_match(b, '"');
        uint64_t backslashes = block_match(b, '\\');
        if ((backslashes | carry.escaped) != 0) {
            uint64_t escaped = mask_escaped(backslashes, &carry.escaped);
            quotes &= ~escaped;
            faults = check_escapes(p, escaped);
        }
        uint64_t high = ~block_below(b, 0x80);
        if ((high | carry.utf8) != 0) {
            faults |= check_utf8(p, b, high, &carry.utf8);
        }
        /* A string's opening quote is in it, and its closing one is not. */
        uint64_t in_string = mask_parity(quotes) ^ carry.in_string;
        carry.in_string = 0 - (in_string >> 63);
        faults |= block_below(b, ' ') & in_string;

        uint64_t outside = ~(in_string | quotes);
        uint64_t space = block_match_set(b, spaces) & outside;
        uint64_t openers = block_match(block_or(b, 0x20), '{') & outside;
        uint64_t closers = block_match(block_or(b, 0x20), '}') & outside;
        uint64_t commas = block_match(b, ',') & outside;
        uint64_t colons = block_match(b, ':') & outside;
        uint64_t scalars = outside & ~(space | openers | closers | commas | colons);
        uint64_t after_scalar = mask_next(scalars, &carry.scalar);
        uint64_t scalar_starts = scalars & ~after_scalar;
        faults |= check_scalars(p, b, scalars, scalar_starts, &carry.scalars, &carry.scalars_pending);

        if (UNLIKELY(depth + mask_count(openers) > most_levels)) {
            faults = 1;
            break;
        }
        surroundings around = follow_brackets(p, openers | closers, kinds, &depth);
        uint64_t starts = openers | (quotes & in_string) | scalar_starts;
        uint64_t ended =
            mask_next(closers | (quotes & ~in_string), &carry.closed) | (after_scalar & ~scalars);
        uint64_t after_value = mask_past(ended, space, &carry.ended);
        uint64_t after_comma = mask_next_past(commas, space, &carry.comma);
        uint64_t after_colon = mask_next_past(colons, space, &carry.colon);
        uint64_t keys = starts & around.in_object & ~after_colon;
        uint64_t after_key = mask_past(keys, ~outside | space, &carry.key);
        uint64_t no_commas = around.outermost & without_commas;
        faults |= around.faults | (starts & after_value & ~no_commas) |
                  (commas & (~after_value | no_commas)) | (closers & (after_comma | after_colon)) |
                  (after_key ^ colons);
        if (setting == AMONG_VALUES_BUT_ARRAYS) {
            faults |= block_match(b, '[') & openers & around.outermost;
        }

        uint64_t ends = ended & around.outermost;
        if (UNLIKELY(faults != 0 || to - at < BLOCK)) {
            faults &= mask_prefix(to - at);
            ends &= mask_prefix(to - at) & mask_before_first(faults);
        }
        span_writer_put(&out, at, starts & around.outermost, ends);
    }
    return (kernel_outcome){(size_t)(out.ended - run->spans), faults != 0};
}
