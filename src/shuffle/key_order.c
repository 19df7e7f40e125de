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

recut_status key_take_text(slice *key, buffer *text, recut_error *err) {
    text->length = 0;
    TRY(buffer_reserve(text, key->length, err));
    size_t at = 0;
    for (; key->data[at] != 0; at++) {
        text->data[text->length++] = key->data[at] == 1 ? key->data[++at] - 1 : key->data[at];
    }
    *key = (slice){key->data + at + 1, key->length - at - 1};
    return RECUT_OK;
}

/* A number is 0.DIGITS, the first of which is not 0, times ten to the power of its magnitude. It opens with
 * ZERO; or with UNIT plus its magnitude; or, if that is out of reach, with TINY or HUGE and the magnitude in
 * eight bytes. A negative one is the complement of its positive twin, and so opens below ZERO. */
enum { DECIMAL_ZERO = 0x80, DECIMAL_TINY = 0x81, DECIMAL_UNIT = 0xb0, DECIMAL_HUGE = 0xff };

static uint8_t *put_magnitude(uint8_t *out, int64_t magnitude) {
    if (magnitude > DECIMAL_TINY - DECIMAL_UNIT && magnitude < DECIMAL_HUGE - DECIMAL_UNIT) {
        *out++ = (uint8_t)(DECIMAL_UNIT + magnitude);
        return out;
    }
    *out++ = magnitude < 0 ? DECIMAL_TINY : DECIMAL_HUGE;
    for (int shift = 56; shift >= 0; shift -= 8) {
        *out++ = (uint8_t)((uint64_t)magnitude >> shift);
    }
    return out;
}

static unsigned digit_at(slice whole, slice fraction, size_t index) {
    return (index < whole.length ? whole.data[index] : fraction.data[index - whole.length]) - (unsigned)'0';
}

recut_status key_append_scaled(buffer *key, bool negative, slice whole, slice fraction, int64_t exponent,
                               recut_error *err) {
    size_t first = 0;
    size_t end = whole.length + fraction.length;
    while (first < end && digit_at(whole, fraction, first) == 0) {
        first++;
    }
    while (first < end && digit_at(whole, fraction, end - 1) == 0) {
        end--;
    }
    size_t from = key->length;
    TRY(buffer_reserve(key, (end - first) / 2 + 10, err));
    if (first == end) {
        key->data[key->length++] = DECIMAL_ZERO;
        return RECUT_OK;
    }
    uint8_t *out = put_magnitude(key->data + from, (int64_t)whole.length - (int64_t)first + exponent);
    /* Each digit is half a byte that holds 1 to 10; a half that holds 0 marks the end. */
    for (size_t i = first; i <= end; i += 2) {
        unsigned high = i < end ? digit_at(whole, fraction, i) + 1 : 0;
        unsigned low = i + 1 < end ? digit_at(whole, fraction, i + 1) + 1 : 0;
        *out++ = (uint8_t)(high << 4 | low);
    }
    key->length = (size_t)(out - key->data);
    if (negative) {
        key_reverse(key, from);
    }
    return RECUT_OK;
}

recut_status key_append_decimal(buffer *key, bool negative, slice whole, slice fraction, recut_error *err) {
    return key_append_scaled(key, negative, whole, fraction, 0, err);
}

void key_reverse(buffer *key, size_t from) {
    uint8_t *bytes = key->data;
    for (size_t i = from, end = key->length; i < end; i++) {
        bytes[i] = (uint8_t)~bytes[i];
    }
}

void key_restore_reversed(buffer *pairs, size_t from, size_t value_length) {
    uint8_t *out = pairs->data + from;
    for (const uint8_t *at = out, *end = pairs->data + pairs->length; at < end;) {
        for (uint8_t byte; (byte = (uint8_t) ~*at++) != 0;) {
            *out++ = byte == 1 ? (uint8_t)(~*at++ - 1) : byte;
        }
        for (size_t i = 0; i < value_length; i++) {
            *out++ = *at++;
        }
    }
    pairs->length = (size_t)(out - pairs->data);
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
