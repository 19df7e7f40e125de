/* Bytes that wait their turn, in pages of one size. */
#ifndef RECUT_SOURCE_PAGE_LIST_H
#define RECUT_SOURCE_PAGE_LIST_H

#include "base/bytes.h"
#include "base/os.h"

#include <stdlib.h>

enum { PAGE_BYTES = 256 * 1024 };

typedef struct page {
    struct page *next;
    size_t length;
    uint8_t bytes[PAGE_BYTES];
} page;

/* All zeros is empty. */
typedef struct {
    page *first, *last;
} page_list;

static inline void page_list_push(page_list *list, page *p) {
    p->next = NULL;
    *(list->first != NULL ? &list->last->next : &list->first) = p;
    list->last = p;
}

/* The list is not empty. */
static inline page *page_list_pop(page_list *list) {
    page *p = list->first;
    list->first = p->next;
    return p;
}

/* The page that was given last is taken first, being the likeliest to be in a cache. */
static inline void page_give(page_list *spares, page *p) {
    p->next = spares->first;
    spares->first = p;
}

/* An empty page, from SPARES if they have one; NULL if memory is short. */
static inline page *page_take(page_list *spares) {
    page *p = spares->first != NULL ? page_list_pop(spares) : os_malloc(sizeof *p);
    if (p != NULL) {
        p->length = 0;
    }
    return p;
}

static inline void page_list_free(page_list *list) {
    while (list->first != NULL) {
        free(page_list_pop(list));
    }
}

#endif
