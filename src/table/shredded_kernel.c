#include "table/shredded_kernel.h"

#include "simd/block.h"
#include "table/plain_scalar.h"

/* Each loop returns how many fields it took. C has room for the values of all, and for a flag each at NULLS,
 * which the loop sets. */

ALWAYS_INLINE size_t take_scalars(type_kind kind, const appender *a, column *c, const field *fields,
                                  size_t count, uint8_t *restrict nulls) {
    const size_t size = plain_scalar_size(kind);
    const bool is_typed = a->decoder.framing->syntax->has_typed_values;
    const field_kind plain = is_typed ? FIELD_LITERAL : FIELD_TEXT;
    const uint8_t mark = is_typed ? '.' : decimal_mark_of(&a->spelling, c->type);
    const evidence *const e = evidence_to_check(a, c);
    uint8_t *const restrict out = c->values.data + c->values.length;
    size_t i = 0;
    for (; i < count; i++) {
        const slice text = fields[i].raw;
        nulls[i] = text.length == 0;
        if (text.length == 0 && fields[i].kind <= FIELD_TEXT) {
            memset(out + i * size, 0, size);
        } else if (UNLIKELY(fields[i].kind != plain ||
                            !parse_plain_scalar(kind, mark, e, text, out + i * size))) {
            break;
        }
    }
    c->values.length += i * size;
    return i;
}

static size_t take_plain_scalars(const appender *a, column *c, const field *fields, size_t count,
                                 uint8_t *nulls) {
    switch (plain_scalar_kind(a, c)) {
    case TYPE_BOOL:
        return take_scalars(TYPE_BOOL, a, c, fields, count, nulls);
    case TYPE_INT64:
        return take_scalars(TYPE_INT64, a, c, fields, count, nulls);
    case TYPE_FLOAT64:
        return take_scalars(TYPE_FLOAT64, a, c, fields, count, nulls);
    case TYPE_DATE:
        return take_scalars(TYPE_DATE, a, c, fields, count, nulls);
    case TYPE_TIMESTAMP:
        return take_scalars(TYPE_TIMESTAMP, a, c, fields, count, nulls);
    case TYPE_TIMESTAMP_UTC:
        return take_scalars(TYPE_TIMESTAMP_UTC, a, c, fields, count, nulls);
    default:
        return 0;
    }
}

/* It writes only the offsets. */
static size_t measure_texts(const appender *a, const column *c, const field *fields, size_t count,
                            uint8_t *restrict nulls) {
    const bool is_typed = a->decoder.framing->syntax->has_typed_values;
    const evidence *e = evidence_to_check(a, c);
    const bool is_known = e == NULL || (is_typed ? evidence_covers_strings(e) : evidence_covers_any_text(e));
    const bool is_plain = is_known && !a->trims_text && !a->policy.empty_text_is_null;
    const unsigned kinds =
        1U << FIELD_MISSING | 1U << FIELD_NULL | (unsigned)is_plain << (is_typed ? FIELD_STRING : FIELD_TEXT);
    uint32_t *const restrict offsets = (uint32_t *)(void *)c->values.data + c->length;
    uint32_t end = offsets[0];
    size_t i = 0;
    for (; i < count && (kinds >> fields[i].kind & 1) != 0; i++) {
        nulls[i] = fields[i].kind <= FIELD_NULL;
        offsets[i + 1] = end += (uint32_t)fields[i].raw.length;
    }
    return i;
}

static recut_status copy_texts(appender *a, column *c, const field *fields, size_t count, recut_error *err) {
    const uint32_t *offsets = (const uint32_t *)(void *)c->values.data + c->length;
    const size_t added = offsets[count] - offsets[0];
    TRY(buffer_reserve(&c->text, added, err));
    uint8_t *out = c->text.data + c->text.length;
    for (size_t i = 0; i < count; i++) {
        const size_t length = fields[i].raw.length;
        const uint8_t *from = length > 0 ? fields[i].raw.data : (const uint8_t *)offsets;
        size_t at = 0;
        do {
            block_store(out + at, block_load(from + at));
        } while ((at += BLOCK) < length);
        out += length;
    }
    a->bytes += added;
    c->text.length += added;
    c->values.length += count * sizeof *offsets;
    return RECUT_OK;
}

/* Makes room for COUNT more values, and *NULLS for their flags, which count once add_taken has seen them. */
static recut_status make_room(column *c, size_t count, uint8_t **nulls, recut_error *err) {
    TRY(buffer_reserve(&c->values, count * sizeof(int64_t), err));
    TRY(buffer_reserve(&c->nulls, c->length + count - c->nulls.length, err));
    *nulls = c->nulls.data + c->length;
    return RECUT_OK;
}

static void add_taken(column *c, size_t taken) {
    const uint8_t *last = taken > 0 ? memrchr(c->nulls.data + c->length, 1, taken) : NULL;
    if (last != NULL) {
        memset(c->nulls.data + c->nulls.length, 0, c->length - c->nulls.length);
        c->nulls.length = (size_t)(last + 1 - c->nulls.data);
    }
    c->length += taken;
}

static recut_status append_values(appender *a, column *c, const field *fields, size_t count,
                                  recut_error *err) {
    /* Where the loop takes nothing, it is tried less and less often. */
    for (size_t skipped = 1; count > 0;) {
        uint8_t *nulls = NULL;
        TRY(make_room(c, count, &nulls, err));
        const bool is_text = c->kind == TYPE_STRING;
        const size_t taken = (is_text ? measure_texts(a, c, fields, count, nulls)
                                      : take_plain_scalars(a, c, fields, count, nulls));
        TRY(is_text ? copy_texts(a, c, fields, taken, err) : RECUT_OK);
        add_taken(c, taken);
        skipped = min_size(taken > 0 ? 1 : 2 * skipped, count - taken);
        TRY(skipped > 0 ? append_column(a, c, c->length, fields + taken, 1, skipped, err) : RECUT_OK);
        fields += taken + skipped;
        count -= taken + skipped;
    }
    return RECUT_OK;
}

static recut_status append_node(appender *a, column *c, size_t row, const shred_node *node, size_t count,
                                recut_error *err);

static recut_status append_lists(appender *a, column *c, const shred_node *node, size_t count,
                                 recut_error *err) {
    uint8_t *nulls = NULL;
    TRY(make_room(c, count, &nulls, err));
    const uint32_t *states = node->states;
    uint32_t *const restrict offsets = (uint32_t *)(void *)c->values.data + c->length;
    const uint32_t first = offsets[0];
    uint32_t end = first;
    for (size_t i = 0; i < count; i++) {
        nulls[i] = states[i] < SHRED_PRESENT;
        offsets[i + 1] = end += shred_item_count(states[i]);
    }
    c->values.length += count * sizeof *offsets;
    add_taken(c, count);
    a->bytes += (end - first) * c->children->row_bytes;
    return end > first ? append_node(a, c->children, first, node->children, end - first, err) : RECUT_OK;
}

/* The evidence of an element that is mere text is the struct's own. */
static void note_mere_texts(appender *a, const column *c, const shred_node *node, size_t count) {
    const shred_node *own = node->own_text;
    if (own == NULL || own->role != SHRED_VALUE || evidence_to_check(a, c) == NULL ||
        evidence_covers_any_text(c->evidence)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (node->states[i] == SHRED_MERE_TEXT && own->fields[i].kind == FIELD_TEXT) {
            note_text(a, c, &own->fields[i]);
        }
    }
}

static recut_status append_structs(appender *a, column *c, const shred_node *node, size_t count,
                                   recut_error *err) {
    const size_t row = c->length;
    uint8_t *nulls = NULL;
    TRY(make_room(c, count, &nulls, err));
    const uint32_t *states = node->states;
    for (size_t i = 0; i < count; i++) {
        nulls[i] = states[i] < SHRED_PRESENT;
    }
    const bool has_any = memchr(nulls, 0, count) != NULL;
    add_taken(c, count);
    note_mere_texts(a, c, node, count);
    return has_any ? KERNEL(append_shredded)(a, c->children, row, node, count, err) : RECUT_OK;
}

static recut_status append_node(appender *a, column *c, size_t row, const shred_node *node, size_t count,
                                recut_error *err) {
    TRY(node->role != SHRED_SKIPPED ? column_prepare(c, row, err) : RECUT_OK);
    switch (node->role) {
    case SHRED_VALUE:
        return append_values(a, c, node->fields, count, err);
    case SHRED_SOURCE:
        return append_column(a, c, row, node->fields, 1, count, err);
    case SHRED_STRUCT:
        return append_structs(a, c, node, count, err);
    case SHRED_LIST:
        return append_lists(a, c, node, count, err);
    default:
        return RECUT_OK;
    }
}

recut_status KERNEL(append_shredded)(appender *a, column *columns, size_t row, const shred_node *parent,
                                     size_t count, recut_error *err) {
    for (size_t i = 0; i < parent->child_count; i++) {
        TRY(append_node(a, &columns[i], row, &parent->children[i], count, err));
    }
    return RECUT_OK;
}
