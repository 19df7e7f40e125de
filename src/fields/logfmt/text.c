/* Values are quoted as JSON does by go-logfmt, and as Go does by logrus and slog. The escapes of both are
 * read, and any other backslash is text. So is the escape of a byte that makes no character, which keeps the
 * values of a UTF-8 record UTF-8. */
#include "fields/logfmt/text.h"

#include "base/utf8.h"
#include "fields/logfmt/pairs_kernel.h"

enum { NO_CODE = -1, REPLACEMENT = 0xFFFD };

/* The number in an escape that starts REST with this LETTER, or NO_CODE. */
static int64_t code_of(slice rest, uint8_t letter, size_t digits) {
    if (rest.length < 2 + digits || rest.data[0] != '\\' || rest.data[1] != letter) {
        return NO_CODE;
    }
    int64_t code = 0;
    for (size_t i = 2; i < 2 + digits; i++) {
        const uint8_t digit = ascii_lower(rest.data[i]);
        if (!is_digit(digit) && (digit < 'a' || digit > 'f')) {
            return NO_CODE;
        }
        code = 16 * code + (is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return code;
}

static uint8_t *put_character(int64_t point, uint8_t *out) {
    const bool is_character = point <= 0x10FFFF && point >> 11 != 0xD800 >> 11;
    return out + utf8_put(is_character ? (uint32_t)point : REPLACEMENT, out);
}

/* Returns how much of REST was taken, which is 0 unless it starts with the escaped bytes of whole characters.
 */
static size_t take_escaped_bytes(slice rest, uint8_t **out) {
    const size_t step = strlen("\\x00");
    uint8_t bytes[4] = {0};
    size_t count = 0;
    for (int64_t code;
         count < sizeof bytes && (code = code_of(slice_from(rest, count * step), 'x', 2)) != NO_CODE;) {
        bytes[count++] = (uint8_t)code;
    }
    const size_t length = utf8_valid_length(bytes, count);
    memcpy(*out, bytes, length);
    *out += length;
    return length * step;
}

/* REST starts with a backslash. Returns how much of it was taken. */
static size_t take_escape(slice rest, uint8_t **out) {
    static const uint8_t meanings[UINT8_MAX + 1] = {
        ['"'] = '"',  ['\''] = '\'', ['\\'] = '\\', ['/'] = '/',  ['a'] = '\a', ['b'] = '\b',
        ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r',  ['t'] = '\t', ['v'] = '\v'};
    if (rest.length > 1 && meanings[rest.data[1]] != 0) {
        *(*out)++ = meanings[rest.data[1]];
        return strlen("\\n");
    }
    int64_t code = code_of(rest, 'u', 4);
    if (code != NO_CODE) {
        const size_t length = strlen("\\u0000");
        const int64_t low = code >> 10 == 0xD800 >> 10 ? code_of(slice_from(rest, length), 'u', 4) : NO_CODE;
        const bool is_pair = low != NO_CODE && low >> 10 == 0xDC00 >> 10;
        *out = put_character(is_pair ? 0x10000 + ((code & 1023) << 10 | (low & 1023)) : code, *out);
        return is_pair ? 2 * length : length;
    }
    if ((code = code_of(rest, 'U', 8)) != NO_CODE) {
        *out = put_character(code, *out);
        return strlen("\\U00000000");
    }
    const size_t taken = take_escaped_bytes(rest, out);
    if (taken > 0) {
        return taken;
    }
    *(*out)++ = '\\';
    return 1;
}

static uint8_t *put_unescaped(slice rest, uint8_t *out) {
    while (rest.length > 0) {
        const uint8_t *escape = memchr(rest.data, '\\', rest.length);
        const size_t plain = escape != NULL ? (size_t)(escape - rest.data) : rest.length;
        memcpy(out, rest.data, plain);
        out += plain;
        rest = slice_from(rest, plain);
        rest = slice_from(rest, escape != NULL ? take_escape(rest, &out) : 0);
    }
    return out;
}

/* Words keep the white space between them. Where pairs stood there, they have one space. */
size_t logfmt_decode(isa kernel, slice encoded, uint8_t *out) {
    logfmt_line line = LINE_IS_NEW;
    logfmt_token t = next_logfmt_token[kernel](encoded, 0, &line);
    if (t.kind >= TOKEN_PAIR && t.end == encoded.length) {
        return (size_t)(put_unescaped(t.value, out) - out);
    }
    size_t length = 0;
    for (logfmt_token before = {.kind = TOKEN_NONE}; t.kind != TOKEN_NONE;
         before = t, t = next_logfmt_token[kernel](encoded, t.end, &line)) {
        if (t.kind == TOKEN_WORD) {
            const size_t from = before.kind == TOKEN_WORD ? before.end : t.begin;
            out[length] = ' ';
            length += length > 0 && before.kind != TOKEN_WORD;
            memcpy(out + length, encoded.data + from, t.end - from);
            length += t.end - from;
        }
    }
    return length;
}
