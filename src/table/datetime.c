#include "table/datetime.h"

#include "base/escape.h"
#include "table/numeral.h"

/* The text that is left, and the parts that have been taken off it. */
typedef struct {
    const uint8_t *at, *end;
    int year, month, day, hour, minute, second, microsecond;
    int offset_minutes;
    bool has_time, has_offset, is_afternoon;
} date_parser;

static date_parser parser_of(slice text) {
    return (date_parser){.at = text.data, .end = text.data + text.length};
}

static inline bool take(date_parser *p, uint8_t byte) {
    bool found = p->at < p->end && *p->at == byte;
    p->at += found;
    return found;
}

static inline bool take_number(date_parser *p, int least_digits, int most_digits, int *number) {
    int count = 0;
    int value = 0;
    for (; count < most_digits && p->at < p->end && is_digit(*p->at); count++) {
        value = value * 10 + (*p->at++ - '0');
    }
    *number = value;
    return count >= least_digits;
}

static bool take_fraction(date_parser *p) {
    const uint8_t *first = p->at;
    take_number(p, 0, 6, &p->microsecond);
    for (ptrdiff_t digits = p->at - first; digits < 6; digits++) {
        p->microsecond *= 10;
    }
    while (take(p, '0')) {
    }
    return p->at > first;
}

static bool take_offset(date_parser *p) {
    p->has_offset = true;
    if (take(p, 'Z') || take(p, 'z')) {
        return true;
    }
    bool is_west = take(p, '-');
    int hours = 0;
    int minutes = 0;
    if (!(is_west || take(p, '+')) || !take_number(p, 2, 2, &hours)) {
        return false;
    }
    if ((take(p, ':') || (p->at < p->end && is_digit(*p->at))) && !take_number(p, 2, 2, &minutes)) {
        return false;
    }
    p->offset_minutes = (is_west ? -1 : 1) * (hours * 60 + minutes);
    return hours < 24 && minutes < 60;
}

static bool is_leap(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static inline bool date_exists(const date_parser *p) {
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return p->year >= 1 && p->month >= 1 && p->month <= 12 && p->day >= 1 &&
           (p->day <= days[p->month - 1] || (p->month == 2 && p->day == 29 && is_leap(p->year)));
}

static inline int64_t days_since_1970(const date_parser *p) {
    static const uint16_t before_month[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    enum { DAYS_BEFORE_1970 = 719162 };
    /* The years whose leap day, if they have one, is past. */
    unsigned years = (unsigned)(p->year - (p->month <= 2));
    int leap_days = (int)(years / 4 - years / 100 + years / 400);
    return (p->year - 1) * 365 + leap_days + before_month[p->month - 1] + p->day - 1 - DAYS_BEFORE_1970;
}

/* A leap second has no timestamp of its own, so it is refused. */
static inline bool finish(const date_parser *p, datetime *parsed) {
    if (p->at != p->end || !date_exists(p) || p->hour > 23 || p->minute > 59 || p->second > 59) {
        return false;
    }
    int64_t seconds = (p->hour * 60 + p->minute - p->offset_minutes) * 60 + p->second;
    *parsed = (datetime){days_since_1970(p) * MICROSECONDS_PER_DAY + seconds * 1000000 + p->microsecond,
                         p->has_time, p->has_offset};
    return true;
}

static bool take_iso_time(date_parser *p) {
    p->has_time = true;
    if (!(take(p, 'T') || take(p, ' ') || take(p, 't')) || !take_number(p, 2, 2, &p->hour) || !take(p, ':') ||
        !take_number(p, 2, 2, &p->minute)) {
        return false;
    }
    if (take(p, ':') &&
        (!take_number(p, 2, 2, &p->second) || ((take(p, '.') || take(p, ',')) && !take_fraction(p)))) {
        return false;
    }
    if (p->at == p->end) {
        return true;
    }
    take(p, ' ');
    return take_offset(p);
}

/* Negative unless both are digits. */
static inline int two_digits(const uint8_t *at) {
    return is_digit(at[0]) && is_digit(at[1]) ? (at[0] - '0') * 10 + at[1] - '0' : -100000;
}

enum { ISO_DATE_LENGTH = sizeof "2024-01-31" - 1 };

/* TEXT is long enough. What is no date leaves parts that do not exist. */
static inline date_parser after_iso_date(slice text) {
    const uint8_t *at = text.data;
    return (date_parser){.at = at + ISO_DATE_LENGTH,
                         .end = at + text.length,
                         .year = two_digits(at) * 100 + two_digits(at + 2),
                         .month = at[4] == '-' ? two_digits(at + 5) : 0,
                         .day = at[7] == '-' ? two_digits(at + 8) : 0};
}

int32_t iso_date_days(slice text) {
    if (text.length != ISO_DATE_LENGTH) {
        return NO_DATE;
    }
    date_parser p = after_iso_date(text);
    return date_exists(&p) ? (int32_t)days_since_1970(&p) : NO_DATE;
}

bool datetime_parse_iso(slice text, datetime *parsed) {
    if (text.length < ISO_DATE_LENGTH) {
        return false;
    }
    date_parser p = after_iso_date(text);
    return (p.at == p.end || take_iso_time(&p)) && finish(&p, parsed);
}

/* One of NAMES in any letter case, whole or as its first three letters. *NUMBER counts from 1. */
static bool take_name(date_parser *p, const char *const *names, int *number) {
    for (*number = 1; *names != NULL; names++, ++*number) {
        size_t length = strlen(*names);
        size_t same = 0;
        while (same < length && p->at + same < p->end && (p->at[same] | 0x20) == (*names)[same]) {
            same++;
        }
        if (same == length || same >= 3) {
            p->at += same == length ? length : 3;
            return true;
        }
    }
    return false;
}

static bool take_month_name(date_parser *p) {
    static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", NULL};
    return take_name(p, months, &p->month);
}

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
    static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                           "friday", "saturday", "sunday",    NULL};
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
        return take_name(p, weekdays, &number);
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
    p.hour += p.is_afternoon ? 12 : 0;
    return finish(&p, parsed);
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

bool date_format_contradicts_iso(const char *format) {
    return strncmp(format, "%Y-%d", 5) == 0;
}

const char *datetime_usual_format(unsigned index) {
    static const char *const formats[USUAL_DATES + USUAL_TIMES] = {
        "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y",  "%d-%m-%Y",     "%m-%d-%Y",  "%Y/%m/%d",
        "%Y.%m.%d", "%d/%m/%y", "%m/%d/%y",  "%y/%m/%d",     "%d-%b-%Y",  "%d-%b-%y",
        "",         " %H:%M",   " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"};
    return formats[index];
}

unsigned datetime_usual_formats(slice text, unsigned wanted) {
    const uint8_t *space = memchr(text.data, ' ', text.length);
    const slice date = {text.data, space != NULL ? (size_t)(space - text.data) : text.length};
    unsigned dates = 0;
    unsigned times = space == NULL ? wanted & ANY_USUAL_TIME : 0;
    const char *fitting = NULL;
    datetime parsed;
    for (unsigned i = 0; i < USUAL_DATES; i++) {
        if ((wanted >> i & 1) != 0 && datetime_parse(date, datetime_usual_format(i), &parsed)) {
            dates |= 1U << i;
            fitting = datetime_usual_format(i);
        }
    }
    for (unsigned i = USUAL_DATES; fitting != NULL && space != NULL && i < USUAL_DATES + USUAL_TIMES; i++) {
        char format[32];
        stpcpy(stpcpy(format, fitting), datetime_usual_format(i));
        times |= (wanted >> i & 1) != 0 && datetime_parse(text, format, &parsed) ? 1U << i : 0;
    }
    return dates != 0 && times != 0 ? dates | times : 0;
}
