#include "verbs/split/leading_space.h"

void leading_space_follow(leading_space *m, slice passed) {
    size_t run = 0;
    while (run < min_size(passed.length, sizeof m->bytes) &&
           is_white_space(passed.data[passed.length - run - 1])) {
        run++;
    }
    size_t kept = run == passed.length ? min_size(m->length, sizeof m->bytes - run) : 0;
    memmove(m->bytes, m->bytes + m->length - kept, kept);
    memcpy(m->bytes + kept, passed.data + passed.length - run, run);
    m->length = kept + run;
}

slice leading_space_line_end(const leading_space *m) {
    size_t end = m->length;
    while (end > 0 && !is_line_end(m->bytes[end - 1])) {
        end--;
    }
    bool is_crlf = end > 1 && memcmp(m->bytes + end - 2, "\r\n", 2) == 0;
    return slice_of(end == 0 ? "" : is_crlf ? "\r\n" : m->bytes[end - 1] == '\r' ? "\r" : "\n");
}
