#include "base/name_list.h"

#include "base/ascii.h"
#include "base/os.h"

#include <stdlib.h>
#include <xxhash.h>

/* The slot that holds NAME, or the empty one where it belongs. */
static uint32_t *slot_of(const name_list *list, slice name) {
    size_t mask = list->slot_count - 1;
    size_t at = XXH3_64bits(name.data, name.length) & mask;
    while (list->slots[at] != 0 && !slice_equal(name_at(list, list->slots[at] - 1), name)) {
        at = (at + 1) & mask;
    }
    return &list->slots[at];
}

size_t name_list_search(const name_list *list, slice name) {
    return list->count > 0 ? (size_t)*slot_of(list, name) - 1 : NAME_ABSENT;
}

static recut_status grow_slots(name_list *list, recut_error *err) {
    size_t slot_count = max_size(2 * list->slot_count, 8);
    uint32_t *slots = os_calloc(slot_count, sizeof *slots);
    if (slots == NULL) {
        return FAIL_MEMORY(err);
    }
    free(list->slots);
    list->slots = slots;
    list->slot_count = slot_count;
    for (size_t i = 0; i < list->count; i++) {
        *slot_of(list, name_at(list, i)) = (uint32_t)i + 1;
    }
    return RECUT_OK;
}

size_t name_list_search_any_case(const name_list *list, slice name) {
    size_t found = name_list_search(list, name);
    if (found != NAME_ABSENT) {
        return found;
    }
    size_t matches = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (equal_in_any_case(name_at(list, i), name)) {
            found = i;
            matches++;
        }
    }
    return matches == 1 ? found : NAME_ABSENT;
}

recut_status name_list_add(name_list *list, slice name, recut_error *err) {
    TRY(2 * list->count < list->slot_count ? RECUT_OK : grow_slots(list, err));
    TRY(ARRAY_RESERVE(list->names, 1, err));
    uint8_t *copy = os_calloc(1, name.length + 1);
    if (copy == NULL) {
        return FAIL_MEMORY(err);
    }
    if (name.length > 0) {
        memcpy(copy, name.data, name.length);
    }
    list->names.items[list->count] = (slice){copy, name.length};
    list->names.bytes.length += sizeof(slice);
    *slot_of(list, name) = (uint32_t)++list->count;
    return RECUT_OK;
}

void name_list_free(name_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free((void *)name_at(list, i).data);
    }
    buffer_free(&list->names.bytes);
    free(list->slots);
    *list = (name_list){0};
}
