#include "record/selector.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "source/file.h"

#include <stdio.h>

static recut_status split_header(selector *s, recut_error *err) {
    if (!s->holds_header) {
        TRY(columns_of_header(&s->input->framing, buffer_slice(&s->input->header), &s->parts, err));
    }
    s->holds_header = true;
    return RECUT_OK;
}

static recut_status header_name(selector *s, size_t column, slice *name, recut_error *err) {
    return field_text(&s->input->framing, s->parts.items[column], &s->scratch, name, err);
}

/* Returns RECUT_END if NAME is another one. PCRE2 knows the cases of letters beyond ASCII. */
static recut_status match_loosely(selector *s, const record_key *key, slice name, recut_error *err) {
    name = without_outer_spaces(name);
    TRY(regex_search(key->pattern, name, &s->match, err));
    return regex_capture(key->pattern, s->match, name).length == name.length ? RECUT_OK : RECUT_END;
}

/* The header has been split. */
static recut_status find_column(selector *s, const record_key *key, bool loosely, size_t *found,
                                recut_error *err) {
    const slice wanted = slice_of(key->name);
    for (size_t column = 0; *found == NO_COLUMN && column < ARRAY_COUNT(s->parts); column++) {
        slice name;
        TRY(header_name(s, column, &name, err));
        recut_status status = loosely                     ? match_loosely(s, key, name, err)
                              : slice_equal(name, wanted) ? RECUT_OK
                                                          : RECUT_END;
        TRY(status == RECUT_END ? RECUT_OK : status);
        *found = status == RECUT_OK ? column : NO_COLUMN;
    }
    return RECUT_OK;
}

static recut_status find_columns(selector *s, recut_error *err) {
    TRY(s->list->has_columns && s->input->has_header ? split_header(s, err) : RECUT_OK);
    for (size_t i = 0; i < ARRAY_COUNT(s->list->keys); i++) {
        const record_key *key = &s->list->keys.items[i];
        size_t *column = &s->columns.items[i];
        *column = key->kind == KEY_COLUMN ? key->number : NO_COLUMN;
        if (key->kind == KEY_HEADER_NAME && s->input->has_header) {
            TRY(find_column(s, key, false, column, err));
            TRY(find_column(s, key, true, column, err));
        }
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

recut_status selector_begin(selector *s, const key_list *list, const input *in, recut_error *err) {
    buffer_recycle(&s->scratch);
    buffer_recycle(&s->parts.bytes);
    s->holds_header = false;
    TRY(ARRAY_RESERVE(s->parts, ARRAY_COUNT(list->nodes), err));
    if (s->list == list && s->input == in && s->ordinal == in->ordinal) {
        return RECUT_OK;
    }
    TRY(ARRAY_RESERVE(s->columns, ARRAY_COUNT(list->keys), err));
    TRY(ARRAY_RESERVE(s->found, ARRAY_COUNT(list->keys), err));
    TRY(ARRAY_RESERVE(s->settled, ARRAY_COUNT(list->nodes), err));
    s->list = list;
    s->input = in;
    s->ordinal = SIZE_MAX;
    TRY(find_columns(s, err));
    s->ordinal = in->ordinal;
    choose_keys(s, has_whole_key(list) && s->columns.items[list->count] != NO_COLUMN);
    return RECUT_OK;
}

/* A name that matches ends as the step does, which rules most out at once. */
static inline bool step_matches(const field_syntax *syntax, const path_step *step, const child_field *child,
                                slice name, size_t index) {
    if (child->name.kind == FIELD_MISSING) {
        return step->index == index;
    }
    size_t length = step->name.length;
    if (name.length < length || step->is_attribute != child->is_attribute ||
        (length > 0 && name.data[name.length - 1] != step->name.data[length - 1])) {
        return false;
    }
    return syntax->matches != NULL ? syntax->matches(step->name, name) : slice_equal(step->name, name);
}

/* Sets *FIRST to the first node of the one bucket below PARENT that may hold steps for a child. */
static recut_status find_bucket(selector *s, const path_node *parent, field name, size_t index, size_t *first,
                                recut_error *err) {
    const framing *f = &s->input->framing;
    char digits[24];
    slice text = {(const uint8_t *)digits, 0};
    if (name.kind == FIELD_MISSING) {
        text.length = (size_t)snprintf(digits, sizeof digits, "%zu", index);
    } else {
        TRY(field_text(f, name, &s->scratch, &text, err));
    }
    *first = s->list->buckets.items[path_bucket(parent, f->syntax, text)];
    return RECUT_OK;
}

/* Seeks what is wanted below NODE among the children of PARENT, and stops as soon as all of it is settled.
 * Each level passes over a child once, however many paths lead through it. */
static recut_status find_below(selector *s, size_t node, field parent, recut_error *err) {
    const framing *f = &s->input->framing;
    const field_syntax *syntax = f->syntax;
    const path_node *nodes = s->list->nodes.items;
    bool *settled = s->settled.items;
    size_t unsettled = 0;
    for (size_t below = nodes[node].first_child; below != 0; below = nodes[below].next_sibling) {
        unsettled += !settled[below];
    }
    const bool is_hashed = nodes[node].bucket_mask != 0;
    const size_t unhashed = s->list->buckets.items[nodes[node].first_bucket];
    child_walk walk = children_of(f, parent);
    child_field child;
    for (size_t index = 0; unsettled > 0 && syntax->next_child(&walk, &child); index++) {
        size_t first = unhashed;
        TRY(is_hashed ? find_bucket(s, &nodes[node], child.name, index, &first, err) : RECUT_OK);
        for (size_t below = first; below != 0; below = nodes[below].next_in_bucket) {
            slice name = {child.name.raw.data, child.name.raw.length};
            if (child.name.is_encoded) {
                /* Each time, since a level below uses the same scratch. */
                slice decoded;
                TRY(field_decode(f, child.name, &s->scratch, &decoded, err));
                name = decoded;
            }
            if (settled[below] || !step_matches(syntax, &nodes[below].step, &child, name, index)) {
                continue;
            }
            if (s->parts.items[below].kind == FIELD_MISSING) {
                s->parts.items[below] = child.value;
            }
            TRY(nodes[below].first_child != 0 ? find_below(s, below, child.value, err) : RECUT_OK);
            settled[below] |= nodes[below].first_child == 0 || !syntax->names_repeat;
            unsettled -= settled[below];
        }
    }
    settled[node] = unsettled == 0;
    return walk.fault == NULL ? RECUT_OK : FAIL(err, RECUT_BAD_RECORD, "%s", walk.fault);
}

static recut_status find_parts(selector *s, slice record, recut_error *err) {
    const framing *f = &s->input->framing;
    size_t nodes = ARRAY_COUNT(s->list->nodes);
    if (nodes == 0) {
        s->holds_header = false;
        return s->list->has_columns ? columns_of_record(f, record, &s->parts, err) : RECUT_OK;
    }
    memset(s->parts.items, 0, nodes * sizeof(field));
    memset(s->settled.items, 0, nodes * sizeof(bool));
    s->parts.items[0] = f->syntax->root(record);
    return find_below(s, 0, s->parts.items[0], err);
}

/* *MATCHED is kept from one named group to the next. */
static recut_status find_match(selector *s, const record_key *key, slice record, bool *matched, field *found,
                               recut_error *err) {
    if (key->pattern != NULL) {
        recut_status status = regex_search(key->pattern, record, &s->match, err);
        TRY(status == RECUT_END ? RECUT_OK : status);
        *matched = status == RECUT_OK;
    }
    slice text = !*matched                  ? (slice){0}
                 : key->kind == KEY_PATTERN ? regex_capture(key->pattern, s->match, record)
                                            : regex_group(s->match, key->number, record);
    *found = (field){text, text.data != NULL ? FIELD_TEXT : FIELD_MISSING, false};
    return RECUT_OK;
}

recut_status selector_find(selector *s, slice record, recut_error *err) {
    const key_list *list = s->list;
    TRY(record_as_text(&s->input->framing, &s->decoder, &record, err));
    TRY(find_parts(s, record, err));
    bool matched = false;
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        const record_key *key = &list->keys.items[i];
        field *found = &s->found.items[i];
        if (key->kind == KEY_PATH) {
            *found = s->parts.items[key->number];
        } else if (key->kind == KEY_COLUMN || key->kind == KEY_HEADER_NAME) {
            size_t column = s->columns.items[i];
            *found = column < ARRAY_COUNT(s->parts) ? s->parts.items[column] : (field){0};
        } else {
            TRY(find_match(s, key, record, &matched, found, err));
        }
    }
    if (has_whole_key(list) && !list->has_columns) {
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
    return selector_find(s, batch_record(b, index), err) == RECUT_OK ? RECUT_OK
                                                                     : fail_at_record(b, index, err);
}

recut_status selector_column_name(selector *s, size_t index, slice *name, recut_error *err) {
    size_t column = s->columns.items[index];
    *name = slice_of(s->list->keys.items[index].name);
    if (!s->input->has_header || column == NO_COLUMN) {
        return RECUT_OK;
    }
    TRY(split_header(s, err));
    return column < ARRAY_COUNT(s->parts) ? header_name(s, column, name, err) : RECUT_OK;
}

recut_status selector_refuse_name(selector *s, size_t index, recut_error *err) {
    enum { MOST_TEXT = 2500, MOST_NAME_BYTES = 80 };
    const input *in = s->input;
    recut_error refusal;
    error_set(&refusal, RECUT_USAGE, 0, "%s: the header has no '%s'\n  its names are",
              ESCAPED(name_of_path(in->name)), ESCAPED(s->list->keys.items[index].name));
    TRY(split_header(s, err));
    for (size_t column = 0; column < ARRAY_COUNT(s->parts); column++) {
        if (strlen(refusal.text) > MOST_TEXT) {
            error_append(&refusal, ", ...");
            break;
        }
        slice name;
        TRY(header_name(s, column, &name, err));
        error_append(&refusal, "%s '%s'", column > 0 ? "," : "",
                     escaped_excerpt(name.data, name.length, MOST_NAME_BYTES).text);
    }
    if (has_order_suffix(s->list->keys.items[index].name)) {
        error_append(&refusal, "\n  " ORDER_SUFFIX_ADVICE);
    }
    if (!utf8_is_valid(in->header.data, in->header.length)) {
        error_append(&refusal, "\n  the header is not UTF-8; name its encoding with " OPTION("encoding"));
    }
    *err = refusal;
    return RECUT_USAGE;
}

void selector_free(selector *s) {
    buffer_free(&s->columns.bytes);
    buffer_free(&s->found.bytes);
    buffer_free(&s->parts.bytes);
    buffer_free(&s->settled.bytes);
    buffer_free(&s->scratch);
    record_decoder_free(&s->decoder);
    regex_match_free(s->match);
    *s = (selector){0};
}

bool selector_accepts(const void *list, void *scratch, const input *in, slice record, bad_stretch *bad) {
    recut_error err;
    return !selector_needs_validation(list, in) ||
           (selector_begin(scratch, list, in, &err) == RECUT_OK &&
            selector_find(scratch, record, &err) == RECUT_OK) ||
           refuse_for_failure(&err, bad);
}

static void free_scratch(void *scratch) {
    selector_free(scratch);
}

record_validator selector_validator(const key_list *list) {
    return (record_validator){.context = list,
                              .accepts = selector_accepts,
                              .scratch_size = sizeof(selector),
                              .free_scratch = free_scratch};
}
