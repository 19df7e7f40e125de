/* What the escapes of a valid JSON string stand for. */
#ifndef RECUT_FRAMING_JSON_ESCAPE_H
#define RECUT_FRAMING_JSON_ESCAPE_H

#include "base/utf8.h"

typedef struct {
    size_t taken, written;
    bool is_lone_surrogate; /* which is written as if it were a character, and so is no UTF-8 */
} json_escape;

static inline uint32_t json_code_unit(const uint8_t *escape) {
    uint32_t unit = 0;
    for (size_t i = 2; i < 6; i++) {
        unit = unit << 4 | ((escape[i] & 15U) + 9 * (escape[i] >> 6));
    }
    return unit;
}

/* AT is a backslash, in a string whose closing quote follows. Writes up to four bytes. */
static inline json_escape json_decode_escape(const uint8_t *at, uint8_t *out) {
    static const uint8_t meanings[128] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                          ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    if (at[1] != 'u') {
        *out = meanings[at[1]];
        return (json_escape){2, 1, false};
    }
    uint32_t point = json_code_unit(at);
    if (point >> 10 == 0xD800 >> 10 && at[6] == '\\' && at[7] == 'u' &&
        json_code_unit(at + 6) >> 10 == 0xDC00 >> 10) {
        point = 0x10000 + ((point & 1023) << 10 | (json_code_unit(at + 6) & 1023));
        return (json_escape){12, utf8_put(point, out), false};
    }
    return (json_escape){6, utf8_put(point, out), point >> 11 == 0xD800 >> 11};
}

#endif
