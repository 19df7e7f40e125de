/* Numbers of seven bits to a byte, lowest first. The top bit says that another byte follows. */
#ifndef RECUT_BASE_VARINT_H
#define RECUT_BASE_VARINT_H

#include <stdint.h>

enum { LONGEST_VARINT = 10 };

static inline uint8_t *varint_write(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    *at++ = (uint8_t)number;
    return at;
}

/* Only for bytes that this process wrote. */
static inline const uint8_t *varint_read(const uint8_t *at, uint64_t *number) {
    *number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        *number |= (uint64_t)(*at & 0x7f) << shift;
        if (*at++ < 0x80) {
            break;
        }
    }
    return at;
}

#endif
