#include "table/key_block.h"

#include "table/shredded_kernel.h"

/* The value of a parent counts for each of its items, so the bytes are those of the fields. */
enum { MOST_ROWS = 128, MOST_CELLS = 4096, BLOCK_BYTES = 32 * KIB };

bool key_block_suits(const table_config *config) {
    const key_list *list = &config->form.fields;
    bool suits = config->origin == COLUMNS_OF_KEYS && config->framing->syntax->has_typed_values;
    for (size_t i = 0; suits && i < list->count; i++) {
        suits = !list->keys.items[i].is_list;
    }
    return suits && !list->has_pattern;
}

recut_status key_block_fill(key_block *k, const table_config *config, selector *s, const batch *b,
                            size_t from, size_t count, recut_error *err) {
    const size_t width = k->width = config->form.fields.count;
    const size_t stride = k->stride = min_size(min_size(count, MOST_ROWS), MOST_CELLS / width + 1);
    TRY(ARRAY_RESERVE(k->cells, width * stride, err));
    recut_error ignored; /* the walk meets it again */
    size_t rows = 0;
    for (size_t bytes = 0; rows < stride && bytes < BLOCK_BYTES; rows++) {
        if (selector_find(s, b, batch_record(b, from + rows), &ignored) != RECUT_OK) {
            break;
        }
        form_note_fields(&config->form, s->fields);
        for (size_t i = 0; i < width; i++) {
            field_copy(&k->cells.items[i * stride + rows], &s->fields[i]);
            bytes += s->fields[i].raw.length;
        }
    }
    k->rows = rows;
    return RECUT_OK;
}

/* Makes them what shredding would give, unless one has yet to be decoded. */
static bool make_plain(field *fields, size_t count) {
    for (field *f = fields; f < fields + count; f++) {
        if (f->kind == FIELD_STRING && f->is_encoded) {
            return false;
        }
        if (f->kind == FIELD_LITERAL && field_is_null(*f)) {
            *f = (field){{f->raw.data, 0}, FIELD_NULL, false};
        }
    }
    return true;
}

recut_status key_block_append(key_block *k, appender *a, column *columns, const size_t *places, size_t row,
                              recut_error *err) {
    for (size_t i = 0; i < k->width; i++) {
        if (places[i] == NAME_ABSENT) {
            continue;
        }
        column *c = &columns[places[i]];
        field *fields = k->cells.items + i * k->stride;
        const bool is_plain = c->kind < TYPE_LIST && !kind_is_source(c->kind) && make_plain(fields, k->rows);
        shred_node values = {.role = is_plain ? SHRED_VALUE : SHRED_SOURCE, .fields = fields};
        const shred_node parent = {.children = &values, .child_count = 1};
        TRY(append_shredded[a->decoder.framing->isa](a, c, row, &parent, k->rows, err));
    }
    return RECUT_OK;
}
