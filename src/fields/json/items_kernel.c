/* One descent, which passes over each byte once. Each function moves *AT past the value that starts there. */
#include "fields/json/items_kernel.h"

#include "fields/json/values.h"
#include "framing/json/pointer.h"

typedef struct {
    const path_step *first, *end; /* the end is after the last */
    item_list *found;
    recut_error *err;
} descent;

/* *AT is at the opening bracket or after a value. Moves it to the next value or name, or past the end. */
ALWAYS_INLINE bool has_more(const uint8_t **at) {
    *at = skip_space(*at);
    if ((**at | 0x20) != '}' && (*(*at = skip_space(*at + 1)) | 0x20) != '}') {
        return true;
    }
    ++*at;
    return false;
}

ALWAYS_INLINE recut_status take_item(const descent *d, const uint8_t **at) {
    const uint8_t *begin = *at;
    take_value(at);
    return items_add(d->found, begin, *at, d->err);
}

/* A value that is no array stands for a list of one, as programs that convert XML write it. A null stands for
 * none, unless a * has asked for it as an item. */
static recut_status take_items(const descent *d, bool keeps_null, const uint8_t **at) {
    if (**at == 'n' && !keeps_null) {
        *at += strlen("null");
        return RECUT_OK;
    }
    if (**at != '[') {
        return take_item(d, at);
    }
    while (has_more(at)) {
        TRY(take_item(d, at));
    }
    return RECUT_OK;
}

static recut_status descend(const descent *d, const path_step *step, const uint8_t **at);

/* The value has matched STEP. */
ALWAYS_INLINE recut_status take_match(const descent *d, const path_step *step, const uint8_t **at) {
    d->found->reach.matched = max_size(d->found->reach.matched, (size_t)(step + 1 - d->first));
    return step + 1 == d->end ? take_items(d, step->takes_all, at) : descend(d, step + 1, at);
}

static recut_status descend_array(const descent *d, const path_step *step, const uint8_t **at) {
    for (size_t index = 0; has_more(at); index++) {
        if (step->takes_all || index == step->index) {
            TRY(take_match(d, step, at));
        } else {
            take_value(at);
        }
    }
    return RECUT_OK;
}

/* Of a name that repeats, the first counts, as it does for keys. */
static recut_status descend_object(const descent *d, const path_step *step, const uint8_t **at) {
    TRY(items_open_holder(d->found, HOLDER_PARENT, *at, d->err));
    for (bool is_settled = false; has_more(at);) {
        const uint8_t *member = *at;
        const field name = take_value(at);
        *at = skip_colon(*at);
        if (step->takes_all) {
            TRY(items_open_holder(d->found, HOLDER_MEMBER, member, d->err));
            TRY(take_match(d, step, at));
            items_close_holder(d->found, *at);
        } else if (!is_settled && (name.is_encoded ? json_string_equals(name.raw, step->name)
                                                   : slice_equal(name.raw, step->name))) {
            is_settled = true;
            TRY(take_match(d, step, at));
        } else {
            take_value(at);
        }
    }
    items_close_holder(d->found, *at);
    return RECUT_OK;
}

static recut_status descend(const descent *d, const path_step *step, const uint8_t **at) {
    const uint8_t first = **at;
    if ((first | 0x20) != '{') {
        take_value(at);
        return RECUT_OK;
    }
    if (step->takes_all) {
        d->found->reach.opened = max_size(d->found->reach.opened, (size_t)(step + 1 - d->first));
    }
    return (first == '{' ? descend_object : descend_array)(d, step, at);
}

recut_status KERNEL(find_json_items)(const field_path *path, field root, item_list *found, recut_error *err) {
    const size_t steps = ARRAY_COUNT(path->steps);
    const slice value = field_source(root);
    const uint8_t *at = value.data;
    /* Nothing need follow a record that is a number or a word, so the kernels could not find its end. */
    if (root.kind != FIELD_OBJECT && root.kind != FIELD_ARRAY) {
        return steps == 0 && !field_is_null(root) ? items_add(found, at, at + value.length, err) : RECUT_OK;
    }
    const descent d = {path->steps.items, steps > 0 ? path->steps.items + steps : NULL, found, err};
    return steps > 0 ? descend(&d, path->steps.items, &at) : take_items(&d, false, &at);
}
