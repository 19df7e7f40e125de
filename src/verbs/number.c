#include "verbs/number.h"

#include "shuffle/key_order.h"

#define GREATEST_EXPONENT 100000000000000000

/* Each takes what it finds off the front of TEXT. */

static bool take_byte(slice *text, uint8_t byte) {
    bool found = text->length > 0 && text->data[0] == byte;
    *text = (slice){text->data + found, text->length - found};
    return found;
}

/* True for a minus. */
static bool take_sign(slice *text) {
    return !take_byte(text, '+') && take_byte(text, '-');
}

static slice take_digits(slice *text) {
    slice digits = {text->data, 0};
    while (digits.length < text->length && text->data[digits.length] - (unsigned)'0' < 10) {
        digits.length++;
    }
    *text = (slice){text->data + digits.length, text->length - digits.length};
    return digits;
}

static int64_t take_exponent(slice *text) {
    if (!take_byte(text, 'e') && !take_byte(text, 'E')) {
        return 0;
    }
    bool negative = take_sign(text);
    slice digits = take_digits(text);
    int64_t exponent = 0;
    for (size_t i = 0; i < digits.length; i++) {
        exponent = exponent * 10 + (digits.data[i] - '0');
        exponent = exponent < GREATEST_EXPONENT ? exponent : GREATEST_EXPONENT;
    }
    return negative ? -exponent : exponent;
}

recut_status append_leading_number(slice text, bool is_json_number, buffer *key, recut_error *err) {
    while (take_byte(&text, ' ') || take_byte(&text, '\t')) {
    }
    bool negative = take_sign(&text);
    slice whole = take_digits(&text);
    slice fraction = take_byte(&text, '.') ? take_digits(&text) : (slice){text.data, 0};
    return key_append_scaled(key, negative, whole, fraction, is_json_number ? take_exponent(&text) : 0, err);
}
