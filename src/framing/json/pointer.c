#include "framing/json/pointer.h"

#include "base/escape.h"
#include "base/os.h"
#include "framing/json/escape.h"

#include <stdlib.h>

static uint32_t index_of(slice name) {
    uint64_t index = 0;
    for (size_t i = 0; i < name.length && index < JSON_NO_INDEX; i++) {
        uint8_t digit = (uint8_t)(name.data[i] - '0');
        index = digit > 9 || (i > 0 && index == 0) ? JSON_NO_INDEX : index * 10 + digit;
    }
    return name.length > 0 && index < JSON_NO_INDEX ? (uint32_t)index : JSON_NO_INDEX;
}

recut_status json_pointer_parse(const char *text, json_pointer *pointer, recut_error *err) {
    *pointer = (json_pointer){0};
    size_t count = 0;
    for (const char *p = text; *p != '\0'; p++) {
        if (text[0] != '/' || (p[0] == '~' && p[1] != '0' && p[1] != '1')) {
            return FAIL(
                err, RECUT_USAGE,
                "'%s' is not a JSON Pointer: write one as /user/name, with ~1 for / and ~0 for ~ in a name",
                ESCAPED(text));
        }
        count += *p == '/';
    }
    /* The names follow the steps in one allocation. */
    json_step *steps = os_malloc(count * sizeof *steps + strlen(text) + 1);
    if (steps == NULL) {
        return FAIL_MEMORY(err);
    }
    uint8_t *out = (uint8_t *)(steps + count);
    for (size_t i = 0; i < count; i++) {
        uint8_t *name = out;
        for (text++; *text != '\0' && *text != '/'; text++) {
            *out++ = (uint8_t)(*text != '~' ? *text : *++text == '1' ? '/' : '~');
        }
        steps[i].name = (slice){name, (size_t)(out - name)};
        steps[i].index = index_of(steps[i].name);
    }
    *pointer = (json_pointer){steps, count};
    return RECUT_OK;
}

void json_pointer_free(json_pointer *pointer) {
    free(pointer->steps);
    *pointer = (json_pointer){0};
}

/* Writes up to four bytes for the byte or escape at *AT, and moves past it. */
static size_t decode_one(slice raw, size_t *at, uint8_t *out) {
    if (raw.data[*at] != '\\') {
        *out = raw.data[(*at)++];
        return 1;
    }
    json_escape escape = json_decode_escape(raw.data + *at, out);
    *at += escape.taken;
    return escape.written;
}

size_t json_string_decode(slice raw, uint8_t *out) {
    size_t length = 0;
    for (size_t at = 0; at < raw.length;) {
        const uint8_t *escape = memchr(raw.data + at, '\\', raw.length - at);
        size_t plain = escape != NULL ? (size_t)(escape - raw.data) - at : raw.length - at;
        memmove(out + length, raw.data + at, plain);
        length += plain;
        at += plain;
        length += escape != NULL ? decode_one(raw, &at, out + length) : 0;
    }
    return length;
}

bool json_string_equals(slice raw, slice text) {
    size_t length = 0;
    for (size_t at = 0; at < raw.length;) {
        uint8_t character[4];
        size_t count = decode_one(raw, &at, character);
        for (size_t i = 0; i < count; i++) {
            if (length == text.length || text.data[length++] != character[i]) {
                return false;
            }
        }
    }
    return length == text.length;
}
