#include "record/column_names.h"

#include "reader/row_width.h"
#include "record/selector.h"

#include <stdlib.h>

typedef struct {
    slice name;
    size_t place;
    size_t suffix; /* 0 for none */
} column;

static int by_name(const void *left, const void *right) {
    slice a = ((const column *)left)->name;
    slice b = ((const column *)right)->name;
    if (a.length != b.length) {
        return a.length < b.length ? -1 : 1;
    }
    return memcmp(a.data, b.data, a.length);
}

static int by_place(const void *left, const void *right) {
    size_t a = ((const column *)left)->place;
    size_t b = ((const column *)right)->place;
    return (a > b) - (a < b);
}

static int by_name_and_place(const void *left, const void *right) {
    int order = by_name(left, right);
    return order != 0 ? order : by_place(left, right);
}

static recut_status spell(const column *c, buffer *name, recut_error *err) {
    name->length = 0;
    TRY(buffer_append(name, c->name.data, c->name.length, err));
    return c->suffix != 0 ? buffer_printf(name, err, "_%zu", c->suffix) : RECUT_OK;
}

/* Two names with suffixes cannot clash, since each splits only one way at its last underscore. */
static recut_status number_repeats(column *columns, size_t count, buffer *scratch, recut_error *err) {
    qsort(columns, count, sizeof *columns, by_name_and_place);
    for (size_t i = 1; i < count; i++) {
        if (by_name(&columns[i - 1], &columns[i]) != 0) {
            continue;
        }
        columns[i].suffix = max_size(columns[i - 1].suffix, 1);
        do {
            columns[i].suffix++;
            TRY(spell(&columns[i], scratch, err));
        } while (bsearch(&(column){.name = buffer_slice(scratch)}, columns, count, sizeof *columns,
                         by_name) != NULL);
    }
    qsort(columns, count, sizeof *columns, by_place);
    return RECUT_OK;
}

static recut_status add_distinct(const column_names *names, column *columns, buffer *scratch,
                                 column_names *distinct, recut_error *err) {
    size_t count = column_names_count(names);
    for (size_t i = 0; i < count; i++) {
        columns[i] = (column){.name = column_name(names, i), .place = i};
    }
    TRY(number_repeats(columns, count, scratch, err));
    for (size_t i = 0; i < count; i++) {
        TRY(spell(&columns[i], scratch, err));
        TRY(column_names_add(distinct, buffer_slice(scratch), err));
    }
    return RECUT_OK;
}

recut_status column_names_make_distinct(column_names *names, recut_error *err) {
    ARRAY_OF(column) columns = {0};
    TRY(ARRAY_RESERVE(columns, column_names_count(names), err));
    buffer scratch = {0};
    column_names distinct = {0};
    recut_status status = add_distinct(names, columns.items, &scratch, &distinct, err);
    buffer_free(&columns.bytes);
    buffer_free(&scratch);
    column_names_free(names);
    *names = distinct;
    return status;
}

recut_status column_names_add(column_names *names, slice name, recut_error *err) {
    TRY(buffer_append(&names->text, name.data, name.length, err));
    return ARRAY_APPEND(names->ends, &names->text.length, err);
}

recut_status column_names_add_header(column_names *names, const input *in, recut_error *err) {
    TRY(check_header_width(in, err));
    field_list columns = {0};
    buffer scratch = {0};
    recut_status status = columns_of_header(&in->framing, buffer_slice(&in->header), &columns, err);
    for (size_t i = 0; status == RECUT_OK && i < ARRAY_COUNT(columns); i++) {
        slice name;
        status = field_text(&in->framing, columns.items[i], &scratch, &name, err);
        status = status == RECUT_OK ? column_names_add(names, name, err) : status;
    }
    buffer_free(&columns.bytes);
    buffer_free(&scratch);
    return status;
}

/* S lends its working memory. */
static recut_status add_field_names(const form *f, const input *in, selector *s, column_names *names,
                                    recut_error *err) {
    slice name;
    if (f->fields.count > 0) {
        TRY(selector_begin(s, &f->fields, in, err));
        for (size_t i = 0; i < f->fields.count; i++) {
            TRY(selector_column_name(s, i, &name, err));
            TRY(column_names_add(names, name, err));
        }
        return RECUT_OK;
    }
    if (f->rows != NULL) {
        for (size_t i = 0; i < f->rows->count; i++) {
            TRY(column_names_add(names, f->rows->names[i], err));
        }
        return RECUT_OK;
    }
    return in->has_header ? column_names_add_header(names, in, err)
                          : column_names_add(names, slice_of("record"), err);
}

recut_status column_names_of(const form *f, const input *in, column_names *names, recut_error *err) {
    for (size_t i = 0; i < f->with_count; i++) {
        TRY(column_names_add(names, slice_of(with_names[f->with[i]]), err));
    }
    selector s = {0};
    recut_status status = add_field_names(f, in, &s, names, err);
    selector_free(&s);
    return status;
}

void column_names_free(column_names *names) {
    buffer_free(&names->text);
    buffer_free(&names->ends.bytes);
}
