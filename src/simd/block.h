/* 64-byte blocks and their masks, for *_kernel.c files only. Bit i of a mask describes byte i.
 * Each instruction set's header defines `block` and:
 *
 *   block_load(p), block_store(p, b)  any alignment; buffers are padded, so a last block is loaded whole
 *   block_of(byte)                    BYTE, 64 times
 *   block_high(b)                     the bytes beyond ASCII
 *   blocks_equal(a, b)                the bytes in which they agree
 *   block_match(b, byte)              the bytes equal to BYTE
 *   block_match_either(b, one, other) the bytes equal to ONE or OTHER
 *   block_below(b, byte)              the bytes below BYTE, unsigned
 *   block_match_set(b, set)           the ASCII bytes that equal SET[their low four bits]
 *   block_or(b, byte)                 each byte with BYTE's bits set
 *   block_pack(p, keep, out)          copies the bytes of KEEP from P to OUT, and may write 64 bytes
 *   mask_parity(m)                    bit i is the exclusive or of bits 0 to i
 *   mask_positions(m, base, out)      writes BASE + i for each bit i, in order, and may write 64 entries
 *
 * It also defines `vector`, the bytes of one register, on which C's operators work, and:
 *
 *   vector_lookup(table, v)           TABLE[each byte], for bytes below 16
 *   vector_minus(v, byte)             each byte less BYTE, or 0
 *   vector_mask(v)                    the bytes that are not 0
 *
 * Kernels take a few kilobytes at a time, and make all their masks before they write anything whose place
 * depends on one. Where speculative store bypass is off, as in many virtual machines, a load waits until the
 * places of all earlier stores are known, so a single loop would run one block at a time. */
#ifndef RECUT_SIMD_BLOCK_H
#define RECUT_SIMD_BLOCK_H

#include "simd/isa.h"
#include "simd/mask.h"

#if defined(KERNEL_avx512)
#include "simd/avx512.h"
#define KERNEL(name) name##_avx512
#elif defined(KERNEL_avx2)
#include "simd/avx2.h"
#define KERNEL(name) name##_avx2
#elif defined(KERNEL_neon)
#include "simd/neon.h"
#define KERNEL(name) name##_neon
#else
#include "simd/portable.h"
#define KERNEL(name) name##_portable
#endif

/* Of the 64 bytes at P. */
ALWAYS_INLINE size_t block_sum(const uint8_t *p) {
    uint16_t sum = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        sum = (uint16_t)(sum + p[i]);
    }
    return sum;
}

#endif
