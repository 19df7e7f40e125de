/* Only the division of a pattern into items is done here. PCRE2 says which bytes each of them matches. */
#include "framing/line_prefix.h"

#include "base/ascii.h"

/* Each of these returns the end of what starts at AT, or 0 if that is anything less plain. */

static size_t after_character(slice pattern, size_t at, const char *special) {
    uint8_t byte = pattern.data[at];
    if (byte != '\\') {
        return byte >= 0x80 || is_one_of(byte, special) ? 0 : at + 1;
    }
    bool is_plain = at + 1 < pattern.length &&
                    is_one_of(pattern.data[at + 1], "dDsSwWt !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~");
    return is_plain ? at + 2 : 0;
}

/* An item matches one byte. */
static size_t after_item(slice pattern, size_t at) {
    if (pattern.data[at] != '[') {
        return after_character(pattern, at, "^$|()?*+{}]");
    }
    at += at + 1 < pattern.length && pattern.data[at + 1] == '^' ? 2 : 1;
    do {
        at = at < pattern.length ? after_character(pattern, at, "[]") : 0;
    } while (at > 0 && at < pattern.length && pattern.data[at] != ']');
    return at > 0 && at < pattern.length ? at + 1 : 0;
}

/* A count such as {4}, or none. */
static size_t after_count(slice pattern, size_t at, size_t *count) {
    *count = at == pattern.length || pattern.data[at] != '{';
    if (*count == 1) {
        return at;
    }
    while (++at < pattern.length && is_one_of(pattern.data[at], "0123456789") &&
           *count <= LONGEST_LINE_PREFIX) {
        *count = 10 * *count + (size_t)(pattern.data[at] - '0');
    }
    return *count > 0 && at < pattern.length && pattern.data[at] == '}' ? at + 1 : 0;
}

static recut_status find_allowed(slice item, bool allows[256], recut_error *err) {
    regex *compiled = NULL;
    regex_match *match = NULL;
    buffer subject = {0};
    TRY(regex_compile(item, 0, &compiled, err));
    recut_status status = buffer_reserve(&subject, 1, err);
    for (unsigned byte = 0; byte < 256 && status == RECUT_OK; byte++) {
        subject.data[0] = (uint8_t)byte;
        status = regex_search(compiled, (slice){subject.data, 1}, &match, err);
        allows[byte] = status == RECUT_OK && !is_line_end((uint8_t)byte);
        status = status == RECUT_END ? RECUT_OK : status;
    }
    buffer_free(&subject);
    regex_match_free(match);
    regex_free(compiled);
    return status;
}

/* Gives the item for each place, if PATTERN is a ^ and then nothing but items with counts. Else returns 0. */
static size_t divide(slice pattern, slice items[LONGEST_LINE_PREFIX]) {
    size_t length = 0;
    for (size_t at = 1; at < pattern.length && pattern.data[0] == '^';) {
        size_t end = after_item(pattern, at);
        size_t count = 0;
        size_t next = end > 0 ? after_count(pattern, end, &count) : 0;
        if (next == 0 || length + count > LONGEST_LINE_PREFIX) {
            return 0;
        }
        while (count-- > 0) {
            items[length++] = (slice){pattern.data + at, end - at};
        }
        at = next;
    }
    return length;
}

recut_status line_prefix_of(slice pattern, const regex *compiled, line_prefix *prefix, recut_error *err) {
    slice items[LONGEST_LINE_PREFIX];
    size_t length = regex_reads_characters(compiled) ? 0 : divide(pattern, items);
    prefix->suffices = length > 0;
    prefix->length = max_size(length, 1);
    regex_first_bytes(compiled, prefix->allows[0]);
    prefix->allows[0]['\r'] = prefix->allows[0]['\n'] = false;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && slice_equal(items[i], items[i - 1])) {
            memcpy(prefix->allows[i], prefix->allows[i - 1], sizeof prefix->allows[i]);
        } else {
            TRY(find_allowed(items[i], prefix->allows[i], err));
        }
    }
    return RECUT_OK;
}
