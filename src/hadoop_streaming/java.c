#include "hadoop_streaming/java.h"

#include "base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Java replaces the longest valid beginning of a character at once, and an encoded surrogate too. */
static size_t invalid_length(const uint8_t *bytes, size_t available) {
    size_t length = 1;
    while (length < available && length < 3 &&
           (bytes[0] == 0xED ? utf8_is_continuation(bytes[length])
                             : utf8_character_length(bytes, length + 1) > length + 1)) {
        length++;
    }
    return length;
}

recut_status java_repair(slice text, buffer *room, slice *repaired, recut_error *err) {
    *repaired = text;
    if (utf8_is_valid(text.data, text.length)) {
        return RECUT_OK;
    }
    room->length = 0;
    for (size_t at = 0; at < text.length;) {
        size_t available = text.length - at;
        size_t length = utf8_character_length(text.data + at, available);
        bool valid = length > 0 && length <= available;
        TRY(valid ? buffer_append(room, text.data + at, length, err)
                  : buffer_append(room, "\xEF\xBF\xBD", 3, err));
        at += valid ? length : invalid_length(text.data + at, available);
    }
    *repaired = buffer_slice(room);
    return RECUT_OK;
}

uint32_t java_string_hash(slice text) {
    uint32_t hash = 0;
    for (size_t at = 0; at < text.length;) {
        size_t length = utf8_character_length(text.data + at, text.length - at);
        uint32_t code = length == 1 ? text.data[at] : text.data[at] & (0x7FU >> length);
        for (size_t i = 1; i < length; i++) {
            code = code << 6 | (text.data[at + i] & 0x3FU);
        }
        if (code > 0xFFFF) {
            hash = 31 * hash + 0xD800 + ((code - 0x10000) >> 10);
            code = 0xDC00 + (code & 0x3FF);
        }
        hash = 31 * hash + code;
        at += length;
    }
    return hash;
}

/* Surrogate pairs put the four-byte characters below U+E000 to U+FFFF, which start with EE or EF. */
static int utf16_rank(uint8_t byte) {
    return byte == 0xEE || byte == 0xEF ? byte + 0x10 : byte;
}

int java_string_compare(slice a, slice b) {
    for (size_t i = 0; i < min_size(a.length, b.length); i++) {
        if (a.data[i] != b.data[i]) {
            return utf16_rank(a.data[i]) - utf16_rank(b.data[i]);
        }
    }
    return (a.length > b.length) - (a.length < b.length);
}

bool java_parse_double(char *text, size_t length, double *value) {
    char *end = text + length;
    while (text < end && (uint8_t)end[-1] <= ' ') {
        *--end = '\0';
    }
    while (text < end && (uint8_t)*text <= ' ') {
        text++;
    }
    const char *body = text + (*text == '-' || *text == '+');
    bool is_word = strcmp(body, "NaN") == 0 || strcmp(body, "Infinity") == 0;
    bool lacks_exponent = strpbrk(body, "xX") != NULL && strpbrk(body, "pP") == NULL;
    if (!is_word && (strspn(body, ".0123456789") == 0 || lacks_exponent)) {
        return false;
    }
    char *stop = NULL;
    *value = strtod(text, &stop);
    return stop > text &&
           (stop == end || (stop + 1 == end && *stop != '\0' && strchr("dDfF", *stop) != NULL));
}

java_double_text java_double_spelled(double value) {
    java_double_text spelled;
    if (!isfinite(value)) {
        snprintf(spelled.text, sizeof spelled.text, "%s",
                 isnan(value) ? "NaN"
                 : value < 0  ? "-Infinity"
                              : "Infinity");
        return spelled;
    }
    int decimals = 0;
    do {
        snprintf(spelled.text, sizeof spelled.text, "%.*E", ++decimals, value);
    } while (decimals < 16 && strtod(spelled.text, NULL) != value);
    char *exponent_text = strchr(spelled.text, 'E') + 1;
    int exponent = (int)strtol(exponent_text, NULL, 10);
    if (exponent < -3 || exponent >= 7) {
        snprintf(exponent_text, sizeof "-324", "%hd", (short)exponent);
    } else {
        decimals -= exponent + (exponent_text[-2] == '0');
        snprintf(spelled.text, sizeof spelled.text, "%.*f", decimals > 1 ? decimals : 1, value);
    }
    return spelled;
}
