/* Encodings whose unsigned byte order is some other order of the original, and Hadoop's hash. No encoding is
 * a prefix of another of its kind, so several may follow one another in a key. */
#ifndef RECUT_SHUFFLE_KEY_ORDER_H
#define RECUT_SHUFFLE_KEY_ORDER_H

#include "base/bytes.h"

/* Appends TEXT, to sort as its bytes do. */
recut_status key_append_text(buffer *key, slice text, recut_error *err);

/* Takes such an encoding off the front of *KEY, and puts its text in place of what TEXT held. */
recut_status key_take_text(slice *key, buffer *text, recut_error *err);

/* Appends a decimal number of any length, to sort by its exact value. WHOLE and FRACTION hold digits alone,
 * and either may be empty. Equal values, such as -0 and 0.00, give equal bytes. */
recut_status key_append_decimal(buffer *key, bool negative, slice whole, slice fraction, recut_error *err);

/* The same for that number times ten to the power EXPONENT, which is within 2^62 of 0. */
recut_status key_append_scaled(buffer *key, bool negative, slice whole, slice fraction, int64_t exponent,
                               recut_error *err);

/* Reverses the order of the encodings that were appended from offset FROM on. */
void key_reverse(buffer *key, size_t from);

/* From FROM on, PAIRS holds keys that are each one reversed text, with a value after it. The keys become the
 * texts again. */
void key_restore_reversed(buffer *pairs, size_t from, size_t value_length);

/* Goes on from HASH as Hadoop's hashBytes does: 31 times the hash plus each byte, signed. */
uint32_t hadoop_hash(uint32_t hash, slice bytes);

static inline size_t hadoop_partition(uint32_t hash, size_t partitions) {
    return (hash & INT32_MAX) % (uint32_t)partitions;
}

#endif
