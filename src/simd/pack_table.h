/* For block_pack by byte shuffles: entry M lists the places of M's set bits, one in each byte from the
 * lowest. */
#ifndef RECUT_SIMD_PACK_TABLE_H
#define RECUT_SIMD_PACK_TABLE_H

#include <stdint.h>

#define PACK_PLACE(m, i) ((uint64_t)((m) >> (i)&1) * (i) << 8 * __builtin_popcount((m) & ((1 << (i)) - 1)))
#define PACK_1(m)                                                                                            \
    (PACK_PLACE(m, 1) | PACK_PLACE(m, 2) | PACK_PLACE(m, 3) | PACK_PLACE(m, 4) | PACK_PLACE(m, 5) |          \
     PACK_PLACE(m, 6) | PACK_PLACE(m, 7))
#define PACK_4(m) PACK_1(m), PACK_1((m) + 1), PACK_1((m) + 2), PACK_1((m) + 3)
#define PACK_16(m) PACK_4(m), PACK_4((m) + 4), PACK_4((m) + 8), PACK_4((m) + 12)
#define PACK_64(m) PACK_16(m), PACK_16((m) + 16), PACK_16((m) + 32), PACK_16((m) + 48)

static const uint64_t pack_table[256] = {PACK_64(0), PACK_64(64), PACK_64(128), PACK_64(192)};

#endif
