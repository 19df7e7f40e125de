#include "table/misfit.h"

#include "base/diagnostic.h"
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
        bool is_item = kind_has_items(c->parent->kind);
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

/* With the advice that suits where the type of C came from. */
PRINTF_LIKE(4, 5)
static recut_status refuse_for_type(const appender *a, const column *c, recut_error *err, const char *format,
                                    ...) {
    char reason[sizeof(((bad_stretch *)NULL)->reason)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (a->policy.advises_on_schema) {
        return FAIL_AS(err, MISFIT_OF_SCHEMA, NULL, reason);
    }
    if (!c->is_inferred) {
        return FAIL_AS(err, MISFIT_OF_GIVEN, NULL, reason);
    }
    return a->is_sampled ? FAIL_AS(err, MISFIT_OF_SAMPLE, NULL, reason) : FAIL_AS(err, MISFIT, NULL, reason);
}

recut_status refuse_value(appender *a, const column *c, field value, recut_error *err) {
    char size[16] = "";
    if (c->kind == TYPE_DECIMAL) {
        snprintf(size, sizeof size, "(%d,%d)", c->type->precision, c->type->scale);
    }
    const char *quote = value.kind == FIELD_STRING ? "\"" : kind_is_unquoted(value.kind) ? "" : "'";
    return refuse_for_type(a, c, err, "column '%s' is %s%s, and %s%s%s does not fit it", path_of(c).text,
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

recut_status refuse_encoding(const column *c, field value, recut_error *err) {
    return value.kind == FIELD_STRING ? FAIL_AS(err, LONE_SURROGATE, NULL, path_of(c).text)
                                      : FAIL_AS(err, VALUE_NOT_UTF8, NULL, path_of(c).text);
}

recut_status refuse_member(appender *a, const column *parent, slice name, recut_error *err) {
    if (!is_valid_name(name)) {
        return FAIL_AS(err, NAME_NOT_UTF8, NULL,
                       escaped_excerpt(name.data, name.length, SHOWN_VALUE_BYTES).text);
    }
    return refuse_for_type(a, parent, err, "there is no column '%s'",
                           path_of(&(column){.parent = parent, .name = name}).text);
}

recut_status refuse_repeat(appender *a, const column *c, field value, recut_error *err) {
    if (value.kind == FIELD_ELEMENT || value.kind == FIELD_MATCHES) {
        return refuse_for_type(a, c, err, "the record has more than one value for column '%s'",
                               path_of(c).text);
    }
    return FAIL_AS(err, REPEATED_MEMBER, NULL, path_of(c).text);
}

recut_status refuse_long_list(const column *list, recut_error *err) {
    return FAIL_AS(err, LIST_TOO_LONG, NULL, path_of(list).text);
}
