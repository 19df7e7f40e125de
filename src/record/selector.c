#include "record/selector.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/items.h"
#include "reader/row_width.h"
#include "record/record_name.h"
#include "record/root_search.h"
#include "source/file.h"

static recut_status split_header(selector *s, recut_error *err) {
    if (!s->holds_header) {
        TRY(check_header_width(s->input, err));
        TRY(columns_of_header(&s->input->framing, buffer_slice(&s->input->header), &s->parts, err));
    }
    s->holds_header = true;
    return RECUT_OK;
}

static recut_status header_name(selector *s, size_t column, slice *name, recut_error *err) {
    return field_text(&s->input->framing, s->parts.items[column], &s->scratch, name, err);
}

static recut_status place_keys(selector *s, recut_error *err) {
    const record_key *keys = s->list->keys.items;
    const size_t count = ARRAY_COUNT(s->list->keys);
    s->places.bytes.length = 0;
    s->columns_used = 0;
    TRY(s->input->has_header ? header_lookup_run(s->list->lookup, keys, count, s->input, &s->places, err)
                             : RECUT_OK);
    for (size_t i = 0; i < count; i++) {
        TRY(i == ARRAY_COUNT(s->rooms) ? ARRAY_APPEND(s->rooms, &(match_room){0}, err) : RECUT_OK);
        TRY(i == ARRAY_COUNT(s->places) ? ARRAY_APPEND(s->places, &(key_column){.column = NO_COLUMN}, err)
                                        : RECUT_OK);
        size_t *column = &s->places.items[i].column;
        *column = keys[i].kind == KEY_COLUMN && *column == NO_COLUMN ? keys[i].number : *column;
        s->columns_used = max_size(s->columns_used, *column != NO_COLUMN ? *column + 1 : 0);
    }
    return RECUT_OK;
}

static void choose_keys(selector *s, bool whole) {
    s->first = whole ? s->list->count : 0;
    s->count = whole ? 1 : s->list->count;
    s->fields = s->found.items + s->first;
}

static bool has_whole_key(const key_list *list) {
    return ARRAY_COUNT(list->keys) > list->count;
}

static void release_rooms(selector *s, void (*release)(buffer *b)) {
    for (size_t i = 0; i < ARRAY_COUNT(s->rooms); i++) {
        release(&s->rooms.items[i].fields);
        release(&s->rooms.items[i].text);
    }
}

static recut_status forget_parents(selector *s, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(s->list->parents); i++) {
        TRY(i == ARRAY_COUNT(s->parents) ? ARRAY_APPEND(s->parents, &(parent_walk){0}, err) : RECUT_OK);
        s->parents.items[i].parent = NULL;
    }
    return RECUT_OK;
}

recut_status selector_begin(selector *s, const key_list *list, const input *in, recut_error *err) {
    buffer_recycle(&s->scratch);
    buffer_recycle(&s->parts.bytes);
    if (ARRAY_COUNT(list->parents) == 0) {
        release_rooms(s, buffer_recycle); /* those of a parent's keys outlast this call */
    }
    s->holds_header = false;
    TRY(path_walk_begin(&s->walk, &list->paths, &in->framing, err));
    if (s->list == list && s->input == in && s->ordinal == in->ordinal) {
        return RECUT_OK;
    }
    TRY(ARRAY_RESERVE(s->found, ARRAY_COUNT(list->keys), err));
    s->list = list;
    s->input = in;
    s->ordinal = SIZE_MAX;
    TRY(place_keys(s, err));
    TRY(forget_parents(s, err));
    s->of_root.root = NULL;
    s->ordinal = in->ordinal;
    choose_keys(s, has_whole_key(list) && s->places.items[list->count].column != NO_COLUMN);
    return RECUT_OK;
}

/* Whether the key's mark occurs before the byte that follows it there, as it would in a member of that name.
 */
static bool may_hold_name(const record_key *key, slice record) {
    const uint8_t *end = record.data + record.length;
    bool is_last = key->mark + 1 == key->typed.data + key->typed.length;
    uint8_t next = is_last ? '"' : key->mark[1];
    const uint8_t *at = memchr(record.data, *key->mark, record.length);
    while (at != NULL && at + 1 < end && at[1] != next && at[1] != '\\') {
        at = memchr(at + 1, *key->mark, (size_t)(end - at - 1));
    }
    return at != NULL;
}

/* An alias has named its column before any record is seen, so such a member cannot simply take its place. */
static recut_status prefer_exact_member(selector *s, const record_key *key, slice record, field *found,
                                        recut_error *err) {
    const framing *f = &s->input->framing;
    child_walk walk = children_of(f, f->syntax->root(record));
    for (child_field child; children_next(&walk, &child);) {
        slice name;
        TRY(field_text(f, child.name, &s->scratch, &name, err));
        if (slice_equal(name, key->typed)) {
            *found = child.value;
            return key->alias.length == 0
                       ? RECUT_OK
                       : FAIL_AS(err, ALIAS_IS_MEMBER, NULL, ESCAPED_BYTES(name.data, name.length));
        }
    }
    return RECUT_OK;
}

static recut_status find_parts(selector *s, slice record, recut_error *err) {
    const framing *f = &s->input->framing;
    if (ARRAY_COUNT(s->list->paths.nodes) > 0) {
        field root;
        TRY(record_root(f, &s->decoder, record, &root, err));
        return path_walk_run(&s->walk, root, err);
    }
    s->holds_header = false;
    return s->columns_used > 0
               ? first_columns_of_record(f, record, s->columns_used, &s->parts, &(size_t){0}, err)
               : RECUT_OK;
}

/* *MATCHED is kept from one named group to the next. */
static recut_status find_match(selector *s, const record_key *key, slice record, bool *matched, field *found,
                               recut_error *err) {
    if (key->pattern != NULL) {
        recut_status status = regex_search(key->pattern, record, &s->match, err);
        TRY(status == RECUT_END ? RECUT_OK : status);
        *matched = status == RECUT_OK;
    }
    if (key->must_match && !*matched) {
        return record.length == 0 && s->input->framing.is_single_line
                   ? FAIL_AS(err, EMPTY_LINE_DOES_NOT_PARSE, NULL)
                   : FAIL_AS(err, PATTERN_DOES_NOT_PARSE, NULL);
    }
    slice text = !*matched                  ? (slice){0}
                 : key->kind == KEY_PATTERN ? regex_capture(key->pattern, s->match, record)
                                            : regex_group(s->match, key->number, record);
    *found = (field){text, text.data != NULL ? FIELD_TEXT : FIELD_MISSING, false};
    return RECUT_OK;
}

/* Key INDEX is a path, which W has just sought. */
static inline recut_status take_path(selector *s, size_t index, path_walk *w, recut_error *err) {
    const record_key *key = &s->list->keys.items[index];
    if (key->is_list || w->framing->syntax->names_repeat) {
        return matches_to_field(s->list, key, w, &s->rooms.items[index], &s->found.items[index], err);
    }
    field_copy(&s->found.items[index], &w->nodes.items[key->number].first);
    return RECUT_OK;
}

/* PARENT is NULL for a level above the record. */
static recut_status walk_parent(selector *s, size_t levels_up, const batch *b, const item_holder *parent,
                                recut_error *err) {
    const framing *f = &s->input->framing;
    parent_walk *p = &s->parents.items[levels_up - 1];
    field name = {0};
    p->parent = NULL;
    if (parent != NULL) {
        slice text = {b->bytes + parent->bytes.begin, parent->bytes.end - parent->bytes.begin};
        field root;
        TRY(record_as_text(f, &p->decoder, &text, err));
        TRY(record_root(f, &p->decoder, text, &root, err));
        name = f->syntax->name_of != NULL ? f->syntax->name_of(text) : name_of_nearest_member(b, parent);
        TRY(path_walk_begin(&p->walk, &s->list->parents.items[levels_up - 1], f, err));
        TRY(path_walk_run(&p->walk, root, err));
    }
    for (size_t i = 0; i < ARRAY_COUNT(s->list->keys); i++) {
        const record_key *key = &s->list->keys.items[i];
        if (key->levels_up == levels_up) {
            s->found.items[i] = key->takes_name ? name : (field){0};
            TRY(parent != NULL && !key->takes_name ? take_path(s, i, &p->walk, err) : RECUT_OK);
        }
    }
    if (parent != NULL) {
        p->parent = b->bytes + parent->bytes.begin;
        p->offset = b->start.offset + parent->bytes.begin;
    }
    return RECUT_OK;
}

/* The keys of a parent stay as they are for as long as its items come. */
static recut_status find_in_parents(selector *s, const batch *b, slice item, recut_error *err) {
    const item_holder *h = items_holder_at(b->items, (size_t)(item.data - b->bytes), &s->holder_hint);
    for (size_t level = 0; level < ARRAY_COUNT(s->list->parents); level++) {
        if (h != NULL) {
            h = items_nearest(b->items, level > 0 ? &b->items->holders.items[h->outer] : h, HOLDER_PARENT);
        }
        const parent_walk *p = &s->parents.items[level];
        const bool is_held = h != NULL && p->parent == b->bytes + h->bytes.begin &&
                             p->offset == b->start.offset + h->bytes.begin;
        if (!is_held && ARRAY_COUNT(s->list->parents.items[level].nodes) > 0) {
            TRY(walk_parent(s, level + 1, b, h, err));
        }
    }
    return RECUT_OK;
}

recut_status selector_find(selector *s, const batch *b, slice record, recut_error *err) {
    const key_list *list = s->list;
    TRY(ARRAY_COUNT(list->parents) > 0 ? find_in_parents(s, b, record, err) : RECUT_OK);
    TRY(key_list_has_root_key(list) ? root_keys_find(&s->of_root, list, b, record, s->found.items, err)
                                    : RECUT_OK);
    const slice stored = record; /* columns are cut before they are decoded */
    const bool has_columns = framing_has_columns(&s->input->framing);
    TRY(has_columns && !list->has_pattern ? RECUT_OK
                                          : record_as_text(&s->input->framing, &s->decoder, &record, err));
    TRY(find_parts(s, has_columns ? stored : record, err));
    bool matched = false;
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        const record_key *key = &list->keys.items[i];
        field *found = &s->found.items[i];
        const size_t column = s->places.items[i].column;
        if (column != NO_COLUMN || key->kind == KEY_HEADER_NAME) {
            *found = column < ARRAY_COUNT(s->parts) ? s->parts.items[column] : (field){0};
            continue;
        }
        if (key->kind != KEY_PATH && key->kind != KEY_ROOT) {
            TRY(find_match(s, key, record, &matched, found, err));
        } else if (key->takes_name && key->levels_up == 0) {
            *found = name_in_record(b, stored, record);
        } else if (key->kind == KEY_PATH && key->levels_up == 0) {
            TRY(take_path(s, i, &s->walk, err));
        }
        if (key->mark != NULL && may_hold_name(key, record)) {
            TRY(prefer_exact_member(s, key, record, found, err));
        }
    }
    if (has_whole_key(list) && list->keys.items[list->count].kind == KEY_PATH) {
        choose_keys(s, s->found.items[list->count].kind != FIELD_MISSING);
    }
    return RECUT_OK;
}

recut_status fail_at_record(const batch *b, size_t index, recut_error *err) {
    if (err->code != RECUT_LIMIT && err->code != RECUT_BAD_RECORD) {
        return err->code;
    }
    const recut_error unplaced = *err;
    size_t at = b->spans[index].begin;
    anomaly place = {1, b->start.offset + at, batch_line_at(b, at, &(line_finder){0})};
    error_set(err, unplaced.code, 0, "%s: %s: %s", ESCAPED(name_of_path(b->input->name)),
              anomaly_place(place).text, unplaced.text);
    if (err->code == RECUT_BAD_RECORD) {
        error_append(err, "\n  use " OPTION_AS("rejects", "FILE") " to set bad records aside and go on");
    }
    error_classify(err, error_diagnostic_id(&unplaced), b->input->name);
    err->offset = place.offset;
    err->line = place.line;
    return err->code;
}

recut_status selector_find_in(selector *s, const batch *b, size_t index, recut_error *err) {
    return selector_find(s, b, batch_record(b, index), err) == RECUT_OK ? RECUT_OK
                                                                        : fail_at_record(b, index, err);
}

recut_status selector_column_name(selector *s, size_t index, slice *name, recut_error *err) {
    const record_key *key = &s->list->keys.items[index];
    size_t column = s->places.items[index].column;
    bool has_alias = key->alias.length > 0 && !s->places.items[index].is_exact;
    *name = has_alias ? key->alias : slice_of(key->name);
    if (has_alias || s->places.items[index].is_repeat || !s->input->has_header || column == NO_COLUMN) {
        return RECUT_OK;
    }
    TRY(split_header(s, err));
    return column < ARRAY_COUNT(s->parts) ? header_name(s, column, name, err) : RECUT_OK;
}

recut_status selector_header_has_any(selector *s, const name_list *names, bool *has, recut_error *err) {
    enum { TRIED_IN_ANY_CASE = 256 }; /* each of which costs a look at all of NAMES */
    *has = false;
    TRY(split_header(s, err));
    for (size_t i = 0; !*has && i < ARRAY_COUNT(s->parts); i++) {
        slice name;
        TRY(header_name(s, i, &name, err));
        *has = (i < TRIED_IN_ANY_CASE ? name_list_search_any_case : name_list_search)(names, name) !=
               NAME_ABSENT;
    }
    return RECUT_OK;
}

recut_status selector_list_names(selector *s, buffer *out, recut_error *err) {
    enum { MOST_TEXT = 1500, MOST_NAME_BYTES = 80 };
    TRY(split_header(s, err));
    size_t column = 0;
    for (; column < ARRAY_COUNT(s->parts) && out->length <= MOST_TEXT; column++) {
        slice name;
        TRY(header_name(s, column, &name, err));
        TRY(buffer_printf(out, err, "%s'%s'", column > 0 ? ", " : "",
                          escaped_excerpt(name.data, name.length, MOST_NAME_BYTES).text));
    }
    return buffer_printf(out, err, "%s", column < ARRAY_COUNT(s->parts) ? ", ..." : "");
}

void selector_free(selector *s) {
    release_rooms(s, buffer_free);
    buffer_free(&s->places.bytes);
    buffer_free(&s->rooms.bytes);
    buffer_free(&s->found.bytes);
    buffer_free(&s->parts.bytes);
    path_walk_free(&s->walk);
    for (size_t i = 0; i < ARRAY_COUNT(s->parents); i++) {
        path_walk_free(&s->parents.items[i].walk);
        record_decoder_free(&s->parents.items[i].decoder);
    }
    buffer_free(&s->parents.bytes);
    root_keys_free(&s->of_root);
    buffer_free(&s->scratch);
    record_decoder_free(&s->decoder);
    regex_match_free(s->match);
    *s = (selector){0};
}

bool selector_accepts(const void *list, void *scratch, const batch *b, slice record, bad_stretch *bad) {
    const input *in = b->input;
    recut_error err;
    return !selector_needs_validation(list, in) ||
           (selector_begin(scratch, list, in, &err) == RECUT_OK &&
            selector_find(scratch, b, record, &err) == RECUT_OK) ||
           refuse_for_failure(&err, bad);
}

static void free_scratch(void *scratch) {
    selector_free(scratch);
}

record_validator selector_validator(const key_list *list) {
    record_validator v = {.context = list,
                          .accepts = selector_accepts,
                          .scratch_size = sizeof(selector),
                          .free_scratch = free_scratch};
    root_search_request(&v, list);
    return v;
}
