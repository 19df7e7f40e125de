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
                    .usual_formats = ANY_USUAL_FORMAT,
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
        s->usual_formats &= date_format_has_day_after_year(format) ? ~(unsigned)USUAL_YEAR_FIRST : ~0U;
    }
    return RECUT_OK;
}

number_marks marks_for(const spelling *s, column_spelling spelled, slice text) {
    static const char *const others[] = {" ", "\u00a0", "\u202f", "'", "\u2019"};
    if (spelled != SPELLED_DECIMAL_COMMA && spelled != SPELLED_THOUSANDS_COMMA) {
        return s->marks;
    }
    number_marks notation = marks_with_groups(spelled == SPELLED_DECIMAL_COMMA ? ',' : '.');
    size_t at = numeral_sign_length(text);
    while (at < text.length && is_digit(text.data[at])) {
        at++;
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        notation.thousands =
            starts_with(slice_from(text, at), slice_of(others[i])) ? slice_of(others[i]) : notation.thousands;
    }
    return notation;
}

bool parse_by_given_formats(const spelling *s, slice text, datetime *value) {
    bool is_read = false;
    const char *format = s->date_formats;
    for (size_t i = 0; i < s->date_format_count; i++, format += strlen(format) + 1) {
        datetime other;
        if (!datetime_parse(text, format, &other)) {
            continue;
        }
        if (is_read && other.microseconds != value->microseconds) {
            return false;
        }
        *value = other;
        is_read = true;
    }
    return is_read;
}

bool parse_datetime(const spelling *s, column_spelling spelled, slice text, datetime *value) {
    enum { EITHER_ORDER = USUAL_DAY_FIRST | USUAL_MONTH_FIRST };
    const unsigned order = spelled == SPELLED_DAY_FIRST     ? USUAL_DAY_FIRST
                           : spelled == SPELLED_MONTH_FIRST ? USUAL_MONTH_FIRST
                                                            : 0;
    if (datetime_parse_usual(text, order, value) != 0 || parse_by_given_formats(s, text, value) ||
        parse_iso_if_allowed(s, text, value)) {
        return true;
    }
    const unsigned others = USUAL_YEAR_FIRST | USUAL_MONTH_NAME | (order == 0 ? EITHER_ORDER : 0);
    const unsigned fitting = datetime_parse_usual(text, others & s->usual_formats, value);
    /* Once formats are given, no single value settles its own order of day and month. */
    const bool needs_order = __builtin_popcount(fitting & EITHER_ORDER) == 1;
    return fitting != 0 && !value->is_ambiguous && !(needs_order && s->date_format_count > 0);
}

static bool is_currency_sign(slice text) {
    const uint8_t *at = text.data;
    if (text.length < 3) {
        return text.length == 1 ? at[0] == '$'
                                : at[0] == 0xC2 && at[1] >= 0xA2 && at[1] <= 0xA5; /* ¢ £ ¤ ¥ */
    }
    /* Unicode's block of them is U+20A0 to U+20BF. */
    return (at[0] == 0xE2 && at[1] == 0x82 && at[2] >= 0xA0 && at[2] <= 0xBF) ||
           slice_equal(text, slice_of("฿")) || slice_equal(text, slice_of("￥"));
}

static bool take_start(slice *text, const char *start) {
    bool found = starts_with(*text, slice_of(start));
    *text = slice_from(*text, found ? strlen(start) : 0);
    return found;
}

static bool take_end(slice *text, const char *end) {
    bool found = ends_with(*text, slice_of(end));
    text->length -= found ? strlen(end) : 0;
    return found;
}

static bool take_currency_sign(slice *text) {
    bool found = false;
    for (size_t length = 1; !found && length <= 3 && length < text->length; length++) {
        const bool is_first = is_currency_sign((slice){text->data, length});
        found = is_first || is_currency_sign(slice_from(*text, text->length - length));
        *text = found ? (slice){text->data + (is_first ? length : 0), text->length - length} : *text;
    }
    static const char *const spaces[] = {" ", "\u00a0", "\u202f"};
    for (size_t i = 0; found && i < COUNT_OF(spaces); i++) {
        while (take_start(text, spaces[i]) || take_end(text, spaces[i])) {
        }
    }
    return found;
}

static bool take_negation(slice *text) {
    slice inner = *text;
    bool found = take_start(&inner, "(")
                     ? take_end(&inner, ")")
                     : take_start(&inner, "-") || take_start(&inner, MINUS_SIGN) || take_end(&inner, "-");
    *text = found ? without_white_space(inner) : *text;
    return found;
}

slice amount_digits(slice text, bool *is_negative) {
    const bool has_currency = take_currency_sign(&text);
    *is_negative = take_negation(&text);
    if (!has_currency) {
        take_currency_sign(&text);
    }
    bool has_second_sign = *is_negative && numeral_sign_length(text) > 0;
    return has_second_sign ? (slice){text.data, 0} : text;
}
