/* Small looks at a sample's text, which the detectors share. */
#ifndef RECUT_INSPECT_DETECT_TEXT_H
#define RECUT_INSPECT_DETECT_TEXT_H

#include "base/ascii.h"
#include "base/escape.h"
#include "base/tally.h"
#include "framing/line_walk.h"
#include "inspect/detect/proposal.h"

/* Enough to tell a layout that repeats from one that does not. */
enum { GLANCE_BYTES = 64 * 1024, SMALL_DOCUMENT_BYTES = 4 * GLANCE_BYTES };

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

/* Whether control codes are too common for text. */
bool looks_binary(slice bytes);

static inline bool is_made_of_symbols(slice text) {
    size_t at = 0;
    while (at < text.length && is_symbol(text.data[at])) {
        at++;
    }
    return at == text.length;
}

/* Such as: commas, or '|-|'. */
escaped_text mark_named(slice mark);

#endif
