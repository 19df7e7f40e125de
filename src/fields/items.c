#include "fields/items.h"

/* The last holder that begins at AT or before it. */
static size_t last_begun(const item_list *l, size_t at, size_t hint) {
    enum { MOST_STEPS = 4 };
    const item_holder *holders = l->holders.items;
    size_t count = ARRAY_COUNT(l->holders);
    for (size_t i = hint; i < min_size(count, hint + MOST_STEPS) && holders[i].bytes.begin <= at; i++) {
        if (i + 1 == count || holders[i + 1].bytes.begin > at) {
            return i;
        }
    }
    size_t found = 0;
    for (; count > 1; count -= count / 2) {
        found += holders[found + count / 2].bytes.begin <= at ? count / 2 : 0;
    }
    return found;
}

const item_holder *items_holder_at(const item_list *l, size_t at, size_t *hint) {
    const item_holder *h = &l->holders.items[ *hint = last_begun(l, at, *hint)];
    while (h->bytes.end <= at) {
        h = &l->holders.items[h->outer];
    }
    return h;
}

void items_free(item_list *l) {
    buffer_free(&l->spans.bytes);
    buffer_free(&l->holders.bytes);
    buffer_free(&l->scratch);
}
