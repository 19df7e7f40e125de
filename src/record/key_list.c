#include "record/key_list.h"

#include "base/escape.h"
#include "fields/columns.h"

#include <stdlib.h>
#include <xxhash.h>

static const char name_prefix[] = "name:";

static const char *keys_that_suit(const framing *f) {
    if (framing_has_children(f)) {
        return f->syntax->key_advice;
    }
    return framing_has_columns(f)
        ? "use a field number from 1, or ~REGEX; or " OPTION("header") " if the first record names the fields"
        : "use ~REGEX; or " OPTION("csv") " or " OPTION("sep") " for fields, or " OPTION("json") " for a JSON Pointer";
}

const char *key_advice(const record_key *key, const framing *f) {
    if (key->kind == KEY_PATH && has_order_suffix(key->text)) {
        return ORDER_SUFFIX_ADVICE;
    }
    switch (key->kind) {
    case KEY_COLUMN:
        return "none has that many fields; check the separator, which " OPTION("sep") " sets";
    case KEY_HEADER_NAME:
        return "the header has it, but every row is too short";
    case KEY_PATH:
        return strchr(key->text, ',') != NULL
                   ? "a list that starts with a JSON Pointer needs a / before each key, as in /a,/b"
                   : f->syntax->key_advice;
    default:
        return "the pattern matches in none of them";
    }
}

static recut_status refuse(const record_key *key, const char *what, const char *advice, recut_error *err) {
    return FAIL(err, RECUT_USAGE, "the key '%s' is %s\n  %s", ESCAPED(key->text), what, advice);
}

static recut_status parse_column(const framing *f, record_key *key, recut_error *err) {
    key->kind = KEY_COLUMN;
    if (!framing_has_columns(f)) {
        return refuse(key, "a field number, and these records have no numbered fields", keys_that_suit(f),
                      err);
    }
    size_t number = min_size(strtoull(key->text, NULL, 10), UINT32_MAX);
    key->number = number - 1;
    return number > 0 ? RECUT_OK : refuse(key, "no field number", "fields count from 1", err);
}

slice without_outer_spaces(slice text) {
    while (text.length > 0 && (text.data[0] == ' ' || text.data[0] == '\t')) {
        text = (slice){text.data + 1, text.length - 1};
    }
    while (text.length > 0 && (text.data[text.length - 1] == ' ' || text.data[text.length - 1] == '\t')) {
        text.length--;
    }
    return text;
}

static recut_status parse_header_name(const framing *f, record_key *key, recut_error *err) {
    key->kind = KEY_HEADER_NAME;
    if (f->expects_header) {
        return regex_compile(without_outer_spaces(slice_of(key->name)), REGEX_LITERAL | REGEX_CASELESS,
                             &key->pattern, err);
    }
    return refuse(key,
                  key->text[0] == '/' ? "a JSON Pointer, and these records are not read as JSON"
                                      : "a header name, and these records have no header",
                  keys_that_suit(f), err);
}

/* KEY has its text. */
static recut_status parse_key(const framing *f, record_key *key, recut_error *err) {
    const char *text = key->name = key->text;
    if (text[0] == '~') {
        key->kind = KEY_PATTERN;
        return regex_compile(slice_of(text + 1), REGEX_EACH_LINE, &key->pattern, err);
    }
    if (text[0] != '\0' && text[strspn(text, "0123456789")] == '\0') {
        return parse_column(f, key, err);
    }
    key->name += strncmp(text, name_prefix, strlen(name_prefix)) == 0 ? strlen(name_prefix) : 0;
    if (!framing_has_children(f)) {
        return parse_header_name(f, key, err);
    }
    key->kind = KEY_PATH;
    TRY(f->syntax->parse_path(key->name, &key->path, err));
    key->name += key->name[0] == '/';
    return RECUT_OK;
}

static void free_key(record_key *key) {
    regex_free(key->pattern);
    buffer_free(&key->path.names);
    buffer_free(&key->path.steps.bytes);
}

static recut_status add_key(key_list *list, record_key key, const framing *f, recut_error *err) {
    TRY(ARRAY_RESERVE(list->keys, 1, err));
    recut_status status = parse_key(f, &key, err);
    if (status != RECUT_OK) {
        free_key(&key);
        return status;
    }
    return ARRAY_APPEND(list->keys, &key, err);
}

/* The last key is a pattern. If it has named groups, they take its place. */
static recut_status add_named_groups(key_list *list, recut_error *err) {
    size_t first = ARRAY_COUNT(list->keys) - 1;
    const regex *pattern = list->keys.items[first].pattern;
    for (size_t group = 1; group <= regex_group_count(pattern); group++) {
        const char *name = regex_group_name(pattern, group);
        record_key key = {.kind = KEY_NAMED_GROUP, .text = name, .name = name, .number = group};
        if (name != NULL && list->keys.items[first].kind == KEY_PATTERN) {
            key.pattern = list->keys.items[first].pattern;
            list->keys.items[first] = key;
        } else if (name != NULL) {
            TRY(ARRAY_APPEND(list->keys, &key, err));
        }
    }
    return RECUT_OK;
}

bool has_order_suffix(const char *key) {
    const char *colon = strrchr(key, ':');
    return colon != NULL && (strcmp(colon, ":n") == 0 || strcmp(colon, ":r") == 0 ||
                             strcmp(colon, ":nr") == 0 || strcmp(colon, ":rn") == 0);
}

static void take_suffix(char *text, record_key *key) {
    if (has_order_suffix(text)) {
        char *colon = strrchr(text, ':');
        key->has_order = true;
        key->numeric = strchr(colon, 'n') != NULL;
        key->reverse = strchr(colon, 'r') != NULL;
        *colon = '\0';
    }
}

/* Divides TEXT in place, where DIVIDER starts with a comma. */
static recut_status add_keys(key_list *list, char *text, const char *divider, list_use use, const framing *f,
                             recut_error *err) {
    bool has_several = text[0] != '~' && strstr(text, divider) != NULL;
    for (char *next = text; next != NULL; text = next) {
        next = text[0] == '~' ? NULL : strstr(text, divider);
        if (next != NULL) {
            *next++ = '\0';
        }
        record_key key = {.text = text};
        if (use == LIST_OF_SORT_KEYS && has_several && text[0] != '~') {
            take_suffix(text, &key);
        }
        if (has_several && text[0] == '\0') {
            return FAIL(err, RECUT_USAGE, "a list of keys has an empty one; look for a comma too many");
        }
        TRY(add_key(list, key, f, err));
        TRY(use == LIST_OF_FIELDS && text[0] == '~' ? add_named_groups(list, err) : RECUT_OK);
    }
    return RECUT_OK;
}

static void drop_keys(key_list *list) {
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        free_key(&list->keys.items[i]);
    }
    list->keys.bytes.length = 0;
}

/* A header name or a JSON Pointer may hold commas. So where TEXT is valid as one, that follows the others. */
static recut_status add_keys_and_whole(key_list *list, char *text, const char *whole, list_use use,
                                       const framing *f, recut_error *err) {
    bool is_pointer = f->syntax->has_typed_values && text[0] == '/';
    bool may_be_one = use != LIST_OF_FIELDS && text[0] != '~' && strchr(text, ',') != NULL &&
                      (is_pointer || f->expects_header);
    if (may_be_one) {
        recut_status status = add_key(list, (record_key){.text = whole}, f, err);
        TRY(status == RECUT_USAGE ? RECUT_OK : status);
        may_be_one = status == RECUT_OK;
        drop_keys(list);
    }
    recut_status status = add_keys(list, text, may_be_one && is_pointer ? ",/" : ",", use, f, err);
    list->count = ARRAY_COUNT(list->keys);
    if (may_be_one && status == RECUT_USAGE) {
        drop_keys(list);
        list->count = 1;
    } else if (!may_be_one || status != RECUT_OK || list->count == 1) {
        return status;
    }
    return add_key(list, (record_key){.text = whole}, f, err);
}

static bool is_same_step(path_step a, path_step b) {
    return a.is_attribute == b.is_attribute && slice_equal(a.name, b.name);
}

static recut_status merge_path(key_list *list, record_key *key, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(key->path.steps); i++) {
        const path_node *nodes = list->nodes.items;
        path_node fresh = {.step = key->path.steps.items[i], .next_sibling = nodes[key->number].first_child};
        size_t node = fresh.next_sibling;
        while (node != 0 && !is_same_step(nodes[node].step, fresh.step)) {
            node = nodes[node].next_sibling;
        }
        if (node == 0) {
            node = ARRAY_COUNT(list->nodes);
            TRY(ARRAY_APPEND(list->nodes, &fresh, err));
            list->nodes.items[key->number].first_child = node;
        }
        key->number = node;
    }
    return RECUT_OK;
}

size_t path_bucket(const path_node *parent, const field_syntax *syntax, slice name) {
    const uint8_t *colon =
        syntax->matches != NULL && name.length > 0 ? memrchr(name.data, ':', name.length) : NULL;
    size_t prefix = colon != NULL ? (size_t)(colon + 1 - name.data) : 0;
    return parent->first_bucket +
           (XXH3_64bits(name.data + prefix, name.length - prefix) & parent->bucket_mask);
}

static recut_status hash_children(key_list *list, path_node *parent, const field_syntax *syntax,
                                  recut_error *err) {
    enum { MOST_UNHASHED = 12 };
    path_node *nodes = list->nodes.items;
    size_t children = 0;
    for (size_t node = parent->first_child; node != 0; node = nodes[node].next_sibling) {
        children++;
    }
    size_t count = 1;
    while (children > MOST_UNHASHED && count < 2 * children) {
        count *= 2;
    }
    parent->first_bucket = ARRAY_COUNT(list->buckets);
    parent->bucket_mask = count - 1;
    for (size_t i = 0; i < count; i++) {
        TRY(ARRAY_APPEND(list->buckets, &(size_t){0}, err));
    }
    for (size_t node = parent->first_child; node != 0; node = nodes[node].next_sibling) {
        size_t *bucket = &list->buckets.items[path_bucket(parent, syntax, nodes[node].step.name)];
        nodes[node].next_in_bucket = *bucket;
        *bucket = node;
    }
    return RECUT_OK;
}

recut_status key_list_parse(const char *text, list_use use, const framing *f, key_list *list,
                            recut_error *err) {
    *list = (key_list){0};
    TRY(buffer_printf(&list->texts, err, "%s%c%s", text, '\0', text));
    char *copies = (char *)list->texts.data;
    TRY(add_keys_and_whole(list, copies, copies + strlen(text) + 1, use, f, err));
    path_node record = {0};
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        record_key *key = &list->keys.items[i];
        list->has_columns |= key->kind == KEY_COLUMN || key->kind == KEY_HEADER_NAME;
        list->has_pattern |= key->kind == KEY_PATTERN || key->kind == KEY_NAMED_GROUP;
        if (key->kind == KEY_PATH) {
            TRY(ARRAY_COUNT(list->nodes) == 0 ? ARRAY_APPEND(list->nodes, &record, err) : RECUT_OK);
            list->may_fail = f->syntax->may_be_malformed;
            TRY(merge_path(list, key, err));
        }
    }
    for (size_t i = 0; i < ARRAY_COUNT(list->nodes); i++) {
        TRY(hash_children(list, &list->nodes.items[i], f->syntax, err));
    }
    list->may_fail |= list->has_pattern && f->type->may_declare_encoding;
    return RECUT_OK;
}

void key_list_free(key_list *list) {
    drop_keys(list);
    buffer_free(&list->keys.bytes);
    buffer_free(&list->nodes.bytes);
    buffer_free(&list->buckets.bytes);
    buffer_free(&list->texts);
    *list = (key_list){0};
}
