#include "parquet/weight.h"

#include "parquet/plain.h"

size_t range_value_count(row_range r) {
    const size_t end = range_filled_end(r);
    const uint8_t *nulls = r.column->nulls.data;
    uint32_t null_count = 0;
    for (size_t i = r.from, last = min_size(end, r.column->nulls.length); i < last; i++) {
        null_count += nulls[i];
    }
    return end - r.from - null_count;
}

/* A list counts one level for itself and one for each item, which is at most twice the truth. */
static size_t weight_in_leaf(const parquet_leaf *leaf, row_range r) {
    size_t levels = r.to - r.from;
    for (size_t i = 0; i < ARRAY_COUNT(leaf->path); i++) {
        bool has_items = kind_has_items(r.column->kind);
        r = range_below(r, leaf->path.items[i]);
        levels += has_items ? r.to - r.from : 0;
    }
    if (leaf_is_numbered(leaf)) {
        return (r.to - r.from) * (1 + leaf->width);
    }
    levels = leaf->content == LEAF_NESTED ? levels : r.to - r.from;
    const column *c = r.column;
    size_t text = kind_is_text(c->kind) ? column_offset_at(c, r.to) - column_offset_at(c, r.from) : 0;
    return levels + range_value_count(r) * (leaf->width > 0 ? leaf->width : LENGTH_BYTES) + text;
}

static size_t weight_of(const parquet_schema *schema, const parquet_leaf *leaf, row_range rows) {
    if (leaf != NULL) {
        return weight_in_leaf(leaf, rows);
    }
    size_t weight = 0;
    for (size_t i = 0; i < ARRAY_COUNT(schema->leaves); i++) {
        weight += weight_in_leaf(&schema->leaves.items[i], rows);
    }
    return weight;
}

size_t range_end_by_weight(const parquet_schema *schema, const parquet_leaf *leaf, row_range rows,
                           size_t room, size_t *weight) {
    *weight = weight_of(schema, leaf, rows);
    size_t too_few = rows.from;
    while (*weight >= room && rows.to - too_few > 1) {
        size_t middle = too_few + (rows.to - too_few) / 2;
        size_t to_middle = weight_of(schema, leaf, (row_range){rows.column, rows.from, middle});
        if (to_middle >= room) {
            rows.to = middle;
            *weight = to_middle;
        } else {
            too_few = middle;
        }
    }
    return rows.to;
}
