/* Types as text: `id:int64,"a, b":list<struct<at:timestamp[us],total:decimal(12,2)>>`. The spellings that
 * Arrow prints are read too. */
#include "table/type.h"

#include "base/escape.h"
#include "fields/members.h"
#include "table/numeral.h"

typedef struct {
    const uint8_t *at, *end;
    buffer name;
    const char *subject; /* of its messages */
    bare_struct *inner;  /* NULL where a struct must list its members */
} type_parser;

static const struct {
    const char *name;
    type_kind kind;
} aliases[] = {
    {"utf8", TYPE_STRING},
    {"large_string", TYPE_STRING},
    {"boolean", TYPE_BOOL},
    {"float", TYPE_FLOAT32},
    {"double", TYPE_FLOAT64},
    {"decimal128", TYPE_DECIMAL},
    {"date", TYPE_DATE},
    {"date32[day]", TYPE_DATE},
    {"timestamp", TYPE_TIMESTAMP},
    {"timestamp[us,tz=UTC]", TYPE_TIMESTAMP_UTC},
    {"timestamp[ns,tz=UTC]", TYPE_TIMESTAMP_NS_UTC},
    {"time", TYPE_TIME},
    {"time64[us]", TYPE_TIME},
};

static void skip_spaces(type_parser *p) {
    while (p->at < p->end && (*p->at == ' ' || *p->at == '\t' || is_line_end(*p->at))) {
        p->at++;
    }
}

static bool take(type_parser *p, char byte) {
    skip_spaces(p);
    bool found = p->at < p->end && *p->at == (uint8_t)byte;
    p->at += found;
    return found;
}

static bool is_at_spelling(const type_parser *p) {
    return starts_with((slice){p->at, (size_t)(p->end - p->at)}, slice_of("as "));
}

/* WORD in any letter case, if no more of a name follows it. */
static bool take_word(type_parser *p, const char *word) {
    type_parser ahead = *p;
    skip_spaces(&ahead);
    for (; *word != '\0'; word++) {
        if (ahead.at == ahead.end || ascii_lower(*ahead.at++) != ascii_lower((uint8_t)*word)) {
            return false;
        }
        if (*word == ',') {
            skip_spaces(&ahead);
        }
    }
    const uint8_t *after = ahead.at;
    skip_spaces(&ahead);
    bool ends = ahead.at == ahead.end || (*ahead.at != 0 && strchr(",<>(", *ahead.at) != NULL) ||
                (ahead.at > after && is_at_spelling(&ahead));
    p->at = ends ? ahead.at : p->at;
    return ends;
}

static bool take_kind(type_parser *p, type_kind *kind) {
    for (*kind = 0; *kind < TYPE_KINDS; ++*kind) {
        if (take_word(p, type_kinds[*kind].name)) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (take_word(p, aliases[i].name)) {
            *kind = aliases[i].kind;
            return true;
        }
    }
    *kind = TYPE_STRING;
    return false;
}

static recut_status expected(const type_parser *p, const char *what, recut_error *err) {
    if (p->at == p->end) {
        return FAIL(err, RECUT_USAGE, "%s ends where it needs %s", p->subject, what);
    }
    return FAIL(err, RECUT_USAGE, "%s has \"%s\" where it needs %s", p->subject,
                escaped_excerpt(p->at, (size_t)(p->end - p->at), 40).text, what);
}

static bool take_size(type_parser *p, uint8_t *size) {
    skip_spaces(p);
    const uint8_t *first = p->at;
    for (*size = 0; p->at < p->end && is_digit(*p->at) && p->at - first < 2; p->at++) {
        *size = (uint8_t)(*size * 10 + (*p->at - '0'));
    }
    return p->at > first;
}

static recut_status parse_decimal(type_parser *p, data_type *type, recut_error *err) {
    type_parser before = *p;
    if (take(p, '(') && take_size(p, &type->precision) && (!take(p, ',') || take_size(p, &type->scale)) &&
        take(p, ')') && type->precision >= 1 && type->precision <= MOST_DECIMAL_DIGITS &&
        type->scale <= type->precision) {
        return RECUT_OK;
    }
    return expected(&before, "a decimal's digits (1 to 38) and how many follow the mark, as in decimal(12,2)",
                    err);
}

static recut_status parse_quoted_name(type_parser *p, recut_error *err) {
    for (; p->at < p->end; p->at++) {
        if (*p->at == '"' && (++p->at == p->end || *p->at != '"')) {
            return take(p, ':') ? RECUT_OK : expected(p, "a colon and a type", err);
        }
        TRY(buffer_append(&p->name, p->at, 1, err));
    }
    return expected(p, "the quote that closes a name", err);
}

/* A bare name may hold colons, as XML's do: it ends at the first that a type follows, or else at the last. */
static recut_status parse_name(type_parser *p, recut_error *err) {
    p->name.length = 0;
    if (take(p, '"')) {
        return parse_quoted_name(p, err);
    }
    const uint8_t *colon = NULL;
    type_kind kind = TYPE_STRING;
    for (const uint8_t *at = p->at; at < p->end && *at != ','; at++) {
        colon = *at == ':' ? at : colon;
        if (colon == at && take_kind(&(type_parser){.at = at + 1, .end = p->end}, &kind)) {
            break;
        }
    }
    if (colon == NULL) {
        return expected(p, "a name, a colon and a type, as in id:string", err);
    }
    size_t length = (size_t)(colon - p->at);
    while (length > 0 && p->at[length - 1] == ' ') {
        length--;
    }
    TRY(buffer_append(&p->name, p->at, length, err));
    p->at = colon + 1;
    return RECUT_OK;
}

static recut_status parse_type(type_parser *p, size_t depth, data_type *type, recut_error *err);

static recut_status parse_members(type_parser *p, size_t depth, data_type *type, recut_error *err) {
    p->inner = NULL;
    do {
        TRY(parse_name(p, err));
        slice name = buffer_slice(&p->name);
        bool repeats = name_list_search(&type->names, name) != NAME_ABSENT;
        if (repeats || !is_valid_name(name)) {
            return FAIL(err, RECUT_USAGE, "%s names \"%s\"%s", p->subject,
                        ESCAPED_BYTES(name.data, name.length),
                        repeats ? " twice" : ", which is not valid UTF-8 or holds a NUL");
        }
        data_type *member = NULL;
        TRY(type_add_child(type, name, &member, err));
        TRY(parse_type(p, depth + 1, member, err));
    } while (take(p, ','));
    return RECUT_OK;
}

static recut_status parse_item(type_parser *p, size_t depth, data_type *list, recut_error *err) {
    slice label = slice_of("item:");
    skip_spaces(p);
    if ((size_t)(p->end - p->at) >= label.length && memcmp(p->at, label.data, label.length) == 0) {
        p->at += label.length;
    }
    data_type *item = NULL;
    TRY(type_add_child(list, slice_of("item"), &item, err));
    return parse_type(p, depth + 1, item, err);
}

static recut_status parse_entry(type_parser *p, size_t depth, data_type *map, recut_error *err) {
    type_parser before = *p;
    type_kind key = TYPE_STRING;
    if (!take_kind(p, &key) || key != TYPE_STRING || !take(p, ',')) {
        return expected(&before, "the keys' type, as in map<string,int64>", err);
    }
    data_type *value = NULL;
    TRY(type_make_map(map, &value, err));
    return parse_type(p, depth + 2, value, err);
}

static recut_status parse_spelling(type_parser *p, data_type *type, recut_error *err) {
    const bool is_number = kind_is_number(type->kind);
    skip_spaces(p);
    if (!is_at_spelling(p) || !(is_number || kind_has_date(type->kind))) {
        return RECUT_OK;
    }
    p->at += strlen("as ");
    const column_spelling first = is_number ? SPELLED_THOUSANDS_COMMA : SPELLED_DAY_FIRST;
    for (type->spelling = first; type->spelling <= first + 1; type->spelling++) {
        if (take_word(p, column_spelling_names[type->spelling])) {
            return RECUT_OK;
        }
    }
    return expected(p, is_number ? "thousands-comma or decimal-comma" : "day-first or month-first", err);
}

static recut_status parse_type(type_parser *p, size_t depth, data_type *type, recut_error *err) {
    if (depth > MOST_TYPE_DEPTH) {
        return FAIL(err, RECUT_USAGE, "%s nests more than %d levels deep", p->subject, MOST_TYPE_DEPTH);
    }
    if (!take_kind(p, &type->kind)) {
        return expected(
            p,
            "a type: string, binary, source, json, bool, int8, int16, int32, int64, float32, float64, "
            "decimal(P,S), date32, time[us], timestamp[us], timestamp[us,UTC], timestamp[ns], "
            "timestamp[ns,UTC], list<TYPE>, map<string,TYPE> or "
            "struct<NAME:TYPE,...>",
            err);
    }
    if (type->kind < TYPE_LIST) {
        TRY(type->kind == TYPE_DECIMAL ? parse_decimal(p, type, err) : RECUT_OK);
        return parse_spelling(p, type, err);
    }
    if (!take(p, '<')) {
        if (type->kind != TYPE_STRUCT || p->inner == NULL) {
            return expected(p, "\"<\"", err);
        }
        *p->inner = (bare_struct){type, depth};
        return RECUT_OK;
    }
    TRY((type->kind == TYPE_LIST  ? parse_item
         : type->kind == TYPE_MAP ? parse_entry
                                  : parse_members)(p, depth, type, err));
    return take(p, '>') ? RECUT_OK : expected(p, "\">\"", err);
}

recut_status types_parse(slice text, data_type *columns, recut_error *err) {
    columns->kind = TYPE_STRUCT;
    if (text.length == 0) {
        return RECUT_OK;
    }
    type_parser p = {.at = text.data, .end = text.data + text.length, .subject = OPTION("types")};
    recut_status status = parse_members(&p, 0, columns, err);
    buffer_free(&p.name);
    return status != RECUT_OK || p.at == p.end ? status : expected(&p, "a comma", err);
}

recut_status type_parse(slice text, size_t depth, data_type *type, bare_struct *inner, recut_error *err) {
    type_parser p = {.at = text.data, .end = text.data + text.length, .subject = "it", .inner = inner};
    recut_status status = parse_type(&p, depth, type, err);
    buffer_free(&p.name);
    skip_spaces(&p);
    return status != RECUT_OK || p.at == p.end ? status : expected(&p, "to end", err);
}

static recut_status describe_name(slice name, buffer *out, recut_error *err) {
    bool is_bare = name.length > 0;
    for (size_t i = 0; i < name.length; i++) {
        is_bare = is_bare && name.data[i] > ' ' && strchr(",:\"", name.data[i]) == NULL;
    }
    TRY(buffer_append(out, "\"", !is_bare, err));
    for (size_t i = 0; i < name.length; i++) {
        TRY(buffer_append(out, "\"", name.data[i] == '"', err));
        TRY(buffer_append(out, name.data + i, 1, err));
    }
    return buffer_printf(out, err, "%s:", is_bare ? "" : "\"");
}

recut_status type_describe(const data_type *type, buffer *out, recut_error *err) {
    TRY(buffer_printf(out, err, "%s", type_kinds[type->kind].name));
    if (type->kind == TYPE_DECIMAL) {
        return buffer_printf(out, err, "(%d,%d)", type->precision, type->scale);
    }
    if (type->kind == TYPE_MAP) {
        TRY(buffer_printf(out, err, "<string,"));
        TRY(type_describe(type_of_map_values(type), out, err));
        return buffer_printf(out, err, ">");
    }
    for (size_t i = 0; i < type_child_count(type); i++) {
        TRY(buffer_append(out, i == 0 ? "<" : ",", 1, err));
        TRY(type->kind == TYPE_STRUCT ? describe_name(name_at(&type->names, i), out, err) : RECUT_OK);
        TRY(type_describe(&type->children.items[i], out, err));
    }
    return type_child_count(type) > 0 ? buffer_printf(out, err, ">") : RECUT_OK;
}
