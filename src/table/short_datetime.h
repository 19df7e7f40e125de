/* The dates and timestamps that most files hold, read eight bytes at a time. Whatever is not one of them goes
 * to table/datetime.h, which defines what a date is. */
#ifndef RECUT_TABLE_SHORT_DATETIME_H
#define RECUT_TABLE_SHORT_DATETIME_H

#include "table/datetime.h"
#include "table/short_number.h"

enum { SHORT_DATE_BYTES = sizeof "2024-01-31" - 1, SHORT_TIMESTAMP_BYTES = sizeof "2024-01-31T10:00:00" - 1 };

/* Three numbers of two digits with MARK between them, in the bytes 0, 3 and 6; or all ones. */
ALWAYS_INLINE uint64_t three_pairs(const uint8_t *at, uint8_t mark) {
    const uint64_t between = 0x0000010000010000;
    const uint64_t digits = load_digits(at) ^ between * (uint8_t)(mark ^ '0');
    const uint64_t others = ((digits + (0x7676767676767676 + between * 9)) | digits) & 0x8080808080808080;
    return UNLIKELY(others != 0) ? ~(uint64_t)0 : digits * 10 + (digits >> 8);
}

/* The days since 1970 of the YYYY-MM-DD that TEXT starts with, from 1900 to 2099 but for leap days; or
 * NO_DATE.
 */
ALWAYS_INLINE int32_t short_date_days(const uint8_t *text) {
    static const uint8_t lengths[16] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    static const uint16_t before[16] = {0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    enum { DAYS_FROM_1900 = 25567 };
    const uint64_t pairs = three_pairs(text + 2, '-');
    const unsigned century = text[0] * 256U + text[1];
    const unsigned month = (uint8_t)(pairs >> 24);
    const unsigned day = (uint8_t)(pairs >> 48) - 1U;
    const bool is_later = century == '2' * 256 + '0';
    const unsigned years = (uint8_t)pairs + 100U * is_later;
    if (UNLIKELY(!(is_later | (century == '1' * 256 + '9')) | (month > 12) | (day >= lengths[month % 16]))) {
        return NO_DATE;
    }
    const int leap_days = ((int)years - (month <= 2)) / 4;
    return (int32_t)(years * 365 + before[month] + day) + leap_days - DAYS_FROM_1900;
}

/* Such a date, then T or a space, HH:MM:SS, up to six digits of a fraction, and perhaps Z. TEXT is padded. */
ALWAYS_INLINE bool short_timestamp_scan(const uint8_t *text, size_t length, datetime *parsed) {
    if (length < SHORT_TIMESTAMP_BYTES) {
        return false;
    }
    const int32_t days = short_date_days(text);
    const uint64_t pairs = three_pairs(text + SHORT_DATE_BYTES + 1, ':');
    const unsigned hour = (uint8_t)pairs;
    const unsigned minute = (uint8_t)(pairs >> 24);
    const unsigned second = (uint8_t)(pairs >> 48);
    const uint8_t between = text[SHORT_DATE_BYTES];
    if (UNLIKELY((days == NO_DATE) | (hour > 23) | (minute > 59) | (second > 59) |
                 ((between != 'T') & (between != ' ')))) {
        return false;
    }
    const bool has_offset = text[length - 1] == 'Z';
    const size_t rest = length - has_offset - SHORT_TIMESTAMP_BYTES;
    int64_t microseconds =
        days * MICROSECONDS_PER_DAY + ((hour * 60 + minute) * 60 + second) * (int64_t)1000000;
    if (rest > 0) {
        const size_t places = rest - 1;
        const uint64_t digits = load_digits(text + SHORT_TIMESTAMP_BYTES + 1);
        if (UNLIKELY(text[SHORT_TIMESTAMP_BYTES] != '.' || places - 1 >= 6 ||
                     leading_digit_count(digits) < places)) {
            return false;
        }
        microseconds += (int64_t)value_of_digits(digits, places) * short_powers_of_ten[6 - places];
    }
    *parsed = (datetime){.microseconds = microseconds, .has_time = true, .has_offset = has_offset};
    return true;
}

#endif
