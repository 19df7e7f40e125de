/* Groups of lines, delimited records, and records that a pattern starts. */
#include "base/regex.h"
#include "reference/walk.h"

void read_lines(walk *w) {
    for (size_t at = w->start; goes_on(w, at);) {
        size_t begin = at;
        size_t end = at;
        size_t lines = 0;
        for (; lines < w->options->lines && at < w->size; lines++) {
            end = skip_to(w, at, LINE_ENDS);
            at = next_line(w, end);
        }
        bool is_short = lines < w->options->lines;
        if (!is_short || skip_all(w, begin, LINE_ENDS) < w->size) {
            give_record(w, begin, end);
            give_warning_if(w, is_short);
        }
    }
}

void read_delimited(walk *w) {
    size_t begin = w->start;
    for (size_t at = begin; goes_on(w, at);) {
        size_t length = delimiter_at(w, at);
        if (length > 0) {
            give_record(w, begin, at);
            begin = at + length;
        }
        at += max_size(length, 1);
    }
    size_t last = last_delimiter_after(w, begin);
    /* White space with no delimiter in reach is refused before it can be known that nothing follows it. */
    bool may_drop = !w->options->exact && last == 0 && w->size - begin <= w->most + longest_delimiter(w);
    if ((may_drop ? skip_all(w, begin, WHITE_SPACE) : begin) < w->size) {
        give_record(w, begin, w->size - (w->size - begin <= w->most ? last : 0));
    }
    if (begin == w->start && !w->head.has_header && delimiter_nearly_after(w, begin)) {
        give_failure(w, RECUT_USAGE, NOWHERE);
    }
    give_warning_if(w, begin == w->start && last == 0 && !w->head.has_header);
}

void read_with_sep(walk *w, void (*read)(walk *w)) {
    slice sep = buffer_slice(&w->options->sep);
    read(w);
    /* Those that a validator refuses were seen too. */
    const buffer *lists[] = {&w->out.records, &w->out.stretches};
    bool has_records = false;
    bool divides = w->head.columns > 1;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < extent_count(lists[list]); i++) {
            extent e = extent_at(lists[list], i);
            has_records = true;
            for (size_t at = e.offset; at + sep.length <= e.offset + e.length; at++) {
                divides |= has_at(w, at, sep);
            }
        }
    }
    give_warning_if(w, has_records && !divides);
}

static void give_entry(walk *w, size_t begin, size_t next, bool matched) {
    size_t end = trimmed(w, begin, next, LINE_ENDS);
    if (matched || end > begin) {
        give_record(w, begin, end);
    }
}

void read_started(walk *w) {
    regex *pattern = NULL;
    regex_match *match = NULL;
    recut_error err;
    must(regex_compile(buffer_slice(&w->options->start), 0, &pattern, &err));
    size_t begin = w->start;
    bool matched = false;
    for (size_t at = begin; goes_on(w, at); at = next_line(w, at)) {
        slice line = {w->bytes + at, min_size(skip_to(w, at, LINE_ENDS) - at, w->most)};
        recut_status status = regex_search(pattern, line, &match, &err);
        if (status == RECUT_OK) {
            give_entry(w, begin, at, matched);
            begin = at;
            matched = true;
        } else if (status != RECUT_END) {
            give_failure(w, status, NOWHERE);
        }
    }
    give_entry(w, begin, w->size, matched);
    give_warning_if(w, !matched);
    regex_match_free(match);
    regex_free(pattern);
}
