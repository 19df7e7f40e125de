/* Walks the lines of a window. */
#ifndef RECUT_FRAMING_LINE_WALK_H
#define RECUT_FRAMING_LINE_WALK_H

#include "framing/marks.h"

typedef struct {
    marks ends;
    size_t at, length;
    bool final;
} line_walk;

typedef struct {
    size_t begin, end; /* without its line end */
    bool whole;        /* else the window ends before the line is known to */
} text_line;

/* Where the line after the line end at END starts. */
static inline size_t after_line_end(slice bytes, size_t end) {
    return end + 1 + (bytes.data[end] == '\r' && end + 1 < bytes.length && bytes.data[end + 1] == '\n');
}

/* A CR that ends the window may be half of a line end. */
static inline bool line_end_is_whole(slice bytes, size_t end, bool final) {
    return end + 1 < bytes.length || final || bytes.data[end] == '\n';
}

/* FROM is not the LF of a CRLF. */
static inline void line_walk_seek(line_walk *w, size_t from) {
    w->at = from;
    marks_seek(&w->ends, from);
}

static inline void line_walk_open(line_walk *w, isa which, slice bytes, size_t from, bool final) {
    marks_open(&w->ends, find_line_ends[which], (byte_pair){0}, bytes, from);
    w->at = from;
    w->length = bytes.length;
    w->final = final;
}

/* Opens at the first line that starts after FROM, which may be any byte. False if there is none. */
static inline bool line_walk_open_after(line_walk *w, isa which, slice bytes, size_t from) {
    size_t end = 0;
    line_walk_open(w, which, bytes, from, false);
    if (!marks_next(&w->ends, &end)) {
        return false;
    }
    w->at = after_line_end(bytes, end);
    return true;
}

/* False at the end of the window. */
static inline bool line_walk_next(line_walk *w, text_line *line) {
    slice bytes = {w->ends.bytes, w->length};
    line->begin = w->at;
    if (marks_next(&w->ends, &line->end)) {
        line->whole = line_end_is_whole(bytes, line->end, w->final);
        w->at = after_line_end(bytes, line->end);
        return true;
    }
    line->end = w->at = w->length;
    line->whole = w->final;
    return line->begin < w->length;
}

/* For part_rules, where a record has at least LINES lines unless it ends a file. */
static inline const char *obstacle_if_short(isa which, slice record, size_t lines) {
    return count_line_ends[which](record.data, record.length, false) + 1 < lines
               ? "the record before it is short of lines"
               : NULL;
}

#endif
