/* Values in the plain encoding: those of a fixed width back to back, and byte arrays each after its length.
 */
#ifndef RECUT_PARQUET_PLAIN_H
#define RECUT_PARQUET_PLAIN_H

#include "base/bytes.h"
#include "base/platform/byte_order.h"

_Static_assert(CPU_IS_LITTLE_ENDIAN, "numbers are copied from columns to pages as they are");

enum { LENGTH_BYTES = sizeof(uint32_t) };

static inline slice plain_byte_array(const uint8_t *at) {
    uint32_t length;
    memcpy(&length, at, sizeof length);
    return (slice){at + LENGTH_BYTES, length};
}

/* The first eight of BYTES, with zeros for those that it lacks. They lie in a buffer, which is padded. */
static inline uint64_t first_word(slice bytes) {
    uint64_t word;
    memcpy(&word, bytes.data, sizeof word);
    return bytes.length >= sizeof word ? word : word & (((uint64_t)1 << (8 * bytes.length)) - 1);
}

#endif
