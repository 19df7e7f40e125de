/* The fields that a sample's records have, under the names that --fields takes. */
#include "inspect/trial.h"

#include "fields/columns.h"
#include "record/record_text.h"

/* A value with more parts than this is shown whole: its names are probably data. */
enum { MOST_PARTS = 24, MOST_STEPS = 3, LONGEST_EXAMPLE = 200 };

typedef struct {
    inspection *result;
    const framing *framing;
    buffer path, scratch;
    bool taken[MOST_FIELDS]; /* from this record */
} listing_walk;

static recut_status add_field(inspection *result, slice name, recut_error *err) {
    TRY(ARRAY_APPEND(result->fields, &(inspection_field){.type = ""}, err));
    return append_masked(&result->fields.items[ARRAY_COUNT(result->fields) - 1].name, name, MASK_BYTES,
                         4 * KIB, NULL, err);
}

/* What cannot be decoded is shown as it is written. */
static recut_status text_to_show(listing_walk *w, field value, slice *text, recut_error *err) {
    recut_status status = field_text(w->framing, value, &w->scratch, text, err);
    *text = status == RECUT_OK ? *text : value.raw;
    return status == RECUT_BAD_RECORD ? RECUT_OK : status;
}

static recut_status add_example(listing_walk *w, size_t index, field value, recut_error *err) {
    buffer *examples = w->result->fields.items[index].examples;
    size_t count = 0;
    while (count < RECORDS_SHOWN && examples[count].data != NULL) {
        count++;
    }
    if (count == RECORDS_SHOWN || w->taken[index]) {
        return RECUT_OK;
    }
    w->taken[index] = true;
    slice text = value.raw;
    TRY(value.kind == FIELD_NULL ? RECUT_OK : text_to_show(w, value, &text, err));
    return append_masked(&examples[count], text, MASK_BYTES, LONGEST_EXAMPLE, NULL, err);
}

/* Columns without names go by their numbers. */
static recut_status take_columns(listing_walk *w, const field_list *columns, bool is_header,
                                 recut_error *err) {
    for (size_t i = 0; i < min_size(ARRAY_COUNT(*columns), MOST_FIELDS); i++) {
        slice name = {0};
        TRY(is_header ? field_text(w->framing, columns->items[i], &w->scratch, &name, err) : RECUT_OK);
        if (i == ARRAY_COUNT(w->result->fields)) {
            w->path.length = 0;
            TRY(buffer_printf(&w->path, err, "%zu", i + 1));
            TRY(add_field(w->result, name.length > 0 ? name : buffer_slice(&w->path), err));
        }
        TRY(is_header ? RECUT_OK : add_example(w, i, columns->items[i], err));
    }
    return RECUT_OK;
}

/* Without its slash the name must not be a number, a list or a pattern. */
static bool needs_no_pointer(slice pointer) {
    return pointer.length > 1 && (uint8_t)(pointer.data[1] - '0') > 9 &&
           memchr(pointer.data, '~', pointer.length) == NULL &&
           memchr(pointer.data, ',', pointer.length) == NULL;
}

static recut_status take_leaf(listing_walk *w, field value, size_t steps, recut_error *err) {
    slice name = buffer_slice(&w->path);
    bool is_plain_member = w->framing->syntax->has_typed_values && steps == 1 && needs_no_pointer(name);
    name = (slice){name.data + is_plain_member, name.length - is_plain_member};
    name_list *paths = &w->result->field_paths;
    size_t index = name_list_search(paths, name);
    if (index == NAME_ABSENT && paths->count == MOST_FIELDS) {
        return RECUT_OK;
    }
    if (index == NAME_ABSENT) {
        index = paths->count;
        TRY(name_list_add(paths, name, err));
        TRY(add_field(w->result, name, err));
    }
    return add_example(w, index, value, err);
}

static recut_status add_step(listing_walk *w, child_field child, size_t place, recut_error *err) {
    bool is_pointer = w->framing->syntax->has_typed_values;
    TRY(buffer_printf(&w->path, err, "%s%s", is_pointer || w->path.length > 0 ? "/" : "",
                      child.is_attribute ? "@" : ""));
    if (child.name.kind == FIELD_MISSING) {
        return buffer_printf(&w->path, err, "%zu", place);
    }
    slice name;
    TRY(field_text(w->framing, child.name, &w->scratch, &name, err));
    for (size_t i = 0; i < min_size(name.length, KIB); i++) {
        bool is_escaped = is_pointer && (name.data[i] == '~' || name.data[i] == '/');
        TRY(is_escaped ? buffer_printf(&w->path, err, "~%d", name.data[i] == '/')
                       : buffer_append(&w->path, name.data + i, 1, err));
    }
    return RECUT_OK;
}

typedef struct {
    size_t named, attributes;
} part_count;

static part_count count_parts(const framing *f, field parent) {
    part_count parts = {0};
    child_walk walk = children_of(f, parent);
    for (child_field child;
         parts.named <= MOST_PARTS && children_next(&walk, &child) && child.name.kind != FIELD_MISSING;) {
        parts.named++;
        parts.attributes += child.is_attribute;
    }
    return parts;
}

static recut_status take_children(listing_walk *w, field parent, size_t steps, recut_error *err) {
    size_t before = w->path.length;
    child_walk walk = children_of(w->framing, parent);
    child_field child;
    for (size_t place = 0; place < MOST_FIELDS && children_next(&walk, &child); place++) {
        w->path.length = before;
        TRY(add_step(w, child, place, err));
        bool may_have_parts = steps < MOST_STEPS && child.value.kind != FIELD_TEXT;
        part_count parts = may_have_parts ? count_parts(w->framing, child.value) : (part_count){0};
        bool is_opened = parts.named > 0 && parts.named <= MOST_PARTS;
        slice text = {0};
        if (is_opened && parts.named == parts.attributes) {
            TRY(text_to_show(w, child.value, &text, err));
        }
        TRY(!is_opened || text.length > 0 ? take_leaf(w, child.value, steps, err) : RECUT_OK);
        TRY(is_opened ? take_children(w, child.value, steps + 1, err) : RECUT_OK);
    }
    return RECUT_OK;
}

/* A record that cannot be decoded or expanded still has names to show. */
static recut_status take_tree(listing_walk *w, slice record, recut_error *err) {
    record_decoder decoder = {0};
    field root = w->framing->syntax->root(record);
    recut_status status = record_as_text(w->framing, &decoder, &record, err);
    status = status == RECUT_OK ? record_root(w->framing, &decoder, record, &root, err) : status;
    status = status == RECUT_NO_MEMORY ? status : take_children(w, root, 1, err);
    record_decoder_free(&decoder);
    return status;
}

static recut_status take(inspection *result, const framing *f, slice record, bool is_header,
                         recut_error *err) {
    listing_walk w = {.result = result, .framing = f};
    field_list columns = {0};
    recut_status status = RECUT_OK;
    if (framing_has_columns(f)) {
        status = (is_header ? columns_of_header : columns_of_record)(f, record, &columns, err);
        status = status == RECUT_OK ? take_columns(&w, &columns, is_header, err) : status;
    } else if (framing_has_children(f)) {
        status = take_tree(&w, record, err);
    }
    buffer_free(&columns.bytes);
    buffer_free(&w.path);
    buffer_free(&w.scratch);
    return status;
}

recut_status inspection_take_header(inspection *result, const input *in, recut_error *err) {
    return in->has_header ? take(result, &in->framing, buffer_slice(&in->header), true, err) : RECUT_OK;
}

recut_status inspection_take_fields(inspection *result, const framing *f, slice record, recut_error *err) {
    return take(result, f, record, false, err);
}
