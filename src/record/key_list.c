#include "record/key_list.h"

#include "base/escape.h"
#include "record/record_text.h"

/* The list's text lies there twice: once to be divided in place, and once as it was typed. */
static slice as_typed(const key_list *list, const char *text) {
    return (slice){(const uint8_t *)text + list->texts.length / 2 + 1, strlen(text)};
}

static recut_status add_key(key_list *list, record_key key, const framing *f, recut_error *err) {
    TRY(ARRAY_RESERVE(list->keys, 1, err));
    recut_status status = key_parse(f, &key, err);
    if (status != RECUT_OK) {
        key_free(&key);
        return status;
    }
    return ARRAY_APPEND(list->keys, &key, err);
}

/* The last key is a pattern. Its named groups take its place: in a list of fields even one, which names it.
 */
static recut_status add_named_groups(key_list *list, recut_error *err) {
    size_t first = ARRAY_COUNT(list->keys) - 1;
    const record_key whole = list->keys.items[first];
    size_t named = 0;
    for (size_t group = 1; group <= regex_group_count(whole.pattern); group++) {
        named += regex_group_name(whole.pattern, group) != NULL;
    }
    if (named > 1 && whole.alias.length > 0) {
        return FAIL(err, RECUT_USAGE, "'%s' cannot name a pattern that has several named groups",
                    ESCAPED_BYTES(whole.alias.data, whole.alias.length));
    }
    bool expands = named > 1 || list->use == LIST_OF_FIELDS;
    for (size_t group = 1; expands && group <= regex_group_count(whole.pattern); group++) {
        const char *name = regex_group_name(whole.pattern, group);
        record_key key = {.kind = KEY_NAMED_GROUP,
                          .alias = whole.alias,
                          .text = name,
                          .name = name,
                          .number = group,
                          .must_match = named > 1};
        if (name != NULL && list->keys.items[first].kind == KEY_PATTERN) {
            key.pattern = whole.pattern;
            list->keys.items[first] = key;
        } else if (name != NULL) {
            TRY(ARRAY_APPEND(list->keys, &key, err));
        }
    }
    return RECUT_OK;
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

static const char *find_mark(const framing *f, const char *text, char mark) {
    return f->syntax->find_mark != NULL ? f->syntax->find_mark(text, mark) : strchr(text, mark);
}

/* The length of NAME= at the start of TEXT, or 0. */
static size_t alias_length(const key_list *list, const framing *f, const char *text) {
    if (list->use != LIST_OF_FIELDS || text[0] == '~' || text[0] == '/' ||
        starts_with(slice_of(text), slice_of(KEY_NAME_PREFIX))) {
        return 0;
    }
    const char *equals = find_mark(f, text, '=');
    const char *comma = find_mark(f, text, ',');
    bool is_alias =
        equals != NULL && equals > text && equals[1] != '\0' && (comma == NULL || comma > equals + 1);
    return is_alias ? (size_t)(equals + 1 - text) : 0;
}

/* A pattern does, but mere text such as ~a,b is a list of names wherever those could start so. */
static bool runs_to_the_end(const framing *f, const char *key) {
    bool takes_any_name = f->expects_header || f->syntax->has_typed_values;
    return key[0] == '~' && (!takes_any_name || key[1] == ',' || strpbrk(key, "\\^$.[|(?*+{") != NULL);
}

/* The comma after the first key of a list, or NULL. */
static char *find_divider(const framing *f, char *key, bool needs_slash) {
    if (runs_to_the_end(f, key)) {
        return NULL;
    }
    for (const char *from = key;;) {
        const char *comma = needs_slash ? strstr(from, ",/") : find_mark(f, from, ',');
        if (comma == NULL || comma == key || comma[-1] != '\\') {
            return comma != NULL ? key + (comma - key) : NULL;
        }
        from = comma + 1;
    }
}

/* Drops the backslash before each comma, from TEXT and from its copy as typed. */
static void unescape_commas(key_list *list, char *text) {
    char *typed = text + list->texts.length / 2 + 1;
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (at[0] != '\\' || at[1] != ',') {
            typed[length] = text[length] = *at;
            length++;
        }
    }
    text[length] = '\0';
}

/* Divides TEXT in place. */
static recut_status add_keys(key_list *list, char *text, bool needs_slash, bool has_several, const framing *f,
                             recut_error *err) {
    for (char *next = text; next != NULL; text = next) {
        size_t alias = alias_length(list, f, text);
        if ((next = find_divider(f, text + alias, needs_slash)) != NULL) {
            *next++ = '\0';
            has_several = true;
        }
        if (!runs_to_the_end(f, text + alias)) {
            unescape_commas(list, text + alias);
        }
        record_key key = {.typed = as_typed(list, text), .text = text + alias};
        key.alias = (slice){key.typed.data, alias - (alias > 0)};
        if (list->use == LIST_OF_SORT_KEYS && has_several && text[0] != '~') {
            take_suffix(text, &key);
        }
        if (has_several && text[0] == '\0') {
            return FAIL(err, RECUT_USAGE, "a list of keys has an empty one; look for a comma too many");
        }
        TRY(add_key(list, key, f, err));
        bool is_pattern = list->keys.items[ARRAY_COUNT(list->keys) - 1].kind == KEY_PATTERN;
        TRY(is_pattern ? add_named_groups(list, err) : RECUT_OK);
    }
    return RECUT_OK;
}

static void drop_keys(key_list *list) {
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        key_free(&list->keys.items[i]);
    }
    list->keys.bytes.length = 0;
}

/* A header name or a JSON Pointer may hold commas. So where TEXT is valid as one, that follows the others. */
static recut_status add_keys_and_whole(key_list *list, char *text, const framing *f, recut_error *err) {
    const record_key whole = {.typed = as_typed(list, text), .text = (const char *)as_typed(list, text).data};
    bool is_pointer = f->syntax->has_typed_values && text[0] == '/';
    bool may_be_one = list->use != LIST_OF_FIELDS && text[0] != '~' && strchr(text, ',') != NULL &&
                      strstr(text, "\\,") == NULL && (is_pointer || f->expects_header);
    if (may_be_one) {
        recut_status status = add_key(list, whole, f, err);
        TRY(status == RECUT_USAGE ? RECUT_OK : status);
        may_be_one = status == RECUT_OK;
        drop_keys(list);
    }
    recut_status status = add_keys(list, text, may_be_one && is_pointer, false, f, err);
    list->count = ARRAY_COUNT(list->keys);
    if (may_be_one && status == RECUT_USAGE) {
        drop_keys(list);
        list->count = 1;
    } else if (!may_be_one || status != RECUT_OK || list->count == 1) {
        return status;
    }
    return add_key(list, whole, f, err);
}

/* Each part is what one option gave, and is a list of its own. */
static recut_status add_parts(key_list *list, char *text, const framing *f, recut_error *err) {
    for (char *next = text; next != NULL; text = next) {
        if ((next = strchr(text, LIST_SEPARATOR[0])) != NULL) {
            *next++ = '\0';
        }
        bool needs_slash = list->use != LIST_OF_FIELDS && f->syntax->has_typed_values && text[0] == '/';
        TRY(add_keys(list, text, needs_slash, true, f, err));
    }
    list->count = ARRAY_COUNT(list->keys);
    return RECUT_OK;
}

/* In JSON the tree leads only as far as the first *, and record/matches.h goes on from there. */
static recut_status add_path(key_list *list, record_key *key, const framing *f, recut_error *err) {
    while (ARRAY_COUNT(list->parents) < key->levels_up) {
        TRY(ARRAY_APPEND(list->parents, &(path_tree){0}, err));
    }
    field_path start = key->path;
    if (key->is_list && !f->syntax->names_repeat) {
        start.steps.bytes.length = key_steps_before_wildcard(key) * sizeof(path_step);
    }
    path_tree *tree = key->kind == KEY_ROOT ? &list->root_paths
                      : key->levels_up > 0  ? &list->parents.items[key->levels_up - 1]
                                            : &list->paths;
    return path_tree_add(tree, &start, &key->number, err);
}

recut_status key_list_parse(const char *text, list_use use, const framing *f, key_list *list,
                            recut_error *err) {
    *list = (key_list){.use = use, .gives_matches = use == LIST_OF_SEARCHED_KEYS};
    TRY(buffer_printf(&list->texts, err, "%s%c%s", text, '\0', text));
    TRY((strchr(text, LIST_SEPARATOR[0]) != NULL ? add_parts : add_keys_and_whole)(
        list, (char *)list->texts.data, f, err));
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        record_key *key = &list->keys.items[i];
        list->has_columns |= key->kind == KEY_COLUMN || key->kind == KEY_HEADER_NAME ||
                             (key->kind == KEY_PATTERN && !runs_to_the_end(f, key->text));
        list->has_pattern |= key->kind == KEY_PATTERN || key->kind == KEY_NAMED_GROUP;
        list->may_fail |= key->must_match || (key->mark != NULL && key->alias.length > 0);
        if (key->kind == KEY_PATH || key->kind == KEY_ROOT) {
            list->may_fail |= f->syntax->may_be_malformed || f->syntax->names_repeat;
            TRY(add_path(list, key, f, err));
        }
    }
    list->may_fail |= list->has_pattern && records_may_need_decoding(f);
    TRY(header_lookup_open(&list->lookup, err));
    for (size_t i = 0; i < ARRAY_COUNT(list->parents); i++) {
        TRY(path_tree_finish(&list->parents.items[i], f->syntax, err));
    }
    TRY(path_tree_finish(&list->root_paths, f->syntax, err));
    return path_tree_finish(&list->paths, f->syntax, err);
}

void key_list_free(key_list *list) {
    drop_keys(list);
    buffer_free(&list->keys.bytes);
    header_lookup_close(list->lookup);
    path_tree_free(&list->paths);
    path_tree_free(&list->root_paths);
    for (size_t i = 0; i < ARRAY_COUNT(list->parents); i++) {
        path_tree_free(&list->parents.items[i]);
    }
    buffer_free(&list->parents.bytes);
    buffer_free(&list->texts);
    *list = (key_list){0};
}
