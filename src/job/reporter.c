#include "job/reporter.h"

static bool take_prefix(slice *text, const char *prefix) {
    size_t length = strlen(prefix);
    if (text->length < length || memcmp(text->data, prefix, length) != 0) {
        return false;
    }
    *text = (slice){text->data + length, text->length - length};
    return true;
}

static slice trimmed(slice text) {
    while (text.length > 0 && text.data[0] <= ' ') {
        text = (slice){text.data + 1, text.length - 1};
    }
    while (text.length > 0 && text.data[text.length - 1] <= ' ') {
        text.length--;
    }
    return text;
}

static bool take_field(slice *text, slice *field) {
    const uint8_t *comma = memchr(text->data, ',', text->length);
    if (comma == NULL) {
        return false;
    }
    *field = (slice){text->data, (size_t)(comma - text->data)};
    *text = (slice){comma + 1, text->length - field->length - 1};
    return true;
}

static bool parse_amount(slice text, int64_t *amount) {
    bool negative = take_prefix(&text, "-");
    if (!negative) {
        take_prefix(&text, "+");
    }
    *amount = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = text.data[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(*amount, 10, amount) ||
            __builtin_add_overflow(*amount, negative ? -digit : digit, amount)) {
            return false;
        }
    }
    return text.length > 0;
}

reporter_line reporter_parse(slice line, const char *prefix) {
    reporter_line said = {.kind = REPORTER_NONE};
    if (!take_prefix(&line, prefix)) {
        return said;
    }
    said.kind = REPORTER_MALFORMED;
    if (take_prefix(&line, "status:")) {
        said.kind = REPORTER_STATUS;
    } else if (take_prefix(&line, "counter:")) {
        line = trimmed(line);
        if (take_field(&line, &said.group) && take_field(&line, &said.name) &&
            parse_amount(line, &said.amount)) {
            said.kind = REPORTER_COUNTER;
        }
    }
    return said;
}
