/* Dates and times as Spark reads them: by a pattern of java.time, or as a cast does. */
#ifndef RECUT_JVM_SPARK_JAVA_TIME_H
#define RECUT_JVM_SPARK_JAVA_TIME_H

#include "table/datetime.h"

/* The names of the months, then their short names, with a line end after each. */
#define JAVA_ENGLISH_MONTHS                                                                                  \
    "January\nFebruary\nMarch\nApril\nMay\nJune\nJuly\nAugust\nSeptember\nOctober\nNovember\nDecember\n"     \
    "Jan\nFeb\nMar\nApr\nMay\nJun\nJul\nAug\nSep\nOct\nNov\nDec\n"

typedef struct {
    datetime moment;
    int32_t days;    /* of the date as it is written, whatever the offset */
    bool names_zone; /* such as Europe/Paris, whose offset is not known here */
    bool lacks_date;
} java_time;

/* PATTERN, the value of that OPTION, has a NUL after it or is unset. */
recut_status java_pattern_check(const char *option, slice pattern, recut_error *err);

/* Each says whether all of TEXT is such a value. What a pattern leaves out is as on the first day of 1970. */
bool java_time_by_pattern(slice text, const char *pattern, slice months, java_time *parsed);
bool java_time_as_cast(slice text, java_time *parsed);

/* It takes a year or a month too, and ignores what follows the day after a space or a T. */
bool java_date_as_cast(slice text, java_time *parsed);

#endif
