#include "options/value.h"

#include "base/escape.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const char size_units[] = "KMG";

recut_status value_switch(const char *name, const char *text, bool *value, recut_error *err) {
    bool on = text == NULL || strcasecmp(text, "true") == 0;
    if (!on && strcasecmp(text, "false") != 0) {
        return FAIL(err, RECUT_USAGE, "--%s takes true or false, not '%s'", name, ESCAPED(text));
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
        error_set(err, RECUT_USAGE, 0, "--%s takes a whole number from %" PRIu64, name, least);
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
        error_set(err, RECUT_USAGE, 0, "--%s takes a size from %s", name, size_spelled(least).text);
        error_append(err, most < UNBOUNDED ? " to %s" : " up", size_spelled(most).text);
        error_append(err, " (bytes, or with K, M or G), not '%s'", ESCAPED(text));
        return RECUT_USAGE;
    }
    *value = number << shift;
    return RECUT_OK;
}

recut_status value_unescape(const char *text, buffer *value, recut_error *err) {
    static const char letters[] = "nrt0\\";
    static const char meanings[] = "\n\r\t\0\\";
    TRY(buffer_reserve(value, strlen(text), err));
    while (*text != '\0') {
        char byte = *text++;
        const char *letter = byte == '\\' && *text != '\0' ? strchr(letters, *text) : NULL;
        if (letter != NULL) {
            byte = meanings[letter - letters];
            text++;
        } else if (byte == '\\' && *text == 'x' && isxdigit((unsigned char)text[1]) &&
                   isxdigit((unsigned char)text[2])) {
            byte = (char)strtoul((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 3;
        }
        value->data[value->length++] = (uint8_t)byte;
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
