#include "table/misfit.h"

#include "base/escape.h"

#include <stdio.h>

/* With these a reason fits a bad_stretch. */
enum { SHOWN_NAME_BYTES = 60, SHOWN_VALUE_BYTES = 32 };

typedef struct {
    char text[SHOWN_NAME_BYTES + 8];
} path_text;

/* Such as lines[].total. A long one keeps its end. */
static path_text path_of(const column *c) {
    char path[4 * SHOWN_NAME_BYTES];
    size_t at = sizeof path;
    for (; c->parent != NULL && at > sizeof path - SHOWN_NAME_BYTES; c = c->parent) {
        bool is_item = c->parent->kind == TYPE_LIST;
        slice name = is_item ? slice_of("[]") : c->name;
        size_t length = min_size(name.length, 2 * SHOWN_NAME_BYTES);
        memcpy(path + (at -= length), name.data, length);
        if (!is_item && c->parent->parent != NULL) {
            path[--at] = '.';
        }
    }
    path_text shown;
    snprintf(shown.text, sizeof shown.text, "%.*s", (int)sizeof shown.text - 1,
             escaped_excerpt(path + at, sizeof path - at, SHOWN_NAME_BYTES).text);
    return shown;
}

static void advise_on_type(appender *a, const column *c) {
    a->advice = a->policy.advises_on_schema ? "give the column another type in the schema"
                : !c->is_inferred           ? "give the column another type with --types"
                : a->is_sampled
                    ? "input that cannot be read twice is typed from its first 32M: give the type with "
                      "--types, or read from a file"
                    : NULL;
}

recut_status refuse_value(appender *a, const column *c, field value, recut_error *err) {
    char size[16] = "";
    if (c->kind == TYPE_DECIMAL) {
        snprintf(size, sizeof size, "(%d,%d)", c->type->precision, c->type->scale);
    }
    advise_on_type(a, c);
    const char *quote = value.kind == FIELD_STRING ? "\"" : kind_is_unquoted(value.kind) ? "" : "'";
    return FAIL(err, RECUT_BAD_RECORD, "column '%s' is %s%s, and %s%s%s does not fit it", path_of(c).text,
                type_kinds[c->kind].name, size, quote,
                escaped_excerpt(value.raw.data, value.raw.length, SHOWN_VALUE_BYTES).text, quote);
}

recut_status refuse_element(appender *a, const column *c, field element, recut_error *err) {
    child_walk walk = children_of(a->decoder.framing, element);
    child_field child;
    if (!children_next(&walk, &child) && walk.fault != NULL) {
        return FAIL(err, RECUT_BAD_RECORD, "%s", walk.fault);
    }
    return refuse_value(a, c, element, err);
}

recut_status refuse_encoding(appender *a, const column *c, field value, recut_error *err) {
    if (value.kind == FIELD_STRING) {
        a->advice = "keep it as it is written with --types NAME:source";
        return FAIL(err, RECUT_BAD_RECORD,
                    "column '%s' has an escaped lone surrogate, which UTF-8 cannot hold", path_of(c).text);
    }
    a->advice = "name the file's encoding with --encoding, such as gbk or windows-1252";
    return FAIL(err, RECUT_BAD_RECORD, "column '%s' is not valid UTF-8 (see --encoding)", path_of(c).text);
}

recut_status refuse_member(appender *a, const column *parent, slice name, recut_error *err) {
    if (!is_valid_name(name)) {
        a->advice = "choose other columns with --fields, or name the file's encoding with --encoding";
        return FAIL(err, RECUT_BAD_RECORD, "the name '%s' is not valid UTF-8 or holds a NUL (see --encoding)",
                    escaped_excerpt(name.data, name.length, SHOWN_VALUE_BYTES).text);
    }
    advise_on_type(a, parent);
    return FAIL(err, RECUT_BAD_RECORD, "there is no column '%s'",
                path_of(&(column){.parent = parent, .name = name}).text);
}

recut_status refuse_repeat(appender *a, const column *c, field value, recut_error *err) {
    if (value.kind == FIELD_ELEMENT) {
        advise_on_type(a, c);
    }
    return FAIL(err, RECUT_BAD_RECORD, "the record has more than one value for column '%s'", path_of(c).text);
}

recut_status refuse_lost_escape(appender *a, const column *c, recut_error *err) {
    a->advice = "if it stands for a control code, use --unescape; if it is text, leave out --escape";
    return FAIL(err, RECUT_BAD_RECORD, "column '%s' would lose an escape before a letter or digit",
                path_of(c).text);
}

recut_status refuse_long_list(appender *a, const column *list, recut_error *err) {
    a->advice = "keep the column as text with --types NAME:source";
    return FAIL(err, RECUT_BAD_RECORD,
                "column '%s' would take more than 8 times the record plus 64M (the limit)",
                path_of(list).text);
}
