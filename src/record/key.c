#include "record/key.h"

#include "base/escape.h"
#include "base/os.h"
#include "record/record_name.h"

#include <stdlib.h>

bool has_order_suffix(const char *key) {
    const char *colon = strrchr(key, ':');
    return colon != NULL && (strcmp(colon, ":n") == 0 || strcmp(colon, ":r") == 0 ||
                             strcmp(colon, ":nr") == 0 || strcmp(colon, ":rn") == 0);
}

static const char *keys_that_suit(const framing *f) {
    if (framing_has_children(f)) {
        return f->syntax->key_advice;
    }
    return framing_has_columns(f)
        ? "use a field number from 1, or ~REGEX; or " OPTION("header") " if the first record names the fields"
        : "use ~REGEX; or " OPTION("csv") " or " OPTION("sep") " for fields, "
                                                               "or " OPTION("json") " for a JSON Pointer";
}

#define PARENT_ADVICE                                                                                        \
    "../ leads from an item of " OPTION("each") " to what lies around it, no further than the record; in JSON, an array is not a level"

static bool leads_up(const char *path) {
    return strcmp(path, "..") == 0 || starts_with(slice_of(path), slice_of("../"));
}

const char *key_advice(const record_key *key, const framing *f) {
    const char *slash = strrchr(key->text, '/');
    if (key->kind == KEY_PATH && records_have_names(f) &&
        strcmp(slash != NULL ? slash + 1 : key->text, "key") == 0) {
        return "the name of a member or element is the key " KEY_OWN_NAME
               ", and that of one around an item is ../" KEY_OWN_NAME;
    }
    if (key->kind == KEY_PATH && leads_up(key->name)) {
        return PARENT_ADVICE;
    }
    if (key->kind == KEY_PATH && has_order_suffix(key->text)) {
        return ORDER_SUFFIX_ADVICE;
    }
    switch (key->kind) {
    case KEY_COLUMN:
        return "none has that many fields; check the separator, which " OPTION("sep") " sets";
    case KEY_HEADER_NAME:
        return "the header has it, but every row is too short";
    case KEY_ROOT:
        return "$/ starts at the root of the document, outside the records; a key of the record needs no $/, "
               "and under " OPTION("each") " it starts with ../";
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

static recut_status parse_header_name(const framing *f, record_key *key, recut_error *err) {
    key->kind = KEY_HEADER_NAME;
    if (f->expects_header) {
        return regex_compile(without_white_space(slice_of(key->name)), REGEX_LITERAL | REGEX_CASELESS,
                             &key->pattern, err);
    }
    return refuse(key,
                  key->text[0] == '/' ? "a JSON Pointer, and these records are not read as JSON"
                                      : "a header name, and these records have no header",
                  keys_that_suit(f), err);
}

static bool is_number(const char *text) {
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0';
}

/* Names in trees often hold a colon, as name:en does. So there the prefix is one only where it is needed. */
static const char *without_prefix(const framing *f, const char *text) {
    if (!starts_with(slice_of(text), slice_of(KEY_NAME_PREFIX))) {
        return text;
    }
    const char *name = text + strlen(KEY_NAME_PREFIX);
    return !framing_has_children(f) || is_number(name) || name[0] == '~' || strchr(name, '=') != NULL ? name
                                                                                                      : text;
}

/* A path that is one name, whatever that holds. It is no place in an array. */
static recut_status take_as_member(record_key *key, const char *name, recut_error *err) {
    key->kind = KEY_PATH;
    key->path.steps.bytes.length = 0;
    path_step step = {.name = slice_of(name), .index = PATH_NO_INDEX};
    return ARRAY_APPEND(key->path.steps, &step, err);
}

/* Returns the rest of the key's name. */
static const char *take_levels_up(record_key *key) {
    const char *rest = key->name;
    for (; leads_up(rest); rest += rest[2] == '/' ? 3 : 2) {
        key->levels_up++;
        key->mark = NULL;
    }
    return rest;
}

static recut_status parse_path(const framing *f, record_key *key, recut_error *err) {
    const bool has_items = f->options->each.data != NULL;
    if (!has_items && !f->syntax->has_typed_values && leads_up(key->name)) {
        return refuse(key, "for items, and these are whole records", PARENT_ADVICE, err);
    }
    const char *rest = has_items ? take_levels_up(key) : key->name;
    const size_t skipped = (size_t)(rest - key->name);
    const bool takes_any_name = f->syntax->has_typed_values && rest[0] != '/';
    key->kind = KEY_PATH;
    if (records_have_names(f) && strcmp(rest, KEY_OWN_NAME) == 0) {
        key->takes_name = true;
        key->mark = takes_any_name && key->typed.data[0] == '#' ? key->typed.data : key->mark;
        return RECUT_OK;
    }
    if (has_items && (strcmp(rest, ".") == 0 || (skipped > 0 && rest[0] == '\0'))) {
        return RECUT_OK;
    }
    recut_status status = f->syntax->parse_path(rest, &key->path, err);
    if (takes_any_name && (status == RECUT_USAGE || strcmp(rest, "*") == 0)) {
        return take_as_member(key, rest, err);
    }
    key->name += key->name[0] == '/';
    for (size_t i = 0; i < ARRAY_COUNT(key->path.steps); i++) {
        key->is_list |= key->path.steps.items[i].takes_all;
        key->path.steps.items[i].end += skipped;
    }
    return status;
}

/* In JSON the slash belongs to the pointer. */
static recut_status parse_root_path(const framing *f, record_key *key, recut_error *err) {
    const size_t skipped = strlen(KEY_ROOT_PREFIX) - f->syntax->has_typed_values;
    key->kind = KEY_ROOT;
    key->mark = NULL;
    TRY(f->syntax->parse_path(key->name + skipped, &key->path, err));
    for (size_t i = 0; i < ARRAY_COUNT(key->path.steps); i++) {
        key->is_list |= key->path.steps.items[i].takes_all;
        key->path.steps.items[i].end += skipped;
    }
    return RECUT_OK;
}

static recut_status parse_text(const framing *f, record_key *key, recut_error *err) {
    const char *text = key->name = key->text;
    if (text[0] == '~') {
        key->kind = KEY_PATTERN;
        unsigned flags =
            REGEX_EACH_LINE |
            (options_reads_binary(f->options) && f->options->encoding.data == NULL ? 0U : REGEX_CHARACTERS);
        return regex_compile(slice_of(text + 1), flags, &key->pattern, err);
    }
    if (is_number(text)) {
        return f->syntax->has_typed_values ? take_as_member(key, text, err) : parse_column(f, key, err);
    }
    if (f->syntax->outline != NULL && starts_with(slice_of(text), slice_of(KEY_ROOT_PREFIX))) {
        return parse_root_path(f, key, err);
    }
    key->name = without_prefix(f, text);
    return framing_has_children(f) ? parse_path(f, key, err) : parse_header_name(f, key, err);
}

/* A whole pointer leaves no doubt, and so costs no search for a member of that name. */
static const uint8_t *find_mark(const framing *f, slice typed) {
    if (f->syntax->is_flat) {
        return memchr(typed.data, '[', typed.length);
    }
    for (size_t i = 0; f->syntax->has_typed_values && i < typed.length && typed.data[0] != '/'; i++) {
        if (strchr("/=~", typed.data[i]) != NULL) {
            return typed.data + i;
        }
    }
    return NULL;
}

recut_status key_parse(const framing *f, record_key *key, recut_error *err) {
    key->mark = find_mark(f, key->typed);
    recut_status status = parse_text(f, key, err);
    if (status != RECUT_USAGE || !f->expects_header) {
        return status;
    }
    if ((key->fault = os_malloc(sizeof *key->fault)) == NULL) {
        return FAIL_MEMORY(err);
    }
    *key->fault = *err;
    key->kind = KEY_HEADER_NAME;
    return RECUT_OK;
}

void key_free(record_key *key) {
    regex_free(key->pattern);
    free(key->fault);
    buffer_free(&key->path.names);
    buffer_free(&key->path.steps.bytes);
}
