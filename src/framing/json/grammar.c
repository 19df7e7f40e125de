#include "framing/json/grammar.h"

#include "base/utf8.h"

const char json_too_deep[] = "more than 1,024 levels of nesting (the limit)";

static const char no_key[] = "expected a key in double quotes", no_colon[] = "expected : after a key";

static void flip_level(json_nesting *n, bool object) {
    n->objects[n->depth / 32] ^= (uint32_t)object << n->depth % 32;
}

static const char *end_value(json_nesting *n) {
    n->expect = n->depth > 0 ? EXPECT_COMMA : EXPECT_VALUE;
    return NULL;
}

static const char *close_level(json_nesting *n, bool object) {
    n->depth--;
    flip_level(n, object);
    return end_value(n);
}

static const char *take_value(json_nesting *n, uint8_t byte, size_t most) {
    if (json_is_punctuation(byte)) {
        return "expected a value";
    }
    if (!json_is_opener(byte)) {
        return end_value(n);
    }
    if (n->depth >= most) {
        return json_too_deep;
    }
    flip_level(n, byte == '{');
    n->depth++;
    n->expect = byte == '{' ? EXPECT_FIRST_KEY : EXPECT_FIRST_ELEMENT;
    return NULL;
}

static const char *take_exactly(json_nesting *n, bool fits, json_expectation next, const char *fault) {
    n->expect = fits ? next : n->expect;
    return fits ? NULL : fault;
}

const char *json_nesting_take(json_nesting *n, uint8_t byte, size_t most) {
    bool object = json_in_object(n);
    bool may_close =
        n->expect == EXPECT_COMMA || n->expect == EXPECT_FIRST_KEY || n->expect == EXPECT_FIRST_ELEMENT;
    if (may_close && byte == (object ? '}' : ']')) {
        return close_level(n, object);
    }
    if (n->depth > 0 && n->expect == (object ? EXPECT_KEY : EXPECT_VALUE) && byte == (object ? '}' : ']')) {
        return object ? "expected a key (JSON allows no trailing comma)"
                      : "expected a value (JSON allows no trailing comma)";
    }
    switch (n->expect) {
    case EXPECT_FIRST_KEY:
    case EXPECT_KEY:
        return take_exactly(n, byte == '"', EXPECT_COLON, no_key);
    case EXPECT_COLON:
        return take_exactly(n, byte == ':', EXPECT_VALUE, no_colon);
    case EXPECT_COMMA:
        return take_exactly(n, byte == ',', object ? EXPECT_KEY : EXPECT_VALUE,
                            object ? "expected , or }" : "expected , or ]");
    default:
        return take_value(n, byte, most);
    }
}

static json_extent fault_at(size_t at, const char *fault) {
    return (json_extent){false, at, fault};
}

static const char not_utf8[] = "invalid UTF-8", nul_byte[] = "NUL byte",
                  not_ascii[] = "expected a value, not this character";

bool json_fault_blames_encoding(const char *fault) {
    return fault == not_utf8 || fault == nul_byte || fault == not_ascii;
}

json_extent json_read_string(slice bytes, size_t at, size_t stop) {
    for (stop = min_size(stop, bytes.length); at < stop;) {
        uint8_t byte = bytes.data[at];
        if (byte == '"') {
            return (json_extent){true, at + 1, NULL};
        }
        if (byte < ' ') {
            return fault_at(at, is_line_end(byte) ? "string is not closed"
                                                  : "string holds an unescaped control code");
        }
        size_t left = bytes.length - at;
        size_t length = byte == '\\'   ? json_escape_length(bytes.data + at, left)
                        : byte >= 0x80 ? utf8_character_length(bytes.data + at, left)
                                       : 1;
        if (length == 0) {
            return fault_at(at, byte == '\\' ? "string holds an invalid escape" : not_utf8);
        }
        if (length > left) {
            break;
        }
        at += length;
    }
    return (json_extent){false, at, NULL};
}

/* Each moves *AT past what it names, and says whether that was there. */

static bool pass_either(slice bytes, size_t *at, uint8_t one, uint8_t other) {
    bool there = *at < bytes.length && (bytes.data[*at] == one || bytes.data[*at] == other);
    *at += there;
    return there;
}

static bool pass_digits(slice bytes, size_t *at) {
    size_t from = *at;
    while (*at < bytes.length && (uint8_t)(bytes.data[*at] - '0') < 10) {
        ++*at;
    }
    return *at > from;
}

static bool pass_number(slice bytes, size_t *at) {
    pass_either(bytes, at, '-', '-');
    if ((!pass_either(bytes, at, '0', '0') && !pass_digits(bytes, at)) ||
        (pass_either(bytes, at, '.', '.') && !pass_digits(bytes, at))) {
        return false;
    }
    if (!pass_either(bytes, at, 'e', 'E')) {
        return true;
    }
    pass_either(bytes, at, '+', '-');
    return pass_digits(bytes, at);
}

static bool pass_word(slice bytes, size_t *at, const char *word) {
    while (*word != '\0' && pass_either(bytes, at, (uint8_t)*word, (uint8_t)*word)) {
        word++;
    }
    return *word == '\0';
}

/* The word that starts at AT, if any does. */
static const char *word_at(slice bytes, size_t at, bool allow_nan) {
    uint8_t first = bytes.data[at];
    bool negative = first == '-' && at + 1 < bytes.length && bytes.data[at + 1] == 'I';
    if (allow_nan && (first == 'N' || first == 'I' || negative)) {
        return first == 'N' ? "NaN" : negative ? "-Infinity" : "Infinity";
    }
    return first == 't' ? "true" : first == 'f' ? "false" : first == 'n' ? "null" : NULL;
}

static const char *fault_of_word(uint8_t first) {
    enum { RECORD_SEPARATOR = 0x1E };
    if (first == RECORD_SEPARATOR) {
        return "record separator of RFC 7464 (read such a sequence "
               "with " OPTION_AS("record-delimiter", "\\x1e") ", or delete those bytes)";
    }
    return first == 0      ? nul_byte
           : first == 0xEF ? "expected a value (a byte-order mark may only start a file)"
           : first >= 0x80 ? not_ascii
                           : "expected a value";
}

json_extent json_read_scalar(slice bytes, size_t at, bool final, bool allow_nan) {
    uint8_t first = bytes.data[at];
    const char *word = word_at(bytes, at, allow_nan);
    bool number = word == NULL && (first == '-' || (uint8_t)(first - '0') < 10);
    size_t end = at;
    bool valid = number ? pass_number(bytes, &end) : word != NULL && pass_word(bytes, &end, word);
    if (end == bytes.length) {
        return (json_extent){valid && final, end, NULL};
    }
    if (valid && json_ends_scalar(bytes.data[end])) {
        return (json_extent){true, end, NULL};
    }
    return fault_at(end, number ? "invalid number" : fault_of_word(first));
}

json_extent json_read_value(slice bytes, size_t at, bool final, size_t most_levels, bool allow_nan) {
    json_nesting n = {0};
    json_extent token = {true, at, NULL};
    do {
        if ((at = json_skip_space(bytes, token.end)) == bytes.length) {
            return (json_extent){false, at, NULL};
        }
        uint8_t byte = bytes.data[at];
        const char *fault = json_nesting_take(&n, byte, most_levels);
        token = fault != NULL            ? fault_at(at, fault)
                : byte == '"'            ? json_read_string(bytes, at + 1, SIZE_MAX)
                : json_ends_scalar(byte) ? (json_extent){true, at + 1, NULL}
                                         : json_read_scalar(bytes, at, final, allow_nan);
    } while (token.whole && n.depth > 0);
    return token;
}

json_extent json_read_member(slice bytes, size_t at, bool final, size_t most_levels, bool allow_nan) {
    json_extent key =
        bytes.data[at] == '"' ? json_read_string(bytes, at + 1, SIZE_MAX) : fault_at(at, no_key);
    if (!key.whole) {
        return key;
    }
    size_t colon = json_skip_space(bytes, key.end);
    if (colon < bytes.length && bytes.data[colon] != ':') {
        return fault_at(colon, no_colon);
    }
    return json_read_value(bytes, min_size(colon + 1, bytes.length), final, most_levels, allow_nan);
}
