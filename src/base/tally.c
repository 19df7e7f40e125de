#include "base/tally.h"

#include <stdlib.h>

size_t occurrences(slice text, slice part) {
    size_t count = 0;
    for (const uint8_t *at;
         text.length > 0 && (at = memmem(text.data, text.length, part.data, part.length)) != NULL; count++) {
        text = slice_from(text, (size_t)(at - text.data) + part.length);
    }
    return count;
}

void histogram_add(histogram *h, slice text) {
    size_t at = 0;
    while (at < h->count && !slice_equal(h->items[at].text, text)) {
        at++;
    }
    if (at < h->count) {
        h->items[at].count++;
    } else if (at < COUNT_OF(h->items)) {
        h->items[h->count++] = (struct counted_text){text, 1};
    }
}

static int compare_counts(const void *first, const void *second) {
    const struct counted_text *a = first;
    const struct counted_text *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    if (a->text.length != b->text.length) {
        return a->text.length > b->text.length ? -1 : 1;
    }
    return memcmp(a->text.data, b->text.data, a->text.length);
}

void histogram_sort(histogram *h) {
    qsort(h->items, h->count, sizeof h->items[0], compare_counts);
}
