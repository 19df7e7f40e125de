/* The levels are made in place, a depth at a time. There is first one for each row. An optional column raises
 * the definition level where it has a value, and a list then puts one level for each item in place of its
 * own. */
#include "parquet/flatten.h"

#include "parquet/plain.h"

typedef struct {
    page_content *page;
    size_t start;        /* of these rows' levels, in the page */
    uint8_t defined;     /* the definition level where nothing so far is null or empty */
    uint8_t within_list; /* the least at which the innermost list has an item, and so the column a row */
    uint8_t depth;       /* in lists */
} levels;

static const uint32_t *column_offsets(const column *c) {
    return (const uint32_t *)(const void *)c->values.data;
}

static void raise_where_present(levels *l, row_range r) {
    uint8_t *restrict definitions = l->page->definitions.data + l->start;
    const size_t count = l->page->definitions.length - l->start;
    const uint8_t within_list = l->within_list;
    const size_t end = range_filled_end(r);
    l->defined++;
    if (count == r.to - r.from) {
        const uint8_t *restrict nulls = r.column->nulls.data;
        const size_t flagged_end = max_size(r.from, min_size(end, r.column->nulls.length));
        for (size_t row = r.from; row < flagged_end; row++) {
            definitions[row - r.from] += nulls[row] ^ 1;
        }
        for (size_t i = flagged_end - r.from; i < end - r.from; i++) {
            definitions[i]++;
        }
    } else if (range_value_count(r) == r.to - r.from) {
        for (size_t i = 0; i < count; i++) {
            definitions[i] = (uint8_t)(definitions[i] + (definitions[i] >= within_list));
        }
    } else {
        for (size_t i = 0, row = r.from; row < end; i++) {
            bool has_row = definitions[i] >= within_list;
            definitions[i] += (uint8_t)(has_row & !column_is_null(r.column, row));
            row += has_row;
        }
    }
}

static recut_status expand_lists(levels *l, row_range r, buffer *spare, recut_error *err) {
    buffer *definitions = &l->page->definitions;
    buffer *repetitions = &l->page->repetitions;
    const size_t count = definitions->length - l->start;
    const row_range items = range_below(r, 0);
    const size_t item_count = items.to - items.from;
    spare->length = 0;
    TRY(buffer_append(spare, definitions->data + l->start, count, err));
    TRY(buffer_append(spare, repetitions->data + l->start, count, err));
    TRY(buffer_reserve(definitions, item_count, err));
    TRY(buffer_reserve(repetitions, item_count, err));

    /* All are set as a list's later items, and then the first of each is put right. */
    uint8_t *restrict new_definitions =
        memset(definitions->data + l->start, ++l->defined, count + item_count);
    uint8_t *restrict new_repetitions = memset(repetitions->data + l->start, ++l->depth, count + item_count);
    const uint8_t *old = spare->data;
    const uint32_t *offsets = column_offsets(r.column);
    const uint8_t within_list = l->within_list;
    size_t made = 0;
    for (size_t i = 0, row = r.from, end = range_filled_end(r); i < count; i++) {
        bool has_row = old[i] >= within_list;
        size_t length = has_row && row < end ? offsets[row + 1] - offsets[row] : 0;
        new_definitions[made] = (uint8_t)(old[i] + (length > 0));
        new_repetitions[made] = old[count + i];
        made += length + (length == 0);
        row += has_row;
    }
    definitions->length = repetitions->length = l->start + made;
    l->within_list = l->defined;
    return RECUT_OK;
}

/* Most values are short, and a copy of a fixed length is quicker. Both buffers are padded. */
static inline uint8_t *put_byte_array(uint8_t *out, const uint8_t *bytes, uint32_t length) {
    enum { SHORT_BYTES = 32 };
    memcpy(out, &length, LENGTH_BYTES);
    if (length <= SHORT_BYTES) {
        memcpy(out + LENGTH_BYTES, bytes, SHORT_BYTES);
    } else {
        memcpy(out + LENGTH_BYTES, bytes, length);
    }
    return out + LENGTH_BYTES + length;
}

/* In each of these R has values, and lies within its column. A null is written too, and then written over. */

static uint8_t *put_texts(row_range r, uint8_t *out) {
    static const uint8_t no_text[BUFFER_PADDING];
    const column *c = r.column;
    const uint32_t *offsets = column_offsets(c);
    const uint8_t *text = c->text.data != NULL ? c->text.data : no_text;
    const uint8_t *nulls = c->nulls.data;
    size_t row = r.from;
    for (size_t flagged_end = min_size(r.to, c->nulls.length); row < flagged_end; row++) {
        uint8_t *end = put_byte_array(out, text + offsets[row], offsets[row + 1] - offsets[row]);
        out = nulls[row] != 0 ? out : end;
    }
    for (; row < r.to; row++) {
        out = put_byte_array(out, text + offsets[row], offsets[row + 1] - offsets[row]);
    }
    return out;
}

/* WIDTH is at most 8. */
static uint8_t *put_as_they_are(row_range r, size_t width, uint8_t *out) {
    const uint8_t *values = r.column->values.data;
    const uint8_t *nulls = r.column->nulls.data;
    size_t row = r.from;
    for (size_t flagged_end = min_size(r.to, r.column->nulls.length); row < flagged_end; row++) {
        memcpy(out, values + row * width, sizeof(uint64_t));
        out += width & ((size_t)nulls[row] - 1);
    }
    memcpy(out, values + row * width, (r.to - row) * width);
    return out + (r.to - row) * width;
}

/* Decimals and narrow integers, whose width or byte order changes. */
static uint8_t *put_converted(row_range r, size_t width, uint8_t *out) {
    const column *c = r.column;
    const size_t own_width = type_kinds[c->kind].width;
    for (size_t row = r.from; row < r.to; row++) {
        const uint8_t *value = c->values.data + row * own_width;
        uint64_t words[2];
        memset(words, value[own_width - 1] < 0x80 ? 0 : 0xFF, sizeof words);
        memcpy(words, value, own_width);
        uint64_t big_endian[2] = {big_endian64(words[1]), big_endian64(words[0])};
        memcpy(out, width == sizeof words ? big_endian : words, sizeof words);
        out += column_is_null(c, row) ? 0 : width;
    }
    return out;
}

static uint8_t *put_empty_structs(size_t count, uint8_t *out) {
    static const uint8_t text[BUFFER_PADDING] = EMPTY_STRUCT_TEXT;
    for (size_t i = 0; i < count; i++) {
        out = put_byte_array(out, text, sizeof EMPTY_STRUCT_TEXT - 1);
    }
    return out;
}

static recut_status append_values(const parquet_leaf *leaf, row_range r, page_content *to, recut_error *err) {
    const column *c = r.column;
    const size_t count = range_value_count(r);
    if (count == 0) {
        return RECUT_OK;
    }
    r.to = range_filled_end(r);
    size_t bytes = kind_is_text(c->kind)
                       ? count * LENGTH_BYTES + column_offset_at(c, r.to) - column_offset_at(c, r.from)
                   : c->kind == TYPE_STRUCT ? count * (LENGTH_BYTES + sizeof EMPTY_STRUCT_TEXT)
                                            : count * leaf->width;
    TRY(buffer_reserve(&to->values, bytes, err));
    uint8_t *out = to->values.data + to->values.length;
    bool is_converted = c->kind == TYPE_DECIMAL || type_kinds[c->kind].width != leaf->width;
    out = kind_is_text(c->kind)    ? put_texts(r, out)
          : c->kind == TYPE_STRUCT ? put_empty_structs(count, out)
          : is_converted           ? put_converted(r, leaf->width, out)
                                   : put_as_they_are(r, leaf->width, out);
    to->values.length = (size_t)(out - to->values.data);
    to->value_count += count;
    return RECUT_OK;
}

static recut_status append_levels(buffer *b, uint8_t level, size_t count, recut_error *err) {
    TRY(buffer_reserve(b, count, err));
    memset(b->data + b->length, level, count);
    b->length += count;
    return RECUT_OK;
}

recut_status flatten_rows(const parquet_leaf *leaf, row_range rows, page_content *to, buffer *spare,
                          recut_error *err) {
    levels l = {.page = to, .start = to->definitions.length};
    rows = leaf->content == LEAF_OF_ITEMS ? range_along(rows, &leaf->path, 0) : rows;
    TRY(append_levels(&to->definitions, 0, rows.to - rows.from, err));
    if (leaf->content == LEAF_OF_ITEMS) {
        raise_where_present(&l, rows);
        return append_values(leaf, rows, to, err);
    }
    TRY(leaf->most_repetition > 0 ? append_levels(&to->repetitions, 0, rows.to - rows.from, err) : RECUT_OK);
    const data_type *grandparent = NULL;
    for (size_t i = 0; i < ARRAY_COUNT(leaf->path); i++) {
        const data_type *parent = rows.column->type;
        TRY(kind_has_items(parent->kind) ? expand_lists(&l, rows, spare, err) : RECUT_OK);
        rows = range_below(rows, leaf->path.items[i]);
        if (!child_is_required(grandparent, parent, leaf->path.items[i])) {
            raise_where_present(&l, rows);
        }
        grandparent = parent;
    }
    return append_values(leaf, rows, to, err);
}

/* LISTS hold the rows of a related table, and are numbered from FIRST. */
static void put_parents(row_range lists, uint64_t first, uint64_t *out) {
    enum { USUAL_ITEMS = 4 }; /* written whatever the length, into the padding if need be */
    const uint32_t *offsets = column_offsets(lists.column);
    for (size_t row = lists.from, end = range_filled_end(lists); row < end; row++, first++) {
        const size_t length = offsets[row + 1] - offsets[row];
        for (size_t i = 0; i < USUAL_ITEMS; i++) {
            out[i] = first;
        }
        for (size_t i = USUAL_ITEMS; i < length; i++) {
            out[i] = first;
        }
        out += length;
    }
}

recut_status flatten_numbers(const parquet_leaf *leaf, row_range rows, uint64_t *count, page_content *to,
                             recut_error *err) {
    const row_range items = range_along(rows, &leaf->path, 0);
    const row_range numbered = leaf->content == LEAF_OF_IDS ? items : range_along(rows, &leaf->path, 1);
    const size_t length = items.to - items.from;
    const uint64_t first = *count + 1;
    TRY(append_levels(&to->definitions, 1, length, err));
    TRY(buffer_reserve(&to->values, length * sizeof first, err));
    uint64_t *out = (uint64_t *)(void *)(to->values.data + to->values.length);
    if (leaf->content == LEAF_OF_PARENTS) {
        put_parents(numbered, first, out);
    }
    for (size_t i = 0; leaf->content == LEAF_OF_IDS && i < length; i++) {
        out[i] = first + i;
    }
    to->values.length += length * sizeof first;
    to->value_count += length;
    *count += numbered.to - numbered.from;
    return RECUT_OK;
}
