#include "options/value.h"

#include "base/ascii.h"
#include "base/escape.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char size_units[] = "KMG";

recut_status value_switch(const char *name, const char *text, bool *value, recut_error *err) {
    bool on = text == NULL || is_word_in_any_case(text, "true");
    if (!on && !is_word_in_any_case(text, "false")) {
        return FAIL(err, RECUT_USAGE, OPTION("%s") " takes true or false, not '%s'", name, ESCAPED(text));
    }
    *value = on;
    return RECUT_OK;
}

/* Returns what follows the digits, or NULL if there are none or too many. */
static const char *read_digits(const char *text, uint64_t *value) {
    char *rest = NULL;
    errno = 0;
    *value = strtoull(text, &rest, 10);
    return isdigit((unsigned char)text[0]) && errno == 0 ? rest : NULL;
}

recut_status value_number(const char *name, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                          recut_error *err) {
    uint64_t number = 0;
    const char *rest = read_digits(text, &number);
    if (rest == NULL || *rest != '\0' || number < least || number > most) {
        error_set(err, RECUT_USAGE, 0, OPTION("%s") " takes a whole number from %" PRIu64, name, least);
        error_append(err, most < UNBOUNDED ? " to %" PRIu64 : " up", most);
        error_append(err, ", not '%s'", ESCAPED(text));
        return RECUT_USAGE;
    }
    *value = number;
    return RECUT_OK;
}

recut_status value_size(const char *name, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                        recut_error *err) {
    uint64_t number = 0;
    const char *rest = read_digits(text, &number);
    const char *unit =
        rest != NULL && *rest != '\0' ? strchr(size_units, toupper((unsigned char)*rest)) : NULL;
    unsigned shift = unit != NULL ? 10 * (unsigned)(unit - size_units + 1) : 0;
    if (rest == NULL || rest[unit != NULL] != '\0' || number > most >> shift || number << shift < least) {
        error_set(err, RECUT_USAGE, 0, OPTION("%s") " takes a size from %s", name, size_spelled(least).text);
        error_append(err, most < UNBOUNDED ? " to %s" : " up", size_spelled(most).text);
        error_append(err, " (bytes, or with K, M or G), not '%s'", ESCAPED(text));
        return RECUT_USAGE;
    }
    *value = number << shift;
    return RECUT_OK;
}

/* Whether TEXT starts with PREFIX and COUNT digits in BASE, which is 8 or 16. */
static bool read_code(const char *text, const char *prefix, size_t count, int base, uint32_t *code) {
    char digits[8] = "";
    if (strncmp(text, prefix, strlen(prefix)) != 0 ||
        strspn(text + strlen(prefix), base == 8 ? "01234567" : "0123456789abcdefABCDEF") < count) {
        return false;
    }
    memcpy(digits, text + strlen(prefix), count);
    *code = (uint32_t)strtoul(digits, NULL, base);
    return true;
}

/* Java and JSON write a character beyond U+FFFF as two such escapes. */
static recut_status take_character(const char **text, uint32_t code, buffer *value, recut_error *err) {
    const char *escape = *text;
    uint32_t low = 0;
    *text += strlen("\\uHHHH");
    if (code >> 10 == 0xD800 >> 10 && read_code(*text, "\\u", 4, 16, &low) && low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        *text += strlen("\\uHHHH");
    } else if (code >> 11 == 0xD800 >> 11) {
        return FAIL(err, RECUT_USAGE, "%.6s is half of a surrogate pair, and no character", escape);
    }
    value->length += utf8_put(code, value->data + value->length);
    return RECUT_OK;
}

static uint8_t take_byte(const char **text) {
    static const char letters[] = "nrt0\\";
    static const char meanings[] = "\n\r\t\0\\";
    const char *at = *text;
    uint32_t code = 0;
    if (read_code(at, "\\x", 2, 16, &code) || (read_code(at, "\\", 3, 8, &code) && code <= UINT8_MAX)) {
        *text += strlen("\\xHH");
        return (uint8_t)code;
    }
    const char *letter = at[0] == '\\' && at[1] != '\0' ? strchr(letters, at[1]) : NULL;
    *text += letter != NULL ? 2 : 1;
    return (uint8_t)(letter != NULL ? meanings[letter - letters] : at[0]);
}

recut_status value_unescape(const char *text, buffer *value, recut_error *err) {
    TRY(buffer_reserve(value, strlen(text), err));
    while (*text != '\0') {
        uint32_t code = 0;
        if (!read_code(text, "\\u", 4, 16, &code)) {
            value->data[value->length++] = take_byte(&text);
        } else if (take_character(&text, code, value, err) != RECUT_OK) {
            buffer_free(value);
            return err->code;
        }
    }
    return RECUT_OK;
}

size_text size_spelled(uint64_t size) {
    char unit[2] = "";
    for (const char *next = size_units; *next != '\0' && size >= KIB && size % KIB == 0; next++) {
        size /= KIB;
        unit[0] = *next;
    }
    size_text spelled;
    snprintf(spelled.text, sizeof spelled.text, "%" PRIu64 "%s", size, unit);
    return spelled;
}
