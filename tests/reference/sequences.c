/* FASTQ and FASTA. */
#include "reference/walk.h"

/* The end of the valid entry at BEGIN, or NOWHERE. */
static size_t fastq_end(const walk *w, size_t begin) {
    if (byte_at(w, begin) != '@') {
        return NOWHERE;
    }
    size_t bases = 0;
    size_t at = next_line(w, begin);
    for (; byte_at(w, at) != '+'; at = next_line(w, at)) {
        if (at == w->size || w->bytes[at] == '@') {
            return NOWHERE;
        }
        bases += skip_to(w, at, LINE_ENDS) - at;
    }
    size_t end = skip_to(w, at, LINE_ENDS);
    size_t scores = 0;
    for (at = next_line(w, at); at < w->size; at = next_line(w, at)) {
        end = skip_to(w, at, LINE_ENDS);
        scores += end - at;
        if (scores >= bases) {
            break;
        }
    }
    return scores == bases && end - begin <= w->most ? end : NOWHERE;
}

void read_fastq(walk *w) {
    for (size_t at = skip_all(w, w->start, LINE_ENDS); goes_on(w, at); at = skip_all(w, at, LINE_ENDS)) {
        size_t begin = at;
        at = skip_to(w, begin, LINE_ENDS);
        if (skip_all(w, begin, " \t") == at && at - begin <= w->most) {
            continue;
        }
        at = fastq_end(w, begin);
        if (at != NOWHERE) {
            give_record(w, begin, at);
            continue;
        }
        at = next_line(w, begin);
        while (at < w->size && fastq_end(w, at) == NOWHERE) {
            at = next_line(w, at);
        }
        give_stretch(w, begin, at);
    }
}

void read_fasta(walk *w) {
    for (size_t at = skip_all(w, w->start, LINE_ENDS); goes_on(w, at);) {
        size_t begin = at;
        do {
            at = next_line(w, at);
        } while (at < w->size && w->bytes[at] != '>');
        if (w->bytes[begin] == '>') {
            give_record(w, begin, trimmed(w, begin, at, LINE_ENDS));
        } else {
            give_stretch(w, begin, at);
        }
    }
}
