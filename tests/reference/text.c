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
    size_t stem = w->options->record_delimiter.length;
    while (stem > 0 && is_one_of(w->options->record_delimiter.data[stem - 1], LINE_ENDS)) {
        stem--;
    }
    bool has_tail = !w->options->exact && skip_all(w, begin, LINE_ENDS) < w->size;
    bool ends_in_stem = stem > 0 && w->size - begin >= stem &&
                        has_at(w, w->size - stem, (slice){w->options->record_delimiter.data, stem});
    bool sheds_stem = has_tail && ends_in_stem && w->options->header && w->size - begin <= w->most;
    /* Line ends with no delimiter in reach are refused before it can be known that nothing follows them. */
    bool may_drop = !w->options->exact && w->size - begin <= w->most + longest_delimiter(w);
    if ((may_drop ? skip_all(w, begin, LINE_ENDS) : begin) < w->size) {
        give_record(w, begin, w->size - (sheds_stem ? stem : 0));
    }
    give_warning_if(
        w, (begin == w->start && !w->has_header) ||
               (has_tail && !sheds_stem && (ends_in_stem || skip_all(w, begin, " \t\r\n") == w->size)));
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
