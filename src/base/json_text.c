#include "base/json_text.h"

#include "base/platform/byte_order.h"

/* Room is made piece by piece, so that a long text does not claim six times its length. */
enum { PIECE = 4096 };

/* How many bytes of WORD come before the first that needs an escape. Subtracting N from every byte sets a
 * high bit that was clear in the first byte below N, and in none before it. */
static size_t plain_prefix(uint64_t word) {
    const uint64_t ones = 0x0101010101010101;
    word = little_endian64(word);
    uint64_t borrows = (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
    uint64_t marks = borrows & ~word & ones * 0x80;
    return marks == 0 ? sizeof word : (size_t)__builtin_ctzll(marks) / 8;
}

uint8_t *json_put_byte(uint8_t *out, uint8_t byte) {
    static const uint8_t letters[256] = {
        ['"'] = '"', ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
    static const uint8_t digits[] = "0123456789abcdef";
    if (letters[byte] != 0) {
        *out++ = '\\';
        *out++ = letters[byte];
    } else if (byte < ' ') {
        const uint8_t escape[JSON_LONGEST_ESCAPE] = {
            '\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]};
        memcpy(out, escape, sizeof escape);
        out += sizeof escape;
    } else {
        *out++ = byte;
    }
    return out;
}

static uint8_t *put_text(uint8_t *out, const uint8_t *text, size_t length) {
    const uint8_t *end = text + length;
    for (uint64_t word; (size_t)(end - text) >= sizeof word;) {
        memcpy(&word, text, sizeof word);
        memcpy(out, &word, sizeof word);
        size_t plain = plain_prefix(word);
        if (plain == sizeof word) {
            out += sizeof word;
            text += sizeof word;
        } else {
            out = json_put_byte(out + plain, text[plain]);
            text += plain + 1;
        }
    }
    while (text < end) {
        out = json_put_byte(out, *text++);
    }
    return out;
}

recut_status json_append_string(buffer *out, slice valid_utf8, recut_error *err) {
    TRY(buffer_append(out, "\"", 1, err));
    for (size_t at = 0; at < valid_utf8.length; at += PIECE) {
        size_t length = min_size(PIECE, valid_utf8.length - at);
        TRY(buffer_reserve(out, length * JSON_LONGEST_ESCAPE, err));
        out->length = (size_t)(put_text(out->data + out->length, valid_utf8.data + at, length) - out->data);
    }
    return buffer_append(out, "\"", 1, err);
}
