/* Dates and timestamps of the years 1 to 9999, in the Gregorian calendar and without regard to the locale. */
#ifndef RECUT_TABLE_DATETIME_H
#define RECUT_TABLE_DATETIME_H

#include "base/bytes.h"

#define MICROSECONDS_PER_DAY ((int64_t)86400 * 1000000)

typedef struct {
    int64_t microseconds; /* since 1970; in UTC if there is an offset */
    uint16_t nanoseconds; /* after those */
    bool has_time, has_offset;
    bool has_fine_digits; /* a second has more than six, though they may be zeros */
    bool is_ambiguous;    /* see datetime_parse_usual */
} datetime;

/* The whole years from 1678 to 2261, whose nanoseconds since 1970 fit in 64 bits. */
static inline bool is_in_nanosecond_range(int64_t microseconds) {
    return microseconds >= -106650 * MICROSECONDS_PER_DAY && microseconds < 106651 * MICROSECONDS_PER_DAY;
}

/* Whether all of TEXT is an ISO 8601 date and perhaps a time, such as T09:30:00Z, 9:30 PM or 09:30:00.5 UTC.
 */
bool datetime_parse_iso(slice text, datetime *parsed);

/* Whether all of TEXT is a time of day in whole microseconds, which are given as on the first day of 1970.
 * A short one, such as 10:30, may as well be minutes and seconds, a score or a verse. */
bool time_parse(slice text, bool may_be_short, datetime *parsed);

#define NO_DATE INT32_MIN

/* The days since 1970 if all of TEXT is an ISO 8601 date, or else NO_DATE. */
int32_t iso_date_days(slice text);

/* FORMAT has passed date_format_check. TEXT may end with its date where FORMAT goes on to a time, and go on
 * to a time, as for ISO 8601, where FORMAT has none. */
bool datetime_parse(slice text, const char *format, datetime *parsed);

recut_status date_format_check(const char *format, recut_error *err);

/* Whether FORMAT could read a date that starts with its year, with its day and month changed over. */
bool date_format_has_day_after_year(const char *format);

/* The usual formats of a date, as bits. */
enum {
    USUAL_LIKE_ISO = 1,
    USUAL_YEAR_FIRST = 7,
    USUAL_MONTH_NAME = 3 << 3,
    USUAL_DAY_FIRST = 7 << 5,
    USUAL_MONTH_FIRST = 7 << 8,
    USUAL_SHORT_YEAR = 31 << 11, /* whose century only the user knows */
    USUAL_FORMATS = 16,
    ANY_USUAL_FORMAT = (1 << USUAL_FORMATS) - 1
};

/* Those among WANTED that all of TEXT fits, with any time as for ISO 8601. *PARSED is by the first, and is
 * ambiguous if another reads it differently. */
unsigned datetime_parse_usual(slice text, unsigned wanted, datetime *parsed);

/* The format of bit INDEX. Those of USUAL_MONTH_NAME stand for others like them too. */
const char *datetime_usual_format(unsigned index);

#endif
