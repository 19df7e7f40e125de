/* Each turns the CPU's byte order into the named one, or back. */
#ifndef RECUT_BASE_PLATFORM_BYTE_ORDER_H
#define RECUT_BASE_PLATFORM_BYTE_ORDER_H

#include <stdint.h>

enum { CPU_IS_LITTLE_ENDIAN = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ };

static inline uint16_t little_endian16(uint16_t n) {
    return CPU_IS_LITTLE_ENDIAN ? n : __builtin_bswap16(n);
}

static inline uint32_t little_endian32(uint32_t n) {
    return CPU_IS_LITTLE_ENDIAN ? n : __builtin_bswap32(n);
}

static inline uint64_t little_endian64(uint64_t n) {
    return CPU_IS_LITTLE_ENDIAN ? n : __builtin_bswap64(n);
}

static inline uint32_t big_endian32(uint32_t n) {
    return CPU_IS_LITTLE_ENDIAN ? __builtin_bswap32(n) : n;
}

static inline uint64_t big_endian64(uint64_t n) {
    return CPU_IS_LITTLE_ENDIAN ? __builtin_bswap64(n) : n;
}

#endif
