/* The types that a table would infer for the listed fields, from the whole sample. */
#include "inspect/trial.h"

#include "reader/cursor.h"
#include "table/observer.h"

#include <stdio.h>

/* Takes one step off the front of a JSON Pointer or an XML path. Returns NULL if there is no such member. */
static const evidence *take_step(const evidence *parent, slice *path) {
    uint8_t name[KIB];
    size_t length = 0;
    size_t at = path->data[0] == '/';
    for (; at < path->length && path->data[at] != '/' && length < sizeof name; at++) {
        bool is_escape = path->data[at] == '~' && at + 1 < path->length;
        at += is_escape;
        name[length++] = !is_escape ? path->data[at] : path->data[at] == '0' ? '~' : '/';
    }
    *path = (slice){path->data + at, path->length - at};
    size_t index = (parent->seen & (SEEN_ITEMS | SEEN_MAP)) != 0
                       ? 0
                       : name_list_search(&parent->names, (slice){name, length});
    return index < parent->names.count ? &parent->members.items[index] : NULL;
}

/* Sets *E, and writes the field's key: its name, with [*] after each step that repeats. */
static recut_status follow_name(const evidence **e, slice name, buffer *key, recut_error *err) {
    while (*e != NULL && name.length > 0) {
        slice before = name;
        *e = take_step(*e, &name);
        TRY(buffer_printf(key, err, "%.*s%s", (int)(before.length - name.length), (const char *)before.data,
                          *e != NULL && ((*e)->seen & SEEN_REPEATED) != 0 ? "[*]" : ""));
    }
    return RECUT_OK;
}

/* A key gives an element's text. */
static const data_type *as_a_key_gives_it(const framing *f, const data_type *type) {
    static const data_type string = {.kind = TYPE_STRING};
    if (f->syntax->names_repeat && type->kind == TYPE_LIST) {
        type = type->children.items;
    }
    if (f->syntax->names_repeat && type->kind == TYPE_STRUCT) {
        size_t text = name_list_search(&type->names, slice_of(OWN_TEXT_NAME));
        type = text != NAME_ABSENT ? &type->children.items[text] : &string;
    }
    return type->kind == TYPE_SOURCE ? &string : type;
}

static recut_status name_type(const observer *o, const evidence *e, bool is_list, inspection_field *listed,
                              recut_error *err) {
    const evidence *root = &o->tree.root;
    size_t given = NAME_ABSENT;
    for (size_t i = 0; o->config->given.names.count > 0 && i < root->names.count; i++) {
        given = &root->members.items[i] == e
                    ? name_list_search(&o->config->given.names, name_at(&root->names, i))
                    : given;
    }
    data_type inferred = {0};
    buffer text = {0};
    recut_status status = given != NAME_ABSENT
                              ? type_copy(&o->config->given.children.items[given], &inferred, err)
                              : evidence_to_type(e, &inferred, err);
    const data_type *type = status == RECUT_OK ? as_a_key_gives_it(o->config->framing, &inferred) : NULL;
    status = status == RECUT_OK ? type_describe(type, &text, err) : status;
    if (status == RECUT_OK) {
        snprintf(listed->type, sizeof listed->type, is_list ? "list<%s>" : "%s",
                 text.length < sizeof listed->type ? (const char *)text.data : type_kinds[type->kind].name);
    }
    buffer_free(&text);
    type_free(&inferred);
    return status;
}

static recut_status describe_field(const observer *o, size_t index, inspection_field *listed,
                                   recut_error *err) {
    const evidence *e = &o->tree.root;
    if (o->config->origin == COLUMNS_OF_ROWS) {
        return index < e->names.count ? name_type(o, &e->members.items[index], false, listed, err) : RECUT_OK;
    }
    buffer key = {0};
    recut_status status = follow_name(&e, buffer_slice(&listed->name), &key, err);
    if (status == RECUT_OK && e != NULL) {
        buffer name = listed->name;
        status = name_type(o, e, key.length > name.length, listed, err);
        listed->name = key;
        key = name;
    }
    buffer_free(&key);
    return status;
}

static recut_status name_types(observer *o, cursor *c, inspection *result, recut_error *err) {
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while ((status = cursor_next(c, &b, err)) == RECUT_OK) {
        TRY(observe_records(o, b, b->count, err));
    }
    TRY(status == RECUT_END || status == END_OF_SAMPLE ? RECUT_OK : status);
    evidence_settle(&o->tree.root);
    for (size_t i = 0; i < ARRAY_COUNT(result->fields); i++) {
        TRY(describe_field(o, i, &result->fields.items[i], err));
    }
    return RECUT_OK;
}

recut_status inspection_take_types(inspection *result, const char *name, recut_error *err) {
    read_config reading;
    table_config config = {0};
    observer o = {.config = &config};
    stream *bytes = NULL;
    cursor *c = NULL;
    recut_status status = read_config_open(result->options, &name, 1, &reading, err);
    reading.takes_wide_text = true;
    read_config_drop_bad_records(&reading);
    status = status == RECUT_OK ? table_config_open(&reading.framing, &config, err) : status;
    const bool are_options_sound = status == RECUT_OK;
    status = status == RECUT_OK ? sample_open(&result->sample, &bytes, err) : status;
    status = status == RECUT_OK ? cursor_open(&reading, name, bytes, &c, err) : status;
    status = status == RECUT_OK ? name_types(&o, c, result, err) : status;
    cursor_close(c);
    observer_reset(&o);
    table_config_close(&config);
    read_config_close(&reading);
    /* Records that make no table, for their number of keys say, still have fields to show. */
    return are_options_sound && (status == RECUT_LIMIT || status == RECUT_USAGE) ? RECUT_OK : status;
}
