#include "table/arrow_batches.h"

#include "base/deferred_write.h"
#include "table/scan.h"

/* Below the first, a batch that is out of room moves to more. Columns of the second are a batch as they are.
 */
#define LEAST_BATCH_BYTES MIB
#define OWN_BATCH_BYTES (4 * MIB)

/* For the first offset, and for column_fill. */
enum { SPARE_BYTES = 32 };

/* One buffer of the batch. */
typedef struct batch_part {
    buffer *bytes;
    bool is_offsets;
    size_t added;   /* by the rows at hand */
    size_t planned; /* its next capacity */
} batch_part;

/* Where FROM is shorter than LENGTH, the rest is nulls. */
typedef struct value_copy {
    uint8_t *to;
    size_t length;
    slice from;
    bool is_offsets;
    uint32_t base; /* is added to those */
} value_copy;

static void copy_offsets(const value_copy *copy) {
    const uint32_t *restrict from = (const uint32_t *)(const void *)copy->from.data;
    uint32_t *restrict to = (uint32_t *)(void *)copy->to;
    const uint32_t base = copy->base;
    const size_t count = copy->from.length / sizeof *to;
    for (size_t i = 0; i < count; i++) {
        to[i] = base + from[i];
    }
    const uint32_t last = count > 0 ? to[count - 1] : base;
    for (size_t i = count, end = copy->length / sizeof *to; i < end; i++) {
        to[i] = last;
    }
}

static recut_status make_copies(void *context, uint64_t offset, slice list, recut_error *err) {
    (void)offset, (void)err;
    const value_copy *copy = (const value_copy *)(const void *)list.data;
    for (size_t left = list.length / sizeof *copy; left > 0; left--, copy++) {
        if (copy->is_offsets) {
            copy_offsets(copy);
            continue;
        }
        if (copy->from.length > 0) {
            memcpy(copy->to, copy->from.data, copy->from.length);
        }
        memset(copy->to + copy->from.length, 0, copy->length - copy->from.length);
    }
    pthread_rwlock_unlock(&((arrow_batcher *)context)->copying);
    return RECUT_OK;
}

static void await_copies(arrow_batcher *b) {
    pthread_rwlock_wrlock(&b->copying);
    pthread_rwlock_unlock(&b->copying);
}

static recut_status list_parts(arrow_batcher *b, column *to, const column *from, size_t count,
                               recut_error *err) {
    const batch_part own[] = {{&to->values, column_has_offsets(to), count * type_kinds[to->kind].width, 0},
                              {&to->text, false, from->text.length, 0}};
    TRY(buffer_append(&b->parts.bytes, own, (1 + kind_is_text(to->kind)) * sizeof *own, err));
    for (size_t i = 0; i < type_child_count(to->type); i++) {
        TRY(list_parts(b, &to->children[i], &from->children[i], column_child_length(from, count), err));
    }
    return RECUT_OK;
}

static recut_status claim_bytes(arrow_batcher *b, buffer *in, value_copy copy, recut_error *err) {
    copy.to = in->data + in->length;
    in->length += copy.length;
    return copy.length > 0 ? ARRAY_APPEND(b->copies, &copy, err) : RECUT_OK;
}

static recut_status claim(arrow_batcher *b, column *to, const column *from, size_t count, recut_error *err) {
    const size_t width = type_kinds[to->kind].width;
    value_copy values = {.length = count * width, .is_offsets = column_has_offsets(to)};
    if (from->length > 0 && width > 0) {
        values.from = (slice){from->values.data + (values.is_offsets ? width : 0), from->length * width};
    }
    if (values.is_offsets) {
        values.base = (uint32_t)(kind_is_text(to->kind) ? to->text.length : to->children->length);
    }
    TRY(claim_bytes(b, &to->values, values, err));
    if (kind_is_text(to->kind)) {
        value_copy text = {.length = from->text.length, .from = buffer_slice(&from->text)};
        TRY(claim_bytes(b, &to->text, text, err));
    }
    TRY(column_add_nulls_of(to, from, count, err));
    to->length += count;
    for (size_t i = 0; i < type_child_count(to->type); i++) {
        TRY(claim(b, &to->children[i], &from->children[i], column_child_length(from, count), err));
    }
    return RECUT_OK;
}

static void forget_memory(column *c) {
    c->values = c->text = (buffer){0};
    for (size_t i = 0; c->children != NULL && i < type_child_count(c->type); i++) {
        forget_memory(&c->children[i]);
    }
}

static void drop_rows(arrow_batcher *b) {
    forget_memory(&b->table);
    column_shrink(&b->table);
    batch_memory_release(b->memory);
    b->memory = NULL;
    b->rows = 0;
}

static recut_status give(arrow_batcher *b, column *table, size_t rows, batch_memory *memory,
                         recut_error *err) {
    struct ArrowArray array;
    table->length = rows;
    TRY(arrow_export_column(table, b->wanted, rows, memory, &array, err));
    recut_status status = b->receiver.take(b->receiver.context, &array, err);
    arrow_array_release(&array);
    return status;
}

static recut_status hand_over(void *context, recut_error *err) {
    arrow_batcher *b = context;
    await_copies(b);
    recut_status status = b->rows > 0 ? give(b, &b->table, b->rows, b->memory, err) : RECUT_OK;
    drop_rows(b);
    return status;
}

/* The rows to come are likely to be much like those so far, which take BYTES with those at hand. Doubling
 * keeps the memory that is never filled in proportion. A part that is still empty gets a share too. */
static size_t plan_parts(arrow_batcher *b, size_t bytes, bool keeps_rows) {
    const size_t count = ARRAY_COUNT(b->parts);
    size_t target = min_size(2 * bytes, TABLE_BATCH_BYTES);
    target = target >= LEAST_BATCH_BYTES ? round_up_size(target, HUGE_PAGE) : target;
    const size_t share = target / 64 / max_size(count, 1);
    const size_t overhead = count * (share + SPARE_BYTES + BATCH_ALIGNMENT);
    const size_t room = target - min_size(overhead, target / 4);
    size_t total = 0;
    for (batch_part *p = b->parts.items; p < b->parts.items + count; p++) {
        size_t likely = (p->bytes->length + p->added) * room / max_size(bytes, 1);
        size_t needed = (keeps_rows ? p->bytes->length : 0) + p->added;
        total += p->planned = round_up_size(max_size(likely, needed) + share + SPARE_BYTES, BATCH_ALIGNMENT);
    }
    return total;
}

static recut_status make_room(arrow_batcher *b, size_t held, size_t added, recut_error *err) {
    const bool keeps_rows = held < LEAST_BATCH_BYTES && b->rows < TABLE_BATCH_BYTES;
    const size_t size = plan_parts(b, held + added, keeps_rows);
    TRY(keeps_rows ? RECUT_OK : hand_over(b, err));
    await_copies(b);
    uint8_t *at = NULL;
    batch_memory *memory = batch_memory_new(size, &at);
    if (memory == NULL) {
        return FAIL_MEMORY(err);
    }
    for (batch_part *p = b->parts.items; p < b->parts.items + ARRAY_COUNT(b->parts); at += p++->planned) {
        if (p->bytes->length > 0) {
            memcpy(at, p->bytes->data, p->bytes->length);
        } else if (p->is_offsets) {
            memset(at, 0, p->bytes->length = sizeof(uint32_t));
        }
        *p->bytes = (buffer){at, p->bytes->length, p->planned};
    }
    batch_memory_release(b->memory);
    b->memory = memory;
    return RECUT_OK;
}

static recut_status add_rows(arrow_batcher *b, const column *from, size_t rows, recut_error *err) {
    b->copies.bytes.length = 0;
    TRY(ARRAY_RESERVE(b->copies, 0, err));
    for (size_t i = 0; i < ARRAY_COUNT(*b->wanted); i++) {
        size_t index = b->wanted->items[i];
        TRY(claim(b, &b->table.children[index], &from->children[index], rows, err));
    }
    b->rows += rows;
    pthread_rwlock_rdlock(&b->copying);
    return write_after_turn((offset_writer){make_copies, b}, 0, (slice){0}, &b->copies.bytes, err);
}

static recut_status take(void *context, column *table, size_t rows, const findings *misfits,
                         recut_error *err) {
    (void)misfits;
    arrow_batcher *b = context;
    TRY(write_before_turn_ends(err));
    b->parts.bytes.length = 0;
    for (size_t i = 0; i < ARRAY_COUNT(*b->wanted); i++) {
        size_t index = b->wanted->items[i];
        TRY(list_parts(b, &b->table.children[index], &table->children[index], rows, err));
    }
    size_t held = 0;
    size_t added = 0;
    bool fits = b->rows < TABLE_BATCH_BYTES;
    for (size_t i = 0; i < ARRAY_COUNT(b->parts); i++) {
        const batch_part *p = &b->parts.items[i];
        held += p->bytes->length;
        added += p->added;
        fits &= p->bytes->length + p->added + SPARE_BYTES <= p->bytes->capacity;
    }
    if (added >= OWN_BATCH_BYTES) {
        TRY(hand_over(b, err));
        return give(b, table, rows, NULL, err);
    }
    TRY(fits ? RECUT_OK : make_room(b, held, added, err));
    recut_status status = add_rows(b, table, rows, err);
    if (status != RECUT_OK) {
        await_copies(b);
        drop_rows(b);
    }
    return status;
}

static recut_status begin(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err) {
    arrow_batcher *b = context;
    if (b->receiver.start_over != NULL) {
        b->receiver.start_over(b->receiver.context);
    }
    b->wanted = wanted;
    return column_init(&b->table, &schema->columns, err);
}

/* The columns borrow their schema, which may not outlast this. */
static recut_status end(void *context, recut_error *err) {
    arrow_batcher *b = context;
    recut_status status = hand_over(b, err);
    column_free(&b->table);
    return status;
}

table_receiver arrow_batcher_init(arrow_batcher *b, arrow_receiver receiver) {
    *b = (arrow_batcher){.receiver = receiver, .copying = PTHREAD_RWLOCK_INITIALIZER};
    return (table_receiver){b, begin, take, .end = end};
}

void arrow_batcher_free(arrow_batcher *b) {
    buffer_free(&b->parts.bytes);
    buffer_free(&b->copies.bytes);
    pthread_rwlock_destroy(&b->copying);
}
