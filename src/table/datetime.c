/* Dates and times that need no format. */
#include "table/date_parser.h"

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
    return take_any_time(&p) && finish(&p, parsed);
}

bool time_parse(slice text, bool may_be_short, datetime *parsed) {
    date_parser p = parser_of(text);
    p.year = 1970;
    p.month = p.day = 1;
    return take_clock(&p) && (may_be_short || p.is_plainly_time) && finish(&p, parsed) &&
           parsed->nanoseconds == 0;
}

/* What stands between three numbers, or else one of these. */
enum { DAY_AND_NAME = 'b', NAME_AND_DAY = 'B' };

/* In the order of their bits. */
static const struct {
    const char *format;
    uint8_t shape;
    uint8_t year, month, day; /* their places */
    uint8_t year_digits;
    bool is_padded; /* which tells it from a version */
} usual_formats[USUAL_FORMATS] = {
    {"%Y-%m-%d", '-', 0, 1, 2, 4, false},
    {"%Y/%m/%d", '/', 0, 1, 2, 4, false},
    {"%Y.%m.%d", '.', 0, 1, 2, 4, true},
    {"%d %b %Y", DAY_AND_NAME, 2, 1, 0, 4, false},
    {"%b %d, %Y", NAME_AND_DAY, 2, 0, 1, 4, false},
    {"%d/%m/%Y", '/', 2, 1, 0, 4, false},
    {"%d.%m.%Y", '.', 2, 1, 0, 4, false},
    {"%d-%m-%Y", '-', 2, 1, 0, 4, false},
    {"%m/%d/%Y", '/', 2, 0, 1, 4, false},
    {"%m.%d.%Y", '.', 2, 0, 1, 4, false},
    {"%m-%d-%Y", '-', 2, 0, 1, 4, false},
    {"%d/%m/%y", '/', 2, 1, 0, 2, false},
    {"%m/%d/%y", '/', 2, 0, 1, 2, false},
    {"%y/%m/%d", '/', 0, 1, 2, 2, false},
    {"%d.%m.%y", '.', 2, 1, 0, 2, true},
    {"%d-%b-%y", DAY_AND_NAME, 2, 1, 0, 2, false},
};

const char *datetime_usual_format(unsigned index) {
    return usual_formats[index].format;
}

/* A date before it is known which part is which. */
typedef struct {
    uint8_t shape;
    int values[3];
    ptrdiff_t widths[3];
    int weekday; /* or 0 */
} date_parts;

static inline bool take_part(date_parser *p, date_parts *d, size_t index) {
    const uint8_t *first = p->at;
    bool found = take_number(p, 1, 4, &d->values[index]);
    d->widths[index] = p->at - first;
    return found;
}

static bool take_named_part(date_parser *p, date_parts *d, size_t index) {
    bool found = take_month_name(p);
    d->values[index] = p->month;
    return found;
}

/* 31 Jan 2024, 31-Jan-24, 31/Jan/2024 or 31JAN2024, after the day and any MARK. */
static bool take_name_and_year(date_parser *p, uint8_t mark, date_parts *d) {
    d->shape = DAY_AND_NAME;
    if (mark == '.' || !take_named_part(p, d, 1)) {
        return false;
    }
    if (mark == ' ' && !take(p, ',')) {
        take(p, '.');
    }
    return (mark == 0 || take(p, mark)) && take_part(p, d, 2) &&
           (d->widths[2] == 4 || (mark == '-' && d->weekday == 0));
}

/* Jan 31, 2024 */
static bool take_name_first(date_parser *p, date_parts *d) {
    d->shape = NAME_AND_DAY;
    if (!take_named_part(p, d, 0)) {
        return false;
    }
    take(p, '.');
    if (!take(p, ' ')) {
        return false;
    }
    take(p, ' ');
    if (!take_part(p, d, 1)) {
        return false;
    }
    take(p, ',');
    return take(p, ' ') && take_part(p, d, 2);
}

static bool take_date(date_parser *p, date_parts *d) {
    int weekday = 0;
    if (!is_digit(*p->at) && take_weekday(p, &weekday)) {
        d->weekday = weekday;
        take(p, ',');
        if (!take(p, ' ')) {
            return false;
        }
    }
    if (!take_part(p, d, 0)) {
        return take_name_first(p, d);
    }
    const uint8_t next = p->at < p->end ? *p->at : 0;
    const uint8_t mark = next == '/' || next == '-' || next == '.' || next == ' ' ? *p->at++ : 0;
    if (!take_part(p, d, 1)) {
        return take_name_and_year(p, mark, d);
    }
    d->shape = mark;
    return d->weekday == 0 && take(p, mark) && take_part(p, d, 2);
}

static bool assign_parts(const date_parts *d, unsigned format, date_parser *p) {
    const size_t year = usual_formats[format].year;
    const size_t month = usual_formats[format].month;
    const size_t day = usual_formats[format].day;
    p->year = d->values[year] + (d->widths[year] == 2 ? 2000 : 0);
    p->month = d->values[month];
    p->day = d->values[day];
    return d->shape == usual_formats[format].shape && d->widths[year] == usual_formats[format].year_digits &&
           d->widths[month] <= 2 && d->widths[day] <= 2 &&
           (!usual_formats[format].is_padded || d->widths[month] + d->widths[day] == 4);
}

/* 1 for Monday. The calendar starts with one, 719,162 days before 1970. */
static int weekday_of(const date_parser *p) {
    return (int)((days_since_1970(p) + 719162) % 7) + 1;
}

unsigned datetime_parse_usual(slice text, unsigned wanted, datetime *parsed) {
    date_parser p = parser_of(text);
    date_parts d = {0};
    if (text.length == 0 || wanted == 0 || !take_date(&p, &d)) {
        return 0;
    }
    /* Web servers log 31/Jan/2024:10:00:00. */
    if (!(d.shape == DAY_AND_NAME && d.widths[2] == 4 && take(&p, ':') ? take_time(&p) : take_any_time(&p))) {
        return 0;
    }
    unsigned fitting = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const unsigned format = (unsigned)__builtin_ctz(wanted);
        datetime other;
        if (!assign_parts(&d, format, &p) || !finish(&p, &other) ||
            (d.weekday != 0 && d.weekday != weekday_of(&p))) {
            continue;
        }
        if (fitting == 0) {
            *parsed = other;
        }
        parsed->is_ambiguous |= other.microseconds != parsed->microseconds;
        fitting |= 1U << format;
    }
    return fitting;
}
