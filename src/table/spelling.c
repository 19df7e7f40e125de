#include "table/spelling.h"

#include "base/escape.h"
#include "base/utf8.h"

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
                    .has_given_marks = has_decimal || thousands.length > 0};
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
    if (options->date_format.length >= sizeof s->date_formats) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("date-format") " takes fewer than %zu bytes in all", sizeof s->date_formats);
    }
    char *format = s->date_formats;
    for (slice rest = {options->date_format.data, options->date_format.length}, item;
         option_list_next(&rest, &item); format += item.length + 1) {
        memcpy(format, item.data, item.length);
        TRY(date_format_check(format, err));
        s->date_format_count++;
    }
    return RECUT_OK;
}

bool parse_datetime(const spelling *s, slice text, datetime *value) {
    bool is_read = false;
    bool allows_iso = true;
    const char *format = s->date_formats;
    for (size_t i = 0; i < s->date_format_count; i++, format += strlen(format) + 1) {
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
