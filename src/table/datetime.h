/* Dates and timestamps of the years 1 to 9999, in the Gregorian calendar and without regard to the locale. */
#ifndef RECUT_TABLE_DATETIME_H
#define RECUT_TABLE_DATETIME_H

#include "base/bytes.h"

#define MICROSECONDS_PER_DAY ((int64_t)86400 * 1000000)

typedef struct {
    int64_t microseconds; /* since 1970; in UTC if there is an offset */
    bool has_time, has_offset;
} datetime;

/* Whether all of TEXT is an ISO 8601 date, or a timestamp whose fraction is a whole number of microseconds.
 */
bool datetime_parse_iso(slice text, datetime *parsed);

#define NO_DATE INT32_MIN

/* The days since 1970 if all of TEXT is an ISO 8601 date, or else NO_DATE. */
int32_t iso_date_days(slice text);

/* FORMAT has passed date_format_check. TEXT may end with its date, where FORMAT goes on to a time. */
bool datetime_parse(slice text, const char *format, datetime *parsed);

recut_status date_format_check(const char *format, recut_error *err);

/* Whether FORMAT could read an ISO date, with its day and month changed over. */
bool date_format_contradicts_iso(const char *format);

/* The usual spellings other than ISO 8601, as bits: one for each format of a date, and of the time after it.
 */
enum { USUAL_DATES = 12, USUAL_TIMES = 6 };
enum { ANY_USUAL_DATE = (1 << USUAL_DATES) - 1, ANY_USUAL_TIME = ((1 << USUAL_TIMES) - 1) << USUAL_DATES };

/* Those among WANTED that TEXT fits; 0 unless there is one for both its date and its time. */
unsigned datetime_usual_formats(slice text, unsigned wanted);

/* The format of bit INDEX. That of a time follows that of a date, and the first is empty. */
const char *datetime_usual_format(unsigned index);

#endif
