#include "reference/walk.h"

bool has_at(const walk *w, size_t at, slice text) {
    for (size_t i = 0; i < text.length; i++) {
        if (byte_at(w, at + i) != text.data[i]) {
            return false;
        }
    }
    return true;
}

size_t skip_all(const walk *w, size_t at, const char *set) {
    while (is_one_of(byte_at(w, at), set)) {
        at++;
    }
    return at;
}

size_t skip_to(const walk *w, size_t at, const char *set) {
    while (at < w->size && !is_one_of(w->bytes[at], set)) {
        at++;
    }
    return at;
}

size_t next_line(const walk *w, size_t at) {
    at = skip_to(w, at, LINE_ENDS);
    return at + (at < w->size) + has_at(w, at, slice_of("\r\n"));
}

size_t trimmed(const walk *w, size_t begin, size_t end, const char *set) {
    while (end > begin && is_one_of(w->bytes[end - 1], set)) {
        end--;
    }
    return end;
}

static bool takes_cr(const walk *w) {
    const buffer *text = &w->options->record_delimiter;
    return !w->options->exact && memchr(text->data, '\r', text->length) == NULL;
}

size_t longest_delimiter(const walk *w) {
    const buffer *text = &w->options->record_delimiter;
    size_t length = text->length;
    for (size_t i = 0; i < text->length; i++) {
        length += text->data[i] == '\n' && takes_cr(w);
    }
    return length;
}

size_t delimiter_at(const walk *w, size_t at) {
    const buffer *text = &w->options->record_delimiter;
    size_t end = at;
    for (size_t i = 0; i < text->length; i++) {
        if (text->data[i] == '\n' && has_at(w, end, slice_of("\r\n")) && takes_cr(w)) {
            end++;
        }
        if (byte_at(w, end++) != text->data[i]) {
            return 0;
        }
    }
    return end - at;
}

static slice delimiter_stem(const walk *w) {
    slice stem = buffer_slice(&w->options->record_delimiter);
    while (stem.length > 0 && is_one_of(stem.data[stem.length - 1], LINE_ENDS)) {
        stem.length--;
    }
    return stem;
}

bool delimiter_nearly_after(const walk *w, size_t at) {
    slice stem = delimiter_stem(w);
    if (w->options->exact || stem.length == 0 || stem.length == w->options->record_delimiter.length ||
        is_one_of(stem.data[stem.length - 1], " \t")) {
        return false;
    }
    for (; at < w->size; at++) {
        if (has_at(w, at, stem) && is_one_of(byte_at(w, skip_all(w, at + stem.length, " \t")), LINE_ENDS)) {
            return true;
        }
    }
    return false;
}

size_t last_delimiter_after(const walk *w, size_t at) {
    slice stem = delimiter_stem(w);
    bool is_there = stem.length < w->options->record_delimiter.length && w->size - at >= stem.length &&
                    has_at(w, w->size - stem.length, stem);
    return is_there && !w->options->exact ? stem.length : 0;
}

static size_t line_of(walk *w, size_t at) {
    for (; w->counted < at; w->counted++) {
        w->line += is_one_of(w->bytes[w->counted], LINE_ENDS) && !has_at(w, w->counted, slice_of("\r\n"));
    }
    return w->line;
}

static void give(walk *w, buffer *list, size_t begin, size_t end) {
    if (w->out.status == RECUT_OK) {
        extent e = {begin, end - begin, line_of(w, begin)};
        add_bytes(list, &e, sizeof e);
    }
}

void give_failure(walk *w, recut_status status, size_t at) {
    if (w->out.status == RECUT_OK) {
        w->out.status = status;
        w->out.offset = at != NOWHERE ? at : 0;
        w->out.line = at != NOWHERE ? line_of(w, at) : 0;
    }
}

void give_bad(walk *w, size_t begin, size_t end) {
    if (!w->sample->rejects) {
        w->out.may_be_limit |= w->out.status == RECUT_OK && w->size - begin > w->most;
        give_failure(w, RECUT_BAD_RECORD, begin);
    } else if (end - begin > w->most) {
        give_failure(w, RECUT_LIMIT, begin);
    }
    give(w, &w->out.stretches, begin, end);
}

void give_record(walk *w, size_t begin, size_t end) {
    if (end - begin > w->most) {
        give_failure(w, RECUT_LIMIT, begin);
    } else if (w->sample->validated && memchr(w->bytes + begin, UNFIT, end - begin) != NULL) {
        give_bad(w, begin, end);
    } else {
        give(w, &w->out.records, begin, end);
    }
}

void give_stretch(walk *w, size_t begin, size_t resume) {
    give_bad(w, begin, trimmed(w, begin, resume, w->pads_with_space ? WHITE_SPACE : LINE_ENDS));
    w->ran_out = resume == w->size;
}

void give_cut_off(walk *w) {
    if (!w->ran_out) {
        give_stretch(w, w->size, w->size);
    }
}

void give_warning_if(walk *w, bool condition) {
    w->out.warnings += condition && w->out.status == RECUT_OK;
}
