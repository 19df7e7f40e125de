#include "loose_json.h"

#include "base/escape.h"
#include "base/json_text.h"

#include <ctype.h>

/* OUT has room for all that the text can become. Each function says whether its part was there. */
typedef struct {
    const spark_options *options;
    const uint8_t *at, *end;
    uint8_t *out;
} rewriter;

static int peek(const rewriter *r) {
    return r->at < r->end ? *r->at : -1;
}

static bool copy_byte(rewriter *r, int byte) {
    const bool found = peek(r) == byte;
    if (found) {
        *r->out++ = *r->at++;
    }
    return found;
}

static bool skip_comment(rewriter *r) {
    const size_t left = (size_t)(r->end - r->at);
    if (!r->options->allows_comments || left < 2 || r->at[0] != '/') {
        return false;
    }
    if (r->at[1] == '*') {
        const uint8_t *close = memmem(r->at + 2, left - 2, "*/", 2);
        r->at = close != NULL ? close + 2 : r->at;
        return close != NULL;
    }
    const bool is_line = r->at[1] == '/';
    while (is_line && r->at < r->end && !is_line_end(*r->at)) {
        r->at++;
    }
    return is_line;
}

static void copy_space(rewriter *r) {
    do {
        while (r->at < r->end && is_white_space(*r->at)) {
            *r->out++ = *r->at++;
        }
    } while (skip_comment(r));
}

/* After its backslash. */
static bool copy_escape(rewriter *r) {
    const int byte = peek(r);
    if (byte > 0 && strchr("\"\\/bfnrtu", byte) != NULL) {
        *r->out++ = '\\';
        copy_byte(r, byte);
        for (int i = 0; byte == 'u' && i < 4; i++) {
            if (!isxdigit(peek(r)) || !copy_byte(r, peek(r))) {
                return false;
            }
        }
        return true;
    }
    if (byte < 0 || !(r->options->allows_any_escape || (byte == '\'' && r->options->allows_single_quotes))) {
        return false;
    }
    r->out = json_put_byte(r->out, *r->at++);
    return true;
}

static bool copy_string(rewriter *r) {
    const int quote = peek(r);
    if (quote != '"' && (quote != '\'' || !r->options->allows_single_quotes)) {
        return false;
    }
    *r->out++ = '"';
    for (r->at++; r->at < r->end;) {
        const uint8_t byte = *r->at++;
        if (byte == quote) {
            *r->out++ = '"';
            return true;
        }
        if (byte == '\\' ? !copy_escape(r) : byte < ' ' && !r->options->allows_controls) {
            return false;
        }
        if (byte < ' ' || byte == '"') {
            r->out = json_put_byte(r->out, byte);
        } else if (byte != '\\') {
            *r->out++ = byte;
        }
    }
    return false;
}

static bool is_of_word(int byte) {
    return byte >= 0x80 || (byte > 0 && (isalnum(byte) || strchr("_$@#*+-", byte) != NULL));
}

static bool copy_name(rewriter *r) {
    if (!r->options->allows_bare_names || !is_of_word(peek(r))) {
        return copy_string(r);
    }
    *r->out++ = '"';
    while (is_of_word(peek(r))) {
        *r->out++ = *r->at++;
    }
    *r->out++ = '"';
    return true;
}

static bool copy_digits(rewriter *r) {
    const uint8_t *first = r->at;
    while (r->at < r->end && is_digit(*r->at)) {
        *r->out++ = *r->at++;
    }
    return r->at > first;
}

static bool copy_number(rewriter *r) {
    copy_byte(r, '-');
    for (; r->end - r->at > 1 && r->at[0] == '0' && is_digit(r->at[1]); r->at++) {
        if (!r->options->allows_zeros) {
            return false;
        }
    }
    if (!copy_digits(r) || (copy_byte(r, '.') && !copy_digits(r))) {
        return false;
    }
    if (!copy_byte(r, 'e') && !copy_byte(r, 'E')) {
        return true;
    }
    if (!copy_byte(r, '+')) {
        copy_byte(r, '-');
    }
    return copy_digits(r);
}

static bool copy_literal(rewriter *r) {
    static const char *const words[][2] = {
        {"true", "true"},         {"false", "false"},         {"null", "null"},          {"NaN", "NaN"},
        {"Infinity", "Infinity"}, {"-Infinity", "-Infinity"}, {"+Infinity", "Infinity"}, {"+INF", "Infinity"},
        {"-INF", "-Infinity"}};
    const slice rest = {r->at, (size_t)(r->end - r->at)};
    const size_t count = is_digit(*r->at) ? 0 : r->options->allows_non_numbers ? COUNT_OF(words) : 3;
    for (size_t i = 0; i < count; i++) {
        if (starts_with(rest, slice_of(words[i][0]))) {
            r->at += strlen(words[i][0]);
            r->out = (uint8_t *)stpcpy((char *)r->out, words[i][1]);
            return !is_of_word(peek(r));
        }
    }
    return copy_number(r) && !is_of_word(peek(r));
}

static bool copy_value(rewriter *r, size_t depth) {
    const int open = peek(r);
    if (open != '{' && open != '[') {
        return open == '"' || open == '\'' ? copy_string(r) : open >= 0 && copy_literal(r);
    }
    const int close = open == '{' ? '}' : ']';
    copy_byte(r, open);
    copy_space(r);
    if (depth + 1 >= MOST_NESTING || copy_byte(r, close)) {
        return depth + 1 < MOST_NESTING;
    }
    do {
        copy_space(r);
        if (open == '{') {
            const bool has_name = copy_name(r);
            copy_space(r);
            if (!has_name || !copy_byte(r, ':')) {
                return false;
            }
            copy_space(r);
        }
        if (!copy_value(r, depth + 1)) {
            return false;
        }
        copy_space(r);
    } while (copy_byte(r, ','));
    return copy_byte(r, close);
}

recut_status loose_json_next(const spark_options *o, slice *rest, buffer *out, recut_error *err) {
    const size_t growth = o->allows_controls || o->allows_any_escape ? JSON_LONGEST_ESCAPE : 3;
    out->length = 0;
    TRY(buffer_reserve(out, growth * rest->length, err));
    rewriter r = {o, rest->data, rest->data + rest->length, out->data};
    copy_space(&r);
    if (r.at == r.end) {
        return RECUT_END;
    }
    r.out = out->data;
    const bool is_sound = copy_value(&r, 0);
    *rest = (slice){r.at, (size_t)(r.end - r.at)};
    out->length = (size_t)(r.out - out->data);
    return is_sound ? RECUT_OK
                    : FAIL(err, RECUT_BAD_RECORD, "the JSON is malformed before '%s'",
                           escaped_excerpt(rest->data, rest->length, 20).text);
}
