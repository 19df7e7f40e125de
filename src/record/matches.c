#include "record/matches.h"

#include "base/diagnostic.h"
#include "base/json_text.h"

/* Appends the first STEPS of KEY, which lead to NODE, with CHOICE after each at which its matches branch. */
static recut_status append_with_choice(const record_key *key, const path_walk *w, size_t node, size_t steps,
                                       const char *choice, buffer *out, recut_error *err) {
    if (steps == 0) {
        return RECUT_OK;
    }
    const path_step *step = &key->path.steps.items[steps - 1];
    size_t parent = w->tree->nodes.items[node].parent;
    TRY(append_with_choice(key, w, parent, steps - 1, choice, out, err));
    size_t begin = steps > 1 ? step[-1].end : 0;
    bool branches = w->nodes.items[node].count > w->nodes.items[parent].count;
    return buffer_printf(out, err, "%.*s%s", (int)(step->end - begin), key->name + begin,
                         branches ? choice : "");
}

static recut_status refuse_repeat(const record_key *key, path_walk *w, match_room *room, recut_error *err) {
    size_t steps = ARRAY_COUNT(key->path.steps);
    buffer *first = &room->text;
    buffer *all = &room->fields;
    TRY(append_with_choice(key, w, key->number, steps, "[1]", first, err));
    TRY(append_with_choice(key, w, key->number, steps, "[*]", all, err));
    return FAIL_AS(err, KEY_MATCHES_TWICE, NULL, ESCAPED(key->name), w->nodes.items[key->number].count,
                   ESCAPED_BYTES(first->data, first->length), ESCAPED_BYTES(all->data, all->length));
}

static recut_status take_one(const key_list *list, const framing *f, field *match, buffer *text,
                             recut_error *err) {
    field simple = field_simplified(f, *match);
    if (list->keeps_elements) {
        *match = match->kind == FIELD_ELEMENT && simple.kind != FIELD_NULL ? *match : simple;
        return RECUT_OK;
    }
    *match = (field){simple.raw, simple.kind == FIELD_NULL ? FIELD_NULL : FIELD_TEXT, false};
    return simple.is_encoded ? field_decode(f, simple, text, &match->raw, err) : RECUT_OK;
}

static recut_status append_item(field item, bool is_first, buffer *array, recut_error *err) {
    TRY(buffer_append(array, ",", !is_first, err));
    return item.kind == FIELD_NULL ? buffer_append(array, "null", strlen("null"), err)
                                   : json_append_string(array, item.raw, err);
}

static recut_status take_all(const key_list *list, path_walk *w, match_room *room, field *found,
                             recut_error *err) {
    field *matches = (field *)(void *)room->fields.data;
    *found = (field){buffer_slice(&room->fields), FIELD_MATCHES, false};
    TRY(buffer_append(&room->text, "[", 1, err));
    for (size_t i = 0; i < field_match_count(*found); i++) {
        field item = matches[i];
        TRY(take_one(list, w->framing, &item, &w->scratch, err));
        TRY(list->gives_matches ? RECUT_OK : append_item(item, i == 0, &room->text, err));
        /* Decoded text does not outlast the next item, so whoever wants it decodes it again. */
        matches[i] = item.raw.data != w->scratch.data ? item : matches[i];
    }
    TRY(buffer_append(&room->text, "]", 1, err));
    *found = list->gives_matches ? *found : (field){buffer_slice(&room->text), FIELD_ARRAY, false};
    return RECUT_OK;
}

typedef struct {
    const framing *framing;
    const path_step *end; /* after the last step */
    buffer *matches, *scratch;
} wildcard_walk;

/* Sets *BRANCHES if a * has stood for all the children of something. It does not where a member is called so.
 */
static recut_status gather_below(const wildcard_walk *w, const path_step *step, field value, bool *branches,
                                 recut_error *err) {
    if (step == w->end) {
        return buffer_append(w->matches, &value, sizeof value, err);
    }
    const size_t before = w->matches->length;
    const bool had_branched = *branches;
    *branches |= step->takes_all && (value.kind == FIELD_OBJECT || value.kind == FIELD_ARRAY);
    child_walk walk = children_of(w->framing, value);
    child_field child;
    for (size_t index = 0; children_next(&walk, &child); index++) {
        slice name;
        TRY(field_text(w->framing, child.name, w->scratch, &name, err));
        if (child.name.kind == FIELD_MISSING ? index == step->index : slice_equal(name, step->name)) {
            w->matches->length = before;
            *branches = had_branched;
            return gather_below(w, step + 1, child.value, branches, err);
        }
        TRY(step->takes_all ? gather_below(w, step + 1, child.value, branches, err) : RECUT_OK);
    }
    return RECUT_OK;
}

/* The matches become the text of a JSON array, which every later step knows how to take. */
static recut_status take_wildcard(const key_list *list, const record_key *key, path_walk *w, match_room *room,
                                  field *found, recut_error *err) {
    const path_step *steps = key->path.steps.items;
    const wildcard_walk below = {w->framing, steps + ARRAY_COUNT(key->path.steps), &room->fields,
                                 &w->scratch};
    bool branches = false;
    room->fields.length = room->text.length = 0;
    TRY(gather_below(&below, steps + key_steps_before_wildcard(key), w->nodes.items[key->number].first,
                     &branches, err));
    const field all = {buffer_slice(&room->fields), FIELD_MATCHES, false};
    if (!branches || list->use == LIST_OF_SEARCHED_KEYS) {
        *found = branches ? all : field_match_count(all) > 0 ? *field_match(all, 0) : (field){0};
        return RECUT_OK;
    }
    TRY(buffer_append(&room->text, "[", 1, err));
    for (size_t i = 0; i < field_match_count(all); i++) {
        const slice source = field_source(*field_match(all, i));
        TRY(buffer_append(&room->text, ",", i > 0, err));
        TRY(buffer_append(&room->text, source.data, source.length, err));
    }
    TRY(buffer_append(&room->text, "]", 1, err));
    *found = (field){buffer_slice(&room->text), FIELD_ARRAY, true};
    return RECUT_OK;
}

recut_status matches_to_field(const key_list *list, const record_key *key, path_walk *w, match_room *room,
                              field *found, recut_error *err) {
    if (!w->framing->syntax->names_repeat) {
        return take_wildcard(list, key, w, room, found, err);
    }
    const node_matches *matches = &w->nodes.items[key->number];
    if (matches->count <= 1 && !key->is_list) {
        *found = matches->first;
        return matches->count > 0 ? take_one(list, w->framing, found, &room->text, err) : RECUT_OK;
    }
    room->fields.length = room->text.length = 0;
    if (!key->is_list && !list->gives_matches) {
        return refuse_repeat(key, w, room, err);
    }
    TRY(path_walk_list(w, key->number, &room->fields, err));
    return take_all(list, w, room, found, err);
}
