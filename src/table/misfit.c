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
    if (c->type->is_closed) {
        return FAIL_AS(err, MISFIT_OF_PINNED, NULL, reason);
    }
    if (a->policy.advises_on_schema) {
        return FAIL_AS(err, MISFIT_OF_SCHEMA, NULL, reason);
    }
    if (!c->is_inferred) {
        return FAIL_AS(err, MISFIT_OF_GIVEN, NULL, reason);
    }
    return a->is_sampled ? FAIL_AS(err, MISFIT_OF_SAMPLE, NULL, reason) : FAIL_AS(err, MISFIT, NULL, reason);
}

/* Whether TEXT has the look of a number or a date that some option would read. */
static bool may_need_spelling(type_kind kind, slice text) {
    datetime moment;
    if (!kind_is_number(kind)) {
        return kind_has_date(kind) &&
               datetime_parse_usual(text, USUAL_DAY_FIRST | USUAL_MONTH_FIRST | USUAL_SHORT_YEAR, &moment) !=
                   0 &&
               (kind != TYPE_DATE || !moment.has_time);
    }
    bool is_negative = false;
    const slice digits = amount_digits(text, &is_negative);
    const number_marks notation = marks_with_groups(',');
    numeral n;
    return numeral_scan(digits, &notation, &n) && !numeral_scan(digits, &plain_marks, &n);
}

recut_status refuse_value(appender *a, const column *c, field value, recut_error *err) {
    char size[16] = "";
    if (c->kind == TYPE_DECIMAL) {
        snprintf(size, sizeof size, "(%d,%d)", c->type->precision, c->type->scale);
    }
    if (!c->is_inferred && !a->policy.advises_on_schema && kind_takes_null_words(c->kind) &&
        value.kind != FIELD_LITERAL && may_need_spelling(c->kind, value.raw)) {
        const escaped_text shown = escaped_excerpt(value.raw.data, value.raw.length, SHOWN_VALUE_BYTES);
        return kind_is_number(c->kind) ? FAIL_AS(err, MISFIT_OF_MARKS, NULL, path_of(c).text,
                                                 type_kinds[c->kind].name, size, shown.text)
                                       : FAIL_AS(err, MISFIT_OF_FORMAT, NULL, path_of(c).text,
                                                 type_kinds[c->kind].name, shown.text);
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
    if (c->type->is_closed) {
        return FAIL_AS(err, MARKUP_NOT_IN_SCHEMA, NULL, path_of(c).text, type_kinds[c->kind].name);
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
    const path_text path = path_of(&(column){.parent = parent, .name = name});
    if (parent->type->is_closed) {
        return FAIL_AS(err, NAME_NOT_IN_SCHEMA, NULL, path.text);
    }
    return refuse_for_type(a, parent, err, "there is no column '%s'", path.text);
}

recut_status refuse_repeat(appender *a, const column *c, field value, recut_error *err) {
    if (value.kind == FIELD_ELEMENT || value.kind == FIELD_MATCHES || a->decoder.framing->syntax->is_flat) {
        return refuse_for_type(a, c, err, "the record has more than one value for column '%s'",
                               path_of(c).text);
    }
    return FAIL_AS(err, REPEATED_MEMBER, NULL, path_of(c).text);
}

recut_status refuse_keys(const column *map, recut_error *err) {
    return FAIL_AS(err, MISFIT_OF_MAP, NULL, path_of(map).text);
}

recut_status refuse_long_list(const column *list, recut_error *err) {
    return FAIL_AS(err, LIST_TOO_LONG, NULL, path_of(list).text);
}
