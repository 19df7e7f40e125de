#include "record/member_names.h"

#include "base/json_text.h"
#include "record/fields.h"

#include <stdlib.h>

typedef struct {
    slice name;
    size_t place;
    size_t suffix; /* 0 for none */
} column;

typedef struct {
    buffer values;            /* that the names point into; it never moves */
    ARRAY_OF(column) columns; /* of column */
    buffer scratch;
} workspace;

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

static recut_status read_columns(const framing *f, slice header, workspace *w, recut_error *err) {
    TRY(buffer_reserve(&w->values, header.length, err));
    field_walk walk = fields_of(f, header);
    field next;
    for (size_t place = 0; fields_next(&walk, &next); place++) {
        slice value;
        TRY(field_value(f, next, &w->scratch, &value, err));
        column c = {.name = {w->values.data + w->values.length, value.length}, .place = place};
        TRY(buffer_append(&w->values, value.data, value.length, err));
        TRY(ARRAY_APPEND(w->columns, &c, err));
    }
    return RECUT_OK;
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

static recut_status make(const framing *f, slice header, workspace *w, member_names *names,
                         recut_error *err) {
    TRY(read_columns(f, header, w, err));
    column *columns = w->columns.items;
    size_t count = ARRAY_COUNT(w->columns);
    if (count > 1) {
        TRY(number_repeats(columns, count, &w->scratch, err));
    }
    for (size_t i = 0; i < count; i++) {
        TRY(spell(&columns[i], &w->scratch, err));
        TRY(json_append_string(&names->text, buffer_slice(&w->scratch), err));
        TRY(buffer_append(&names->text, ":", 1, err));
        TRY(ARRAY_APPEND(names->ends, &names->text.length, err));
    }
    return RECUT_OK;
}

recut_status member_names_make(const framing *f, slice header, member_names *names, recut_error *err) {
    workspace w = {0};
    recut_status status = make(f, header, &w, names, err);
    buffer_free(&w.values);
    buffer_free(&w.columns.bytes);
    buffer_free(&w.scratch);
    return status;
}

void member_names_free(member_names *names) {
    buffer_free(&names->text);
    buffer_free(&names->ends.bytes);
}
