#include "table/arrow_export.h"

#include "base/os.h"
#include "base/platform/resources.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* What one schema owns. The children are followed by pointers to them, and then by the name. */
typedef struct {
    char format[16];
    struct ArrowSchema children[];
} schema_memory;

/* One pair, each part after its length. Arrow's own extension for JSON would take the methods of strings from
 * the column in Polars and pandas. */
static const struct {
    int32_t count, key_length;
    char key[12];
    int32_t value_length;
    char value[4];
} json_metadata = {
    1, 12, {'r', 'e', 'c', 'u', 't', '.', 'f', 'o', 'r', 'm', 'a', 't'}, 4, {'j', 's', 'o', 'n'}};

static void release_schema(struct ArrowSchema *schema) {
    for (int64_t i = 0; i < schema->n_children; i++) {
        if (schema->children[i]->release != NULL) {
            schema->children[i]->release(schema->children[i]);
        }
    }
    free(schema->private_data);
    schema->release = NULL;
}

static recut_status export_field(const data_type *type, const column_list *wanted, slice name,
                                 struct ArrowSchema *schema, recut_error *err) {
    size_t count = wanted != NULL ? ARRAY_COUNT(*wanted) : type_child_count(type);
    schema_memory *own =
        os_calloc(1, sizeof *own + count * (sizeof *schema + sizeof schema) + name.length + 1);
    if (own == NULL) {
        return FAIL_MEMORY(err);
    }
    struct ArrowSchema **children = (void *)(own->children + count);
    snprintf(own->format, sizeof own->format, "%s", type_kinds[type->kind].arrow_format);
    if (type->kind == TYPE_DECIMAL) {
        snprintf(own->format, sizeof own->format, "d:%d,%d", type->precision, type->scale);
    }
    *schema = (struct ArrowSchema){.format = own->format,
                                   .name = memcpy(children + count, name.data, name.length),
                                   .metadata = type->kind == TYPE_JSON ? (const char *)&json_metadata : NULL,
                                   .flags = ARROW_FLAG_NULLABLE,
                                   .children = children,
                                   .release = release_schema,
                                   .private_data = own};
    for (size_t i = 0; i < count; i++) {
        children[schema->n_children++] = &own->children[i];
        size_t child = wanted != NULL ? wanted->items[i] : i;
        TRY(export_field(&type->children.items[child], NULL, name_at(&type->names, child), children[i], err));
    }
    if (type->kind == TYPE_MAP) {
        own->children->flags = own->children->children[MAP_KEY]->flags = 0;
    }
    return RECUT_OK;
}

recut_status arrow_export_type(const data_type *type, const column_list *wanted, struct ArrowSchema *schema,
                               recut_error *err) {
    *schema = (struct ArrowSchema){0};
    recut_status status = export_field(type, wanted, slice_of(""), schema, err);
    if (status != RECUT_OK && schema->release != NULL) {
        schema->release(schema);
    }
    schema->flags = 0;
    return status;
}

struct batch_memory {
    atomic_size_t references;
};

/* Huge pages spare most of the faults. Only whole, aligned ones can be had. */
batch_memory *batch_memory_new(size_t size, uint8_t **bytes) {
    const size_t alignment = size >= HUGE_PAGE / 2 ? HUGE_PAGE : BATCH_ALIGNMENT;
    size = (size + alignment - 1) / alignment * alignment;
    batch_memory *memory = os_malloc(sizeof *memory + alignment + size);
    if (memory != NULL) {
        atomic_init(&memory->references, 1);
        *bytes = (uint8_t *)(memory + 1) + -(uintptr_t)(memory + 1) % alignment;
    }
    if (memory != NULL && alignment == HUGE_PAGE) {
        platform_prefer_huge_pages(*bytes, size);
    }
    return memory;
}

void batch_memory_release(batch_memory *memory) {
    if (memory != NULL && --memory->references == 0) {
        free(memory);
    }
}

enum { VALIDITY, VALUES, TEXT, MOST_BUFFERS };

/* What one array owns. The children are followed by pointers to them. */
typedef struct {
    const void *buffers[MOST_BUFFERS];
    batch_memory *shared; /* NULL, or it holds the values and the text */
    struct ArrowArray children[];
} array_memory;

static void release_array(struct ArrowArray *array) {
    array_memory *own = array->private_data;
    for (int64_t i = 0; i < array->n_children; i++) {
        arrow_array_release(array->children[i]);
    }
    for (size_t i = 0; i < (own->shared != NULL ? VALUES : MOST_BUFFERS); i++) {
        free((void *)own->buffers[i]);
    }
    batch_memory_release(own->shared);
    free(own);
    array->release = NULL;
}

/* Turns FLAGS, each 0 or 1, into LENGTH bits in place; those past its length are 0. Returns how many are set.
 */
static size_t pack_bits(buffer *flags, size_t length, uint8_t inverted) {
    size_t set = 0;
    for (size_t at = 0; at < length; at += 8) {
        uint64_t eight = 0;
        if (at < flags->length) {
            memcpy(&eight, flags->data + at, min_size(8, flags->length - at));
        }
        set += eight * 0x0101010101010101 >> 56;
        flags->data[at / 8] = (uint8_t)(eight * 0x0102040810204080 >> 56) ^ inverted;
    }
    return set;
}

static const void *take_bytes(buffer *b) {
    const void *bytes = b->data;
    *b = (buffer){0};
    return bytes;
}

static recut_status export_buffers(column *c, struct ArrowArray *array, recut_error *err) {
    if (c->nulls.length > 0) {
        TRY(buffer_reserve(&c->nulls, c->length / 8 + 1, err));
        array->null_count = (int64_t)pack_bits(&c->nulls, c->length, 0xFF);
        array->buffers[VALIDITY] = take_bytes(&c->nulls);
    }
    if (c->kind == TYPE_BOOL) {
        pack_bits(&c->values, c->length, 0);
    }
    if (kind_is_text(c->kind)) {
        TRY(buffer_reserve(&c->text, 0, err));
        array->buffers[TEXT] = take_bytes(&c->text);
    }
    if (c->kind != TYPE_STRUCT) {
        array->buffers[VALUES] = take_bytes(&c->values);
    }
    c->length = 0;
    return RECUT_OK;
}

static recut_status export_column(column *c, const column_list *wanted, size_t length, batch_memory *shared,
                                  struct ArrowArray *array, recut_error *err) {
    size_t count = wanted != NULL ? ARRAY_COUNT(*wanted) : type_child_count(c->type);
    /* Arrow's offsets are signed. Only a huge record that decoding has lengthened gets this far. */
    if (c->text.length > INT32_MAX) {
        return FAIL(err, RECUT_LIMIT,
                    "a value takes about 2G or more as UTF-8, which an Arrow column cannot hold");
    }
    TRY(c->kind != TYPE_STRUCT || c->length < length ? column_fill(c, length, err) : RECUT_OK);
    array_memory *own = os_calloc(1, sizeof *own + count * (sizeof *array + sizeof array));
    if (own == NULL) {
        return FAIL_MEMORY(err);
    }
    if ((own->shared = shared) != NULL) {
        shared->references++;
    }
    *array = (struct ArrowArray){.length = (int64_t)length,
                                 .n_buffers = c->kind == TYPE_STRUCT  ? 1
                                              : kind_is_text(c->kind) ? 3
                                                                      : 2,
                                 .buffers = own->buffers,
                                 .children = (void *)(own->children + count),
                                 .release = release_array,
                                 .private_data = own};
    size_t child_length = column_child_length(c, length);
    for (size_t i = 0; i < count; i++) {
        array->children[array->n_children++] = &own->children[i];
        column *child = &c->children[wanted != NULL ? wanted->items[i] : i];
        TRY(export_column(child, NULL, child_length, shared, &own->children[i], err));
    }
    return export_buffers(c, array, err);
}

recut_status arrow_export_column(column *c, const column_list *wanted, size_t length, batch_memory *shared,
                                 struct ArrowArray *array, recut_error *err) {
    *array = (struct ArrowArray){0};
    recut_status status = export_column(c, wanted, length, shared, array, err);
    if (status != RECUT_OK) {
        arrow_array_release(array);
    }
    return status;
}
