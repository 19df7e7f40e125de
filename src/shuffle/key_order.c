#include "shuffle/key_order.h"

/* The bytes 0 and 1 become 1 1 and 1 2, which leaves 0 free to mark the end. */
recut_status key_append_text(buffer *key, slice text, recut_error *err) {
    size_t escapes = 0;
    for (size_t i = 0; i < text.length; i++) {
        escapes += text.data[i] <= 1;
    }
    TRY(buffer_reserve(key, text.length + escapes + 1, err));
    uint8_t *out = key->data + key->length;
    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = text.data[i];
        if (byte <= 1) {
            *out++ = 1;
            byte++;
        }
        *out++ = byte;
    }
    *out = 0;
    key->length += text.length + escapes + 1;
    return RECUT_OK;
}

/* A number opens with ZERO, or with SHORTEST plus the count of its whole digits, or with LONG and that count
 * in eight bytes. A negative one is the complement of its magnitude, and so opens below ZERO. */
enum { DECIMAL_ZERO = 0x80, DECIMAL_SHORTEST = 0x81, DECIMAL_LONG = 0xff };

static uint8_t *put_magnitude(uint8_t *out, size_t whole_digits) {
    if (whole_digits < DECIMAL_LONG - DECIMAL_SHORTEST) {
        *out++ = (uint8_t)(DECIMAL_SHORTEST + whole_digits);
        return out;
    }
    *out++ = DECIMAL_LONG;
    for (int shift = 56; shift >= 0; shift -= 8) {
        *out++ = (uint8_t)((uint64_t)whole_digits >> shift);
    }
    return out;
}

/* Each digit is half a byte that holds 1 to 10; a half that holds 0 marks the end. */
static unsigned digit_code(slice whole, slice fraction, size_t index) {
    if (index < whole.length) {
        return whole.data[index] - (unsigned)'0' + 1;
    }
    return index - whole.length < fraction.length ? fraction.data[index - whole.length] - (unsigned)'0' + 1
                                                  : 0;
}

recut_status key_append_decimal(buffer *key, bool negative, slice whole, slice fraction, recut_error *err) {
    while (whole.length > 0 && whole.data[0] == '0') {
        whole = (slice){whole.data + 1, whole.length - 1};
    }
    while (fraction.length > 0 && fraction.data[fraction.length - 1] == '0') {
        fraction.length--;
    }
    size_t digits = whole.length + fraction.length;
    size_t from = key->length;
    TRY(buffer_reserve(key, digits / 2 + 10, err));
    if (digits == 0) {
        key->data[key->length++] = DECIMAL_ZERO;
        return RECUT_OK;
    }
    uint8_t *out = put_magnitude(key->data + from, whole.length);
    for (size_t i = 0; i <= digits; i += 2) {
        *out++ = (uint8_t)(digit_code(whole, fraction, i) << 4 | digit_code(whole, fraction, i + 1));
    }
    key->length = (size_t)(out - key->data);
    if (negative) {
        key_reverse(key, from);
    }
    return RECUT_OK;
}

void key_reverse(buffer *key, size_t from) {
    uint8_t *bytes = key->data;
    for (size_t i = from, end = key->length; i < end; i++) {
        bytes[i] = (uint8_t)~bytes[i];
    }
}

static uint32_t signed_byte(uint8_t byte) {
    return (uint32_t)(int8_t)byte;
}

/* Four steps are taken as one, so that each multiplication need not wait for the last. */
uint32_t hadoop_hash(uint32_t hash, slice bytes) {
    const uint8_t *at = bytes.data;
    size_t left = bytes.length;
    for (; left >= 4; left -= 4, at += 4) {
        hash = hash * (31 * 31 * 31 * 31) + signed_byte(at[0]) * (31 * 31 * 31) +
               signed_byte(at[1]) * (31 * 31) + signed_byte(at[2]) * 31 + signed_byte(at[3]);
    }
    for (; left > 0; left--) {
        hash = hash * 31 + signed_byte(*at++);
    }
    return hash;
}
