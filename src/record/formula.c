#include "record/formula.h"

static bool is_one_of(slice text, size_t at, const char *bytes) {
    return at < text.length && text.data[at] != '\0' && strchr(bytes, text.data[at]) != NULL;
}

static size_t skip_all(slice text, size_t at, const char *bytes) {
    while (is_one_of(text, at, bytes)) {
        at++;
    }
    return at;
}

/* Such as -5, +1.5e3, -0,5, -1,200.50 or -3%, from just after the sign. */
static bool is_number(slice text, size_t at) {
    static const char digits[] = "0123456789";
    at += is_one_of(text, at, ".,");
    if (!is_one_of(text, at, digits)) {
        return false;
    }
    at = skip_all(text, at, "0123456789.,");
    if (is_one_of(text, at, "eE")) {
        at += 1 + is_one_of(text, at + 1, "+-");
        if (!is_one_of(text, at, digits)) {
            return false;
        }
        at = skip_all(text, at, digits);
    }
    at += is_one_of(text, at, "%");
    return skip_all(text, at, " ") == text.length;
}

/* Some spreadsheets trim a cell before they look at it, and some take a first tab or CR for a formula's. */
bool is_formula(slice cell) {
    size_t first = skip_all(cell, 0, " \t\r\n");
    return is_one_of(cell, 0, "\t\r") || is_one_of(cell, first, "=@") ||
           (is_one_of(cell, first, "+-") && !is_number(cell, first + 1));
}
