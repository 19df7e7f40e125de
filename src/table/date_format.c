/* Dates that are read by a format, such as %d/%m/%Y. */
#include "table/date_parser.h"

#include "base/escape.h"

/* Once a value has any part of a time, it must have them all. */
static bool take_time_directive(date_parser *p, char directive, int least_digits) {
    static const char *const halves[] = {"am", "pm", NULL};
    int number = 0;
    bool found = false;
    p->has_time = true;
    switch (directive) {
    case 'H':
        return take_number(p, least_digits, 2, &p->hour);
    case 'I':
        found = take_number(p, least_digits, 2, &number) && number >= 1 && number <= 12;
        p->hour = number % 12;
        return found;
    case 'p':
        found = take_name(p, halves, &number);
        p->is_afternoon = number == 2;
        return found;
    case 'M':
        return take_number(p, 2, 2, &p->minute);
    case 'S':
        return take_number(p, 2, 2, &p->second);
    case 'f':
        return take_fraction(p);
    default:
        return take_offset(p);
    }
}

/* Between two numbers with nothing to part them, only fixed widths tell where one ends. */
static bool take_directive(date_parser *p, char directive, bool has_fixed_width) {
    int least = has_fixed_width ? 2 : 1;
    int number = 0;
    bool found = false;
    switch (directive) {
    case 'Y':
        return take_number(p, 4, 4, &p->year);
    case 'y':
        found = take_number(p, 2, 2, &number);
        p->year = number + (number < 69 ? 2000 : 1900);
        return found;
    case 'm':
        return take_number(p, least, 2, &p->month);
    case 'b':
    case 'B':
        return take_month_name(p);
    case 'd':
        return take_number(p, least, 2, &p->day);
    case 'a':
    case 'A':
        return take_weekday(p, &number);
    case '%':
        return take(p, '%');
    default:
        return take_time_directive(p, directive, least);
    }
}

static bool starts_with_number(const char *format) {
    return format[0] == '%' && format[1] != '\0' && strchr("YymdHIMSf", format[1]) != NULL;
}

bool datetime_parse(slice text, const char *format, datetime *parsed) {
    if (text.length == 0) {
        return false;
    }
    date_parser p = parser_of(text);
    bool after_number = false;
    for (; *format != '\0' && (p.at < p.end || p.has_time); format++) {
        bool is_number = starts_with_number(format);
        if (*format == '%') {
            format++;
            if (!take_directive(&p, *format, after_number || starts_with_number(format + 1))) {
                return false;
            }
        } else if (!take(&p, (uint8_t)*format)) {
            return false;
        }
        while (*format == ' ' && format[1] != ' ' && take(&p, ' ')) {
        }
        after_number = is_number;
    }
    return (p.has_time || take_any_time(&p)) && finish(&p, parsed);
}

/* How many of FORMAT's directives are among LETTERS. */
static size_t count_directives(const char *format, const char *letters) {
    size_t count = 0;
    for (const char *at = strchr(format, '%'); at != NULL && at[1] != '\0'; at = strchr(at + 2, '%')) {
        count += strchr(letters, at[1]) != NULL;
    }
    return count;
}

recut_status date_format_check(const char *format, recut_error *err) {
    for (const char *at = strchr(format, '%'); at != NULL; at = strchr(at + 2, '%')) {
        if (at[1] == '\0' || strchr("YymbBdaAHIpMSfz%", at[1]) == NULL) {
            return FAIL(err, RECUT_USAGE,
                        OPTION("date-format") " has no %s: use %%Y %%y %%m %%b %%B %%d %%a %%A %%H %%I %%p "
                                              "%%M %%S %%f %%z or %%%%",
                               ESCAPED_BYTES(at, at[1] == '\0' ? 1 : 2));
        }
    }
    if (count_directives(format, "Yy") != 1 || count_directives(format, "mbB") != 1 ||
        count_directives(format, "d") != 1) {
        return FAIL(
            err, RECUT_USAGE,
            OPTION("date-format") " needs one year, one month and one day, as in %%d/%%m/%%Y, but is %s",
                   ESCAPED(format));
    }
    size_t hours = count_directives(format, "HI");
    size_t minutes = count_directives(format, "M");
    size_t seconds = count_directives(format, "S");
    if (hours > 1 || minutes > hours || seconds > minutes || count_directives(format, "f") > seconds ||
        count_directives(format, "z") > hours ||
        count_directives(format, "I") != count_directives(format, "p")) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("date-format") " needs a time to start with %%H, or %%I with %%p, and to give "
                                          "each part once, but is %s",
                           ESCAPED(format));
    }
    return RECUT_OK;
}

bool date_format_has_day_after_year(const char *format) {
    return strncmp(format, "%Y", 2) == 0 && format[2] != '\0' && strncmp(format + 3, "%d", 2) == 0;
}
