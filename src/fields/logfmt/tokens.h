/* The tokens of logfmt, for kernels. White space and control codes divide them.
 *
 *   pair      KEY=VALUE, KEY="VALUE" or KEY=. Unless it is quoted, a key has none of " ? ( and no first [
 *   bare key  a name, in a line that starts with a pair
 *   word      anything else, such as the time before a line's pairs, or a stack trace under them */
#ifndef RECUT_FIELDS_LOGFMT_TOKENS_H
#define RECUT_FIELDS_LOGFMT_TOKENS_H

#include "base/ascii.h"
#include "fields/logfmt/pairs_kernel.h"
#include "simd/block.h"

ALWAYS_INLINE uint64_t spaces_of(block b) {
    return block_below(b, ' ' + 1);
}

ALWAYS_INLINE uint64_t key_ends_of(block b) {
    static const uint8_t enders[16] = {
        ['=' & 15] = '=', ['"' & 15] = '"', ['?' & 15] = '?', ['(' & 15] = '('};
    return spaces_of(b) | block_match_set(b, enders);
}

ALWAYS_INLINE uint64_t quotes_and_escapes_of(block b) {
    return block_match_either(b, '"', '\\');
}

/* The first byte from AT on that is in a mask, or else the end. */
ALWAYS_INLINE size_t seek(slice text, size_t at, uint64_t (*mask_of)(block b)) {
    for (; at < text.length; at += BLOCK) {
        const uint64_t found = mask_of(block_load(text.data + at));
        if (found != 0) {
            return min_size(at + mask_first(found), text.length);
        }
    }
    return text.length;
}

ALWAYS_INLINE bool is_at(slice text, size_t at, uint8_t byte) {
    return at < text.length && text.data[at] == byte;
}

/* After a quote, such text shows that it was meant to be inside. Punctuation may follow a value. */
ALWAYS_INLINE bool is_part_of_word(uint8_t byte) {
    return is_letter(byte) || is_digit(byte) || byte >= 0x80;
}

ALWAYS_INLINE void take_quoted_value(slice text, size_t quote, logfmt_token *t) {
    size_t end = seek(text, quote + 1, quotes_and_escapes_of);
    for (; is_at(text, end, '\\'); end = seek(text, end + 2, quotes_and_escapes_of)) {
        t->has_escapes = true;
    }
    t->is_quoted = true;
    t->value = (slice){text.data + quote + 1, end - quote - 1};
    t->end = min_size(end + 1, text.length);
    if (UNLIKELY(end == text.length)) {
        t->kind = TOKEN_UNCLOSED;
    } else if (UNLIKELY(t->end < text.length && is_part_of_word(text.data[t->end]))) {
        t->kind = TOKEN_CLOSED_EARLY;
    }
}

static inline bool is_name(slice word) {
    bool is_so = word.data[0] != '.' && word.data[0] != '-' && !is_digit(word.data[0]);
    for (size_t i = 0; is_so && i < word.length; i++) {
        is_so = is_part_of_word(word.data[i]) || is_one_of(word.data[i], "_.-");
    }
    return is_so;
}

/* *LINE is what the line so far has started with. */
ALWAYS_INLINE logfmt_token token_after(slice text, size_t at, logfmt_line *line) {
    at += is_at(text, at, ' ');
    for (; UNLIKELY(at < text.length && text.data[at] <= ' '); at++) {
        *line = is_line_end(text.data[at]) ? LINE_IS_NEW : *line;
    }
    logfmt_token t = {.kind = TOKEN_NONE, .begin = at, .end = at};
    if (at == text.length) {
        return t;
    }
    size_t equals = seek(text, at, key_ends_of);
    t.key = (slice){text.data + at, equals - at};
    if (UNLIKELY(text.data[at] == '"')) {
        const size_t closing = seek(text, at + 1, quotes_and_escapes_of);
        t.key = (slice){text.data + at + 1, is_at(text, closing, '"') ? closing - at - 1 : 0};
        equals = closing + 1;
    }
    if (UNLIKELY(t.key.length == 0 || text.data[at] == '[' || !is_at(text, equals, '='))) {
        t.end = seek(text, at, spaces_of);
        t.key = (slice){text.data + at, t.end - at};
        t.kind = *line == LINE_OF_PAIRS && is_name(t.key) ? TOKEN_BARE_KEY : TOKEN_WORD;
        *line = *line == LINE_IS_NEW ? LINE_OF_WORDS : *line;
        return t;
    }
    t.kind = TOKEN_PAIR;
    *line = *line == LINE_IS_NEW ? LINE_OF_PAIRS : *line;
    if (is_at(text, equals + 1, '"')) {
        take_quoted_value(text, equals + 1, &t);
        return t;
    }
    /* From the key on, so that this search need not wait for the last. */
    t.end = seek(text, UNLIKELY(text.data[at] == '"') ? equals : at, spaces_of);
    t.value = (slice){text.data + equals + 1, t.end - equals - 1};
    return t;
}

#endif
