/* The parts of dates and times, for the parsers that datetime.h declares. */
#ifndef RECUT_TABLE_DATE_PARSER_H
#define RECUT_TABLE_DATE_PARSER_H

#include "simd/mask.h"
#include "table/datetime.h"

/* The text that is left, and the parts that have been taken off it. */
typedef struct {
    const uint8_t *at, *end;
    int year, month, day, hour, minute, second, nanosecond;
    int offset_seconds;
    bool has_time, has_offset, has_fine_digits, is_afternoon;
    bool is_plainly_time; /* by its seconds, or AM or PM */
} date_parser;

static inline date_parser parser_of(slice text) {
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

static inline bool take_fraction(date_parser *p) {
    static const int scales[] = {0, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    const uint8_t *first = p->at;
    take_number(p, 0, 9, &p->nanosecond);
    p->nanosecond *= scales[p->at - first];
    p->has_fine_digits = p->at - first > 6;
    while (take(p, '0')) {
    }
    return p->at > first;
}

/* WORD, which is of small letters, in any case. */
static inline bool take_letters(date_parser *p, const char *word) {
    size_t length = strlen(word);
    bool found = (size_t)(p->end - p->at) >= length;
    for (size_t i = 0; found && i < length; i++) {
        found = (p->at[i] | 0x20) == word[i];
    }
    p->at += found ? length : 0;
    return found;
}

/* The minutes or seconds of an offset, which may be left out. */
static inline bool take_offset_part(date_parser *p, int *part) {
    bool is_there = take(p, ':') || (p->at < p->end && is_digit(*p->at));
    return !is_there || (take_number(p, 2, 2, part) && *part < 60);
}

static inline bool take_offset(date_parser *p) {
    p->has_offset = true;
    if (take_letters(p, "z") || take_letters(p, "utc") || take_letters(p, "gmt")) {
        return true;
    }
    bool is_west = take(p, '-');
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    bool found = (is_west || take(p, '+')) && take_number(p, 2, 2, &hours) && hours < 24 &&
                 take_offset_part(p, &minutes) && take_offset_part(p, &seconds);
    p->offset_seconds = (is_west ? -1 : 1) * ((hours * 60 + minutes) * 60 + seconds);
    return found;
}

/* 9:30, 09:30:00.5 or 9:30 PM. */
ALWAYS_INLINE bool take_clock(date_parser *p) {
    p->has_time = true;
    if (!take_number(p, 1, 2, &p->hour) || !take(p, ':') || !take_number(p, 2, 2, &p->minute)) {
        return false;
    }
    p->is_plainly_time = take(p, ':');
    if (p->is_plainly_time &&
        (!take_number(p, 2, 2, &p->second) || ((take(p, '.') || take(p, ',')) && !take_fraction(p)))) {
        return false;
    }
    const uint8_t *after = p->at;
    if (p->end - after < 2) {
        return true;
    }
    /* Java and browsers write a narrow space here. */
    const slice narrow = slice_of("\u202f");
    p->at += starts_with((slice){after, (size_t)(p->end - after)}, narrow) ? narrow.length : *after == ' ';
    p->is_afternoon = take_letters(p, "pm");
    if (!p->is_afternoon && !take_letters(p, "am")) {
        p->at = after;
        return true;
    }
    bool is_of_twelve = p->hour >= 1 && p->hour <= 12;
    p->hour %= 12;
    p->is_plainly_time = true;
    return is_of_twelve;
}

/* A time of day and any offset. */
ALWAYS_INLINE bool take_time(date_parser *p) {
    if (!take_clock(p)) {
        return false;
    }
    if (p->at == p->end) {
        return true;
    }
    take(p, ' ');
    return take_offset(p);
}

/* What may follow a date: nothing, or a time. */
ALWAYS_INLINE bool take_any_time(date_parser *p) {
    if (p->at == p->end) {
        return true;
    }
    if (take(p, 'T') || take(p, 't')) {
        return take_time(p);
    }
    take(p, ',');
    const uint8_t *first = p->at;
    while (take(p, ' ')) {
    }
    return p->at > first && take_time(p);
}

/* One of NAMES in any letter case, whole or as its first three letters. *NUMBER counts from 1. */
static inline bool take_name(date_parser *p, const char *const *names, int *number) {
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

static inline bool take_month_name(date_parser *p) {
    static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", NULL};
    const uint8_t *first = p->at;
    bool found = take_name(p, months, &p->month);
    if (found && p->month == 9 && p->at - first == 3) {
        take_letters(p, "t");
    }
    return found;
}

/* *NUMBER is 1 for Monday. */
static inline bool take_weekday(date_parser *p, int *number) {
    static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                           "friday", "saturday", "sunday",    NULL};
    return take_name(p, weekdays, number);
}

static inline bool is_leap(int year) {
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
    int hour = p->hour + (p->is_afternoon ? 12 : 0);
    int64_t seconds = (hour * 60 + p->minute) * 60 + p->second - p->offset_seconds;
    *parsed = (datetime){.microseconds = days_since_1970(p) * MICROSECONDS_PER_DAY + seconds * 1000000 +
                                         p->nanosecond / 1000,
                         .nanoseconds = (uint16_t)(p->nanosecond % 1000),
                         .has_time = p->has_time,
                         .has_offset = p->has_offset,
                         .has_fine_digits = p->has_fine_digits};
    return true;
}

#endif
