#include "reference/walk.h"

void read_fixed_length(walk *w) {
    for (size_t at = w->start; goes_on(w, at); at += w->options->bytes) {
        size_t end = min_size(at + w->options->bytes, w->size);
        if (end - at == w->options->bytes || end - at > w->most) {
            give_record(w, at, end);
        } else {
            give_bad(w, at, end);
        }
    }
}
