#include "reference/json_grammar.h"

#include "base/utf8.h"

#include <ctype.h>

#define DIGITS "0123456789"

static size_t encode(uint32_t code, uint8_t bytes[4]) {
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (uint8_t)(0x80 | (code & 0x3F));
    }
    bytes[0] = (uint8_t)(length == 1 ? code : 0xFF00U >> length | code);
    return length;
}

static bool is_surrogate(uint32_t code, uint32_t half) {
    return code >= half && code < half + 0x400;
}

enum { HIGH_HALF = 0xD800, LOW_HALF = 0xDC00 };

/* Each of these three returns the length of a character as it is written, or 0 if it is not one. */

/* Valid UTF-8 is what comes back unchanged from decoding and encoding. */
static size_t read_plain(const walk *w, size_t at, uint32_t *code) {
    uint32_t lead = w->bytes[at];
    size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    *code = length == 1 ? lead : lead & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        *code = *code << 6 | ((uint32_t)byte_at(w, at + i) & 0x3F);
    }
    uint8_t again[4];
    bool allowed = *code >= ' ' && *code <= 0x10FFFF && !is_surrogate(*code, HIGH_HALF) &&
                   !is_surrogate(*code, LOW_HALF);
    return allowed && encode(*code, again) == length && has_at(w, at, (slice){again, length}) ? length : 0;
}

static size_t read_unit(const walk *w, size_t at, uint32_t *code) {
    if (!has_at(w, at, slice_of("\\u"))) {
        return 0;
    }
    *code = 0;
    for (size_t i = 2; i < 6; i++) {
        int digit = byte_at(w, at + i);
        if (!isxdigit(digit)) {
            return 0;
        }
        *code = *code * 16 + (uint32_t)(isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10);
    }
    return 6;
}

static size_t read_escape(const walk *w, size_t at, uint32_t *code) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (is_one_of(byte_at(w, at + 1), letters)) {
        *code = (uint8_t)meanings[strchr(letters, w->bytes[at + 1]) - letters];
        return 2;
    }
    size_t length = read_unit(w, at, code);
    uint32_t low = 0;
    if (length > 0 && is_surrogate(*code, HIGH_HALF) && read_unit(w, at + 6, &low) > 0 &&
        is_surrogate(low, LOW_HALF)) {
        *code = 0x10000 + (*code - HIGH_HALF) * 0x400 + (low - LOW_HALF);
        return 12;
    }
    return length;
}

bool accept_string(const walk *w, size_t *at, buffer *decoded) {
    if (byte_at(w, *at) != '"') {
        return false;
    }
    for (++*at; byte_at(w, *at) != '"';) {
        uint32_t code = 0;
        size_t length =
            *at == w->size ? 0 : (w->bytes[*at] == '\\' ? read_escape : read_plain)(w, *at, &code);
        if (length == 0) {
            return false;
        }
        if (decoded != NULL) {
            uint8_t bytes[4];
            add_bytes(decoded, bytes, encode(code, bytes));
        }
        *at += length;
    }
    ++*at;
    return true;
}

bool is_cut_character(const walk *w, size_t at) {
    size_t left = w->size - at;
    if (w->bytes[at] != '\\') {
        return utf8_character_length(w->bytes + at, left) > left;
    }
    return left == 1 || (w->bytes[at + 1] == 'u' && skip_all(w, at + 2, DIGITS "abcdefABCDEF") == w->size);
}

static bool accept_byte(const walk *w, size_t *at, const char *set) {
    bool accepted = is_one_of(byte_at(w, *at), set);
    *at += accepted;
    return accepted;
}

static bool accept_digits(const walk *w, size_t *at) {
    size_t begin = *at;
    *at = skip_all(w, begin, DIGITS);
    return *at > begin;
}

static bool is_number(const walk *w, size_t at, size_t end) {
    accept_byte(w, &at, "-");
    bool valid = accept_byte(w, &at, "0") || accept_digits(w, &at);
    if (accept_byte(w, &at, ".")) {
        valid &= accept_digits(w, &at);
    }
    if (accept_byte(w, &at, "eE")) {
        accept_byte(w, &at, "+-");
        valid &= accept_digits(w, &at);
    }
    return valid && at == end;
}

size_t word_end(const walk *w, size_t at) {
    return skip_to(w, at, WHITE_SPACE PUNCTUATION "\"");
}

bool accept_word(const walk *w, size_t *at) {
    size_t end = word_end(w, *at);
    slice word = {w->bytes + *at, end - *at};
    bool valid = slice_equal(word, slice_of("true")) || slice_equal(word, slice_of("false")) ||
                 slice_equal(word, slice_of("null")) || is_number(w, *at, end);
    valid |= w->options->allow_nan &&
             (slice_equal(word, slice_of("NaN")) || slice_equal(word, slice_of("Infinity")) ||
              slice_equal(word, slice_of("-Infinity")));
    *at = valid ? end : *at;
    return valid;
}

static bool accept_token(const walk *w, size_t *at, const char *token) {
    *at = skip_all(w, *at, WHITE_SPACE);
    return accept_byte(w, at, token);
}

bool accept_value(const walk *w, size_t *at, size_t depth) {
    *at = skip_all(w, *at, WHITE_SPACE);
    int first = byte_at(w, *at);
    if (!is_one_of(first, "{[")) {
        return first == '"' ? accept_string(w, at, NULL) : accept_word(w, at);
    }
    if (depth == DEEPEST) {
        return false;
    }
    const char *closer = first == '{' ? "}" : "]";
    ++*at;
    if (accept_token(w, at, closer)) {
        return true;
    }
    do {
        *at = skip_all(w, *at, WHITE_SPACE);
        bool has_key = first == '[' || (accept_string(w, at, NULL) && accept_token(w, at, ":"));
        if (!has_key || !accept_value(w, at, depth + 1)) {
            return false;
        }
    } while (accept_token(w, at, ","));
    return accept_token(w, at, closer);
}
