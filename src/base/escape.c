#include "base/escape.h"

#include "base/utf8.h"

#include <stdio.h>

/* C0 and C1 controls drive a terminal; the bidirectional overrides reorder what it shows. */
static bool is_control(const uint8_t *character) {
    if (character[0] == 0xE2) {
        return (character[1] == 0x80 && character[2] >= 0xAA && character[2] <= 0xAE) ||
               (character[1] == 0x81 && character[2] >= 0xA6 && character[2] <= 0xA9);
    }
    return character[0] < 0x20 || character[0] == 0x7F || (character[0] == 0xC2 && character[1] < 0xA0);
}

size_t printable_length(const void *bytes, size_t available) {
    size_t length = utf8_character_length(bytes, available);
    return length != 0 && length <= available && !is_control(bytes) ? length : 0;
}

escaped_text escaped_excerpt(const void *bytes, size_t length, size_t most) {
    const uint8_t *text = bytes;
    escaped_text shown;
    size_t used = 0;
    size_t at = 0;
    while (at < length && at < most && used + sizeof "\\xHH..." <= sizeof shown.text) {
        size_t step = printable_length(text + at, length - at);
        if (step != 0) {
            memcpy(shown.text + used, text + at, step);
            used += step;
            at += step;
            continue;
        }
        uint8_t byte = text[at++];
        int letter = byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte == '\t' ? 't' : 0;
        used += (size_t)(letter != 0 ? snprintf(shown.text + used, 3, "\\%c", letter)
                                     : snprintf(shown.text + used, 5, "\\x%02x", byte));
    }
    memcpy(shown.text + used, "...", sizeof "...");
    shown.text[used + (at < length ? strlen("...") : 0)] = '\0';
    return shown;
}
