#include "framing/delimiter.h"

delimiter delimiter_of(const recut_options *options) {
    delimiter d = {.text = buffer_slice(&options->record_delimiter)};
    size_t line_feeds = 0;
    bool has_cr = false;
    for (size_t i = 0; i < d.text.length; i++) {
        line_feeds += d.text.data[i] == '\n';
        has_cr |= d.text.data[i] == '\r';
        d.overlaps |= i > 0 && memcmp(d.text.data, d.text.data + i, d.text.length - i) == 0;
    }
    d.takes_cr = !options->exact && !has_cr && line_feeds > 0;
    d.longest = d.text.length + (d.takes_cr ? line_feeds : 0);
    return d;
}

size_t delimiter_match(const delimiter *d, const uint8_t *bytes, size_t available) {
    size_t at = 0;
    for (size_t i = 0; i < d->text.length; i++, at++) {
        uint8_t wanted = d->text.data[i];
        at += at < available && bytes[at] == '\r' && wanted == '\n' && d->takes_cr;
        if (at == available) {
            return DELIMITER_UNDECIDED;
        }
        if (bytes[at] != wanted) {
            return 0;
        }
    }
    return at;
}

/* Knuth, Morris and Pratt's search, over bytes in which a CRLF stands for an LF. */
size_t delimiter_find(const delimiter *d, slice bytes, size_t at) {
    const uint8_t *text = d->text.data;
    uint16_t borders[LONGEST_DELIMITER + 1] = {0};
    for (size_t i = 1, border = 0; i < d->text.length; i++) {
        while (border > 0 && text[i] != text[border]) {
            border = borders[border];
        }
        border += text[i] == text[border];
        borders[i + 1] = (uint16_t)border;
    }
    size_t from = at;
    size_t matched = 0;
    for (; at < bytes.length && matched < d->text.length; at++) {
        at += d->takes_cr && bytes.data[at] == '\r' && at + 1 < bytes.length && bytes.data[at + 1] == '\n';
        while (matched > 0 && bytes.data[at] != text[matched]) {
            matched = borders[matched];
        }
        matched += bytes.data[at] == text[matched];
    }
    if (matched < d->text.length) {
        return bytes.length;
    }
    for (; matched > 0; matched--) {
        at--;
        at -= d->takes_cr && at > from && bytes.data[at] == '\n' && bytes.data[at - 1] == '\r';
    }
    return at;
}

/* The pair is the first byte and the last one whose distance from it is fixed. */
void delimiter_candidates(const delimiter *d, isa which, slice bytes, size_t from, marks *candidates) {
    const uint8_t *text = d->text.data;
    size_t distance = 0;
    while (distance + 1 < d->text.length && !(d->takes_cr && text[distance] == '\n')) {
        distance++;
    }
    byte_pair pair = {{text[0], d->takes_cr && text[0] == '\n' ? '\r' : text[0]},
                      {text[distance], d->takes_cr ? '\r' : text[distance]},
                      distance};
    marks_open(candidates, find_pairs[which], pair, bytes, from);
}

/* The delimiter without the line ends that close it; empty if it has none, or must match exactly. */
static slice stem_of(const recut_options *options) {
    slice stem = buffer_slice(&options->record_delimiter);
    while (stem.length > 0 && is_line_end(stem.data[stem.length - 1])) {
        stem.length--;
    }
    return stem.length < options->record_delimiter.length && !options->exact ? stem : slice_of("");
}

size_t delimiter_cut_short(const recut_options *options, slice tail) {
    slice stem = stem_of(options);
    return ends_with(tail, stem) ? stem.length : 0;
}

bool delimiter_nearly_occurs(const recut_options *options, slice text) {
    slice stem = stem_of(options);
    for (size_t at = 0, begin = 0; stem.length > 0 && at < text.length; at++) {
        if (!is_line_end(text.data[at])) {
            continue;
        }
        size_t end = at;
        while (end > begin && is_white_space(text.data[end - 1])) {
            end--;
        }
        if (ends_with((slice){text.data, end}, stem)) {
            return true;
        }
        begin = at + 1;
    }
    return false;
}
