#include "base/utf8.h"

#include <string.h>

size_t utf8_character_length(const uint8_t *bytes, size_t available) {
    uint8_t lead = bytes[0];
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length && i < available; i++) {
        if (bytes[i] < least || bytes[i] > most) {
            return 0;
        }
        least = 0x80;
        most = 0xBF;
    }
    return length;
}

size_t utf8_valid_length(const void *bytes, size_t length) {
    const uint8_t *text = bytes;
    size_t at = 0;
    while (at < length) {
        uint64_t words[4] = {0x80};
        if (length - at >= sizeof words) {
            memcpy(words, text + at, sizeof words);
        }
        size_t end = at + sizeof words;
        at = ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) == 0 ? end : at;
        while (at < end && at < length) {
            size_t step = utf8_character_length(text + at, length - at);
            if (step == 0 || step > length - at) {
                return at;
            }
            at += step;
        }
    }
    return length;
}

static bool is_ascii_word(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return (word & 0x8080808080808080) == 0;
}

bool utf8_is_valid(const void *bytes, size_t length) {
    enum { WORD = sizeof(uint64_t) };
    const uint8_t *text = bytes;
    for (size_t at = 0; at < length;) {
        while (length - at > WORD && is_ascii_word(text + at)) {
            at += WORD;
        }
        if (length >= WORD && length - at <= WORD && is_ascii_word(text + length - WORD)) {
            return true;
        }
        size_t step = utf8_character_length(text + at, length - at);
        if (step == 0 || step > length - at) {
            return false;
        }
        at += step;
    }
    return true;
}

bool utf8_is_ascii(const void *bytes, size_t length) {
    const uint8_t *text = bytes;
    uint8_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits |= text[i];
    }
    return bits < 0x80;
}

size_t utf8_put(uint32_t point, uint8_t *out) {
    size_t length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, point >>= 6) {
        out[i] = (uint8_t)(0x80 | (point & 63));
    }
    out[0] = (uint8_t)(length == 1 ? point : (0xF00U >> length) | point);
    return length;
}
