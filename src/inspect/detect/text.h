/* Small looks at a sample's text, which the detectors share. */
#ifndef RECUT_INSPECT_DETECT_TEXT_H
#define RECUT_INSPECT_DETECT_TEXT_H

#include "framing/line_walk.h"
#include "inspect/detect/proposal.h"

/* Enough to tell a layout that repeats from one that does not. */
enum { GLANCE_BYTES = 64 * 1024 };

static inline bool is_letter(uint8_t byte) {
    return (uint8_t)((byte | 0x20) - 'a') < 26;
}

static inline bool is_one_of(uint8_t byte, const char *set) {
    return byte != 0 && strchr(set, byte) != NULL;
}

static inline bool is_control_code(uint8_t byte) {
    return (byte < ' ' && byte != '\t' && !is_line_end(byte)) || byte == 0x7F;
}

/* ASCII that is no letter, digit, space, double quote or line end. */
static inline bool is_symbol(uint8_t byte) {
    return byte < 0x80 && !is_letter(byte) && !is_digit(byte) && !is_one_of(byte, " \"\r\n");
}

static inline bool holds(slice text, slice part) {
    return text.length > 0 && memmem(text.data, text.length, part.data, part.length) != NULL;
}

/* That do not overlap. PART is not empty. */
size_t occurrences(slice text, slice part);

static inline text_sample first_bytes_of(const text_sample *s, size_t most) {
    text_sample part = *s;
    part.bytes.length = min_size(s->bytes.length, most);
    part.final &= part.bytes.length == s->bytes.length;
    return part;
}

static inline line_walk lines_of_sample(const text_sample *s) {
    line_walk lines;
    line_walk_open(&lines, s->isa, s->bytes, 0, s->final);
    return lines;
}

/* False after the last whole line. */
static inline bool next_line(line_walk *lines, slice *text) {
    text_line line;
    if (!line_walk_next(lines, &line) || !line.whole) {
        return false;
    }
    *text = (slice){lines->ends.bytes + line.begin, line.end - line.begin};
    return true;
}

static inline int percent(size_t part, size_t whole) {
    return whole == 0 ? 0 : (int)(100 * (uint64_t)part / whole);
}

/* Whether control codes are too common for text. */
bool looks_binary(slice bytes);

/* Counts the first so many different texts that it is given, and borrows them. Starts as all zeros. */
typedef struct {
    struct counted_text {
        slice text;
        size_t count;
    } items[256];
    size_t count;
} histogram;

void histogram_add(histogram *h, slice text);

/* Puts the commonest first. */
void histogram_sort(histogram *h);

typedef struct {
    char text[4 * LONGEST_DELIMITER + 1];
} spelled_bytes;

/* BYTES as an option with escapes takes them, in printable text. */
spelled_bytes bytes_spelled(slice bytes);

#endif
