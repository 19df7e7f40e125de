/* Distinct names, in the order in which they were added. */
#ifndef RECUT_BASE_NAME_LIST_H
#define RECUT_BASE_NAME_LIST_H

#include "base/bytes.h"

#define NAME_ABSENT SIZE_MAX

/* All zeros is empty. */
typedef struct {
    size_t count;
    ARRAY_OF(slice) names; /* each is its own allocation, with a NUL after it */
    uint32_t *slots;       /* a hash table of indexes plus 1, at most half full */
    size_t slot_count;
} name_list;

static inline slice name_at(const name_list *list, size_t index) {
    return list->names.items[index];
}

size_t name_list_search(const name_list *list, slice name);

/* The index of NAME, or NAME_ABSENT. Records tend to keep one order, so EXPECTED is tried first. */
static inline size_t name_list_find(const name_list *list, slice name, size_t expected) {
    return expected < list->count && slice_equal(name_at(list, expected), name)
               ? expected
               : name_list_search(list, name);
}

/* The index of NAME, or else of the only name that differs from it in ASCII letter case alone; or
 * NAME_ABSENT. A miss looks at every name. */
size_t name_list_search_any_case(const name_list *list, slice name);

/* NAME is absent. A failure leaves the list as it was. */
recut_status name_list_add(name_list *list, slice name, recut_error *err);

void name_list_free(name_list *list);

#endif
