#include "table/column.h"

#include "base/os.h"

#include <stdlib.h>

enum { OFFSET_BYTES = sizeof(uint32_t) };

static size_t child_count(const column *c) {
    return c->children != NULL ? type_child_count(c->type) : 0;
}

recut_status column_init(column *c, const data_type *type, recut_error *err) {
    size_t count = type_child_count(type);
    c->type = type;
    c->kind = type->kind;
    c->is_inferred = type->is_inferred;
    c->evidence = type->sample; /* so the tight loops leave what is unlike it to the check */
    c->row_bytes = type_kinds[type->kind].width + 1;
    if (count > 0 && (c->children = os_calloc(count, sizeof *c->children)) == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < count; i++) {
        column *child = &c->children[i];
        child->parent = c;
        child->name = name_at(&type->names, i);
        TRY(column_init(child, &type->children.items[i], err));
        c->row_bytes += c->kind == TYPE_STRUCT ? child->row_bytes : 0;
    }
    return RECUT_OK;
}

void column_shrink(column *c) {
    for (size_t i = 0; i < child_count(c); i++) {
        column_shrink(&c->children[i]);
    }
    buffer_free(&c->values);
    buffer_free(&c->text);
    buffer_free(&c->nulls);
    c->length = 0;
}

static void free_children(column *c) {
    for (size_t i = 0; i < child_count(c); i++) {
        free_children(&c->children[i]);
    }
    free(c->children);
}

void column_free(column *c) {
    column_shrink(c);
    free_children(c);
    *c = (column){0};
}

size_t column_capacity(const column *c) {
    size_t capacity = c->values.capacity + c->text.capacity + c->nulls.capacity;
    for (size_t i = 0; i < child_count(c); i++) {
        capacity += column_capacity(&c->children[i]);
    }
    return capacity;
}

static recut_status extend(buffer *b, size_t length, uint8_t byte, recut_error *err) {
    TRY(buffer_reserve(b, length - b->length, err));
    memset(b->data + b->length, byte, length - b->length);
    b->length = length;
    return RECUT_OK;
}

/* Buffers that have room always have their first offset, so column_prepare need not look. */
recut_status column_fill(column *c, size_t length, recut_error *err) {
    enum { SPARE_BYTES = 16 };
    size_t width = type_kinds[c->kind].width;
    size_t added = length - c->length;
    TRY(buffer_reserve(&c->values, OFFSET_BYTES + added * width + SPARE_BYTES, err));
    if (column_has_offsets(c)) {
        uint32_t *offsets = (uint32_t *)(void *)c->values.data;
        uint32_t end = (uint32_t)column_end_offset(c);
        for (size_t i = c->length; i <= length; i++) {
            offsets[i] = end;
        }
        c->values.length = (length + 1) * OFFSET_BYTES;
    } else {
        TRY(extend(&c->values, length * width, 0, err));
    }
    if (added > 0) {
        TRY(extend(&c->nulls, c->length, 0, err));
        TRY(extend(&c->nulls, length, 1, err));
    }
    c->length = length;
    return RECUT_OK;
}

void column_truncate(column *c, size_t length) {
    if (length < c->length) {
        c->values.length -= (c->length - length) * type_kinds[c->kind].width;
        c->nulls.length = min_size(c->nulls.length, length);
        c->length = length;
    }
    size_t below = column_has_offsets(c) ? column_end_offset(c) : length;
    c->text.length = kind_is_text(c->kind) ? below : 0;
    for (size_t i = 0; i < child_count(c); i++) {
        column_truncate(&c->children[i], below);
    }
}

recut_status column_pad_nulls(column *c, size_t length, recut_error *err) {
    return extend(&c->nulls, length, 0, err);
}

recut_status column_add_nulls_of(column *c, const column *from, size_t count, recut_error *err) {
    if (from->nulls.length > 0) {
        TRY(column_pad_nulls(c, c->length, err));
        TRY(buffer_append(&c->nulls, from->nulls.data, from->nulls.length, err));
    }
    if (from->length < count) {
        TRY(column_pad_nulls(c, c->length + from->length, err));
        TRY(extend(&c->nulls, c->length + count, 1, err));
    }
    return RECUT_OK;
}

static void exchange_rows(column *a, column *b) {
    column held = *a;
    a->length = b->length;
    a->values = b->values;
    a->text = b->text;
    a->nulls = b->nulls;
    b->length = held.length;
    b->values = held.values;
    b->text = held.text;
    b->nulls = held.nulls;
    for (size_t i = 0; i < child_count(a); i++) {
        exchange_rows(&a->children[i], &b->children[i]);
    }
}

void column_take_rows(column *c, column *from, size_t most_kept) {
    column_truncate(c, 0);
    /* Or each column in turn could come to hold as much as all of them need. */
    if (column_capacity(c) > most_kept) {
        column_shrink(c);
    }
    exchange_rows(c, from);
}
