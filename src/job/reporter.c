#include "job/reporter.h"

#include "base/integer.h"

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
            integer_parse(line, &said.amount)) {
            said.kind = REPORTER_COUNTER;
        }
    }
    return said;
}
