#include "table/spelling.h"

#include "base/escape.h"
#include "base/utf8.h"

static const char *first_format(const spelling *s) {
    return (const char *)s->date_formats.data;
}

static const char *next_format(const spelling *s, const char *format) {
    format += strlen(format) + 1;
    return format < first_format(s) + s->date_formats.length ? format : NULL;
}

static bool may_divide_thousands(slice mark) {
    uint8_t first = mark.data[0];
    return first >= 0x80 ? utf8_character_length(mark.data, mark.length) == mark.length
                         : mark.length == 1 && first != 0 && strchr(",.' _", first) != NULL;
}

recut_status spelling_read(const recut_options *options, spelling *s, recut_error *err) {
    const slice thousands = buffer_slice(&options->thousands);
    const uint8_t usual = slice_equal(thousands, slice_of(".")) ? ',' : '.';
    const bool has_decimal = options->decimal_mark.data != NULL;
    *s = (spelling){.marks = {has_decimal ? options->decimal_mark.data[0] : usual, thousands},
                    .has_given_marks = has_decimal || thousands.length > 0,
                    .date_formats = {options->date_format.data, options->date_format.length}};
    if (s->marks.decimal != '.' && s->marks.decimal != ',') {
        return FAIL(err, RECUT_USAGE,
                    OPTION("decimal-mark") " takes . or , and not %s",
                           ESCAPED(option_string(&options->decimal_mark)));
    }
    if (thousands.length > 0 && (!may_divide_thousands(thousands) || thousands.data[0] == s->marks.decimal)) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("thousands") " takes one mark, such as , . ' or a space, that is not the decimal "
                                        "mark; not '%s'",
                           ESCAPED_BYTES(thousands.data, thousands.length));
    }
    for (const char *format = first_format(s); format != NULL; format = next_format(s, format)) {
        TRY(date_format_check(format, err));
    }
    return RECUT_OK;
}

bool parse_datetime(const spelling *s, slice text, datetime *value) {
    bool is_read = false;
    bool allows_iso = true;
    for (const char *format = first_format(s); format != NULL; format = next_format(s, format)) {
        datetime other;
        allows_iso &= !date_format_contradicts_iso(format);
        if (!datetime_parse(text, format, &other)) {
            continue;
        }
        if (is_read && other.microseconds != value->microseconds) {
            return false;
        }
        *value = other;
        is_read = true;
    }
    return is_read || (allows_iso && datetime_parse_iso(text, value));
}
