/* The kernel's first pass. It checks the insides of strings, and packs all else but white space into a buffer
 * of tokens, so that the grammar has few bytes to look at and no space to skip:
 *
 *   bytes   { "id": 12 , "tags": ["a b"] }
 *   tokens  {":12 ,":["]}
 *
 * A string leaves its opening quote. A number or word keeps one space after it, so that two stay apart. */
#ifndef RECUT_FRAMING_JSON_TOKEN_MASKS_H
#define RECUT_FRAMING_JSON_TOKEN_MASKS_H

#include "framing/json/grammar.h"
#include "simd/utf8_mask.h"

/* Sets for block_match_set: each member stands at its low four bits. */
static const uint8_t json_spaces[16] = {[0] = ' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
static const uint8_t json_punctuation[16] = {
    [':' % 16] = ':', ['{' % 16] = '{', [',' % 16] = ',', ['}' % 16] = '}'};

/* Masks settle all but the rare escapes, and those whose digits reach into the next block. */
ALWAYS_INLINE uint64_t check_escapes(const uint8_t *p, block b, uint64_t escaped) {
    static const uint8_t letters[16] = {
        [0] = 1, ['"' % 16] = '"', ['/' % 16] = '/', ['\\' % 16] = '\\', ['n' % 16] = 'n', ['t' % 16] = 't'};
    static const uint8_t digits[16] = "0123456789";
    static const uint8_t hex_letters[16] = "\0abcdef";
    uint64_t hex = block_match_set(b, digits) | block_match_set(block_or(b, 0x20), hex_letters);
    uint64_t two_hex = hex & hex >> 1;
    escaped &= ~(block_match_set(b, letters) | block_match(b, 'r') |
                 (block_match(b, 'u') & two_hex >> 1 & two_hex >> 3));
    while (escaped != 0 && json_escape_length(p + mask_first(escaped) - 1, SIZE_MAX) != 0) {
        escaped &= escaped - 1;
    }
    return escaped;
}

/* The most tokens that are left over from one filling to the next. */
enum { TOKENS_KEPT = 2 * BLOCK };

typedef struct {
    uint64_t escaped, beyond_ascii, in_string, scalar;
} token_carries;

/* A block of bytes that gave tokens. */
typedef struct {
    uint64_t kept;
    uint32_t at, first_token;
} token_source;

typedef struct {
    uint8_t tokens[STEP_BYTES + 3 * TOKENS_KEPT];
    uint8_t owners[STEP_BYTES + 3 * TOKENS_KEPT]; /* of each token, its place in SOURCES */
    token_source sources[UINT8_MAX + 1];          /* a ring, with room for what is kept and one filling */
    size_t count;
    uint32_t dropped; /* tokens before the first */
    uint8_t next_source;

    const uint8_t *bytes;
    size_t at, to; /* a fault brings TO forward */
    bool faulty;
    token_carries carry;
} token_buffer;

ALWAYS_INLINE void token_buffer_open(token_buffer *s, const uint8_t *bytes, size_t from, size_t to) {
    s->count = s->dropped = s->next_source = 0;
    s->bytes = bytes;
    s->at = from;
    s->to = to;
    s->faulty = false;
    s->carry = (token_carries){0};
}

/* Where the token at INDEX is in the bytes. */
ALWAYS_INLINE uint32_t token_buffer_place(const token_buffer *s, size_t index) {
    const token_source *source = &s->sources[s->owners[index]];
    return source->at + mask_first(mask_deposit(
                            (uint64_t)1 << (s->dropped + index - source->first_token) % BLOCK, source->kept));
}

ALWAYS_INLINE void token_buffer_drop(token_buffer *s, size_t count) {
    memmove(s->tokens, s->tokens + count, TOKENS_KEPT);
    memmove(s->owners, s->owners + count, TOKENS_KEPT);
    s->count -= count;
    s->dropped += (uint32_t)count;
}

/* Pads the tokens with spaces, the first of which stands at TO. */
ALWAYS_INLINE void token_buffer_finish(token_buffer *s) {
    memset(s->tokens + s->count, ' ', TOKENS_KEPT);
    s->owners[s->count] = s->next_source;
    s->sources[s->next_source] = (token_source){1, (uint32_t)s->to, s->dropped + (uint32_t)s->count};
}

/* Brings the end forward to the first of FAULTS, which are those of the block at P. */
ALWAYS_INLINE void token_buffer_stop_at(token_buffer *s, const uint8_t *p, uint64_t faults) {
    if (UNLIKELY(faults != 0) && (size_t)(p - s->bytes) + mask_first(faults) < s->to) {
        s->to = (size_t)(p - s->bytes) + mask_first(faults);
        s->faulty = true;
    }
}

/* Checks escapes and UTF-8, and finds the quotes that no escape protects. The blocks that need a check are
 * listed first, in a mask with a bit for each, since a branch in every block would often be mispredicted. */
ALWAYS_INLINE void find_quotes(token_buffer *s, size_t blocks, uint64_t *quotes) {
    const uint8_t *bytes = s->bytes + s->at;
    uint64_t escaping = 0;
    uint64_t beyond_ascii = 0;
    uint64_t ends_beyond_ascii = 0;
    for (size_t i = blocks; i-- > 0;) {
        block b = block_load(bytes + i * BLOCK);
        quotes[i] = block_match(b, '"');
        escaping = 2 * escaping + (block_match(b, '\\') != 0);
        beyond_ascii = 2 * beyond_ascii + (block_high(b) != 0);
        ends_beyond_ascii = 2 * ends_beyond_ascii + (block_high(b) >> 63);
    }
    uint64_t carry = s->carry.escaped;
    for (escaping |= carry; escaping != 0;) {
        size_t i = mask_first(escaping);
        const uint8_t *p = bytes + i * BLOCK;
        block b = block_load(p);
        uint64_t escaped = mask_escaped(block_match(b, '\\'), &carry);
        quotes[i] &= ~escaped;
        token_buffer_stop_at(s, p, check_escapes(p, b, escaped));
        escaping &= escaping - 1;
        if (UNLIKELY(carry != 0)) {
            escaping |= (uint64_t)2 << i & mask_prefix(blocks);
        }
    }
    s->carry.escaped = carry;
    beyond_ascii |= (ends_beyond_ascii << 1 | s->carry.beyond_ascii) & mask_prefix(blocks);
    s->carry.beyond_ascii = ends_beyond_ascii >> (blocks - 1) % BLOCK;
    if (UNLIKELY(s->at < UTF8_LOOKBEHIND) && (beyond_ascii & 1) != 0) {
        token_buffer_stop_at(s, bytes, utf8_faults_at_start(bytes));
        beyond_ascii--;
    }
    for (; beyond_ascii != 0; beyond_ascii &= beyond_ascii - 1) {
        const uint8_t *p = bytes + mask_first(beyond_ascii) * (size_t)BLOCK;
        token_buffer_stop_at(s, p, utf8_faults(p));
    }
}

/* Finds the tokens of up to MOST blocks, and returns how many it looked at. */
ALWAYS_INLINE size_t find_tokens(token_buffer *s, size_t most, uint64_t *kept) {
    size_t blocks = min_size(most, (s->to - s->at + BLOCK - 1) / BLOCK);
    find_quotes(s, blocks, kept);
    token_carries carry = s->carry;
    const uint8_t *end = s->bytes + s->to;
    const uint8_t *p = s->bytes + s->at;
    for (size_t i = 0; i < blocks; i++, p += BLOCK) {
        block b = block_load(p);
        uint64_t quotes = kept[i];
        /* A string's opening quote is in it, and its closing one is not. */
        uint64_t in_string = mask_parity(quotes) ^ carry.in_string;
        uint64_t faults = block_below(b, ' ') & in_string;
        uint64_t outside = ~(in_string | quotes);
        uint64_t space = block_match_set(b, json_spaces);
        uint64_t scalars = outside & ~space & ~block_match_set(block_or(b, 0x20), json_punctuation);
        kept[i] = (outside & (~space | mask_next(scalars, &carry.scalar))) | (quotes & in_string);
        if (UNLIKELY(faults != 0 || end - p < BLOCK)) {
            token_buffer_stop_at(s, p, faults);
            uint64_t sound = mask_prefix((size_t)(s->bytes + s->to - p));
            kept[i] &= sound;
            in_string = mask_parity(quotes & sound) ^ carry.in_string;
            blocks = i + 1;
        }
        carry.in_string = 0 - (in_string >> 63);
    }
    s->carry = carry;
    return blocks;
}

/* Adds the tokens of up to MOST blocks, at most STEP_BYTES. */
static __attribute__((noinline)) void token_buffer_fill(token_buffer *s, size_t most) {
    uint64_t kept[STEP_BYTES / BLOCK];
    size_t blocks = find_tokens(s, most, kept);
    size_t count = s->count;
    uint8_t source = s->next_source;
    const uint32_t dropped = s->dropped;
    const uint8_t *bytes = s->bytes;
    size_t at = s->at;
    for (size_t i = 0; i < blocks; i++, at += BLOCK) {
        uint64_t keep = kept[i];
        if (keep != 0) {
            s->sources[source] = (token_source){keep, (uint32_t)at, dropped + (uint32_t)count};
            block_store(s->owners + count, block_of(source++));
            block_pack(bytes + at, keep, s->tokens + count);
            count += mask_count(keep);
        }
    }
    s->at = at;
    s->count = count;
    s->next_source = source;
}

#endif
