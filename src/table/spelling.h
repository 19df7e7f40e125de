/* How the input writes its numbers and dates. */
#ifndef RECUT_TABLE_SPELLING_H
#define RECUT_TABLE_SPELLING_H

#include "options/options.h"
#include "table/datetime.h"
#include "table/numeral.h"
#include "table/type.h"

/* It borrows the options. */
typedef struct {
    number_marks marks;
    bool has_given_marks; /* either of them */
    size_t date_format_count;
    unsigned usual_formats; /* those that no given format contradicts */
    /* For a consumer that knows the time zone: a timestamp[us,UTC] holds twice its microseconds, plus 1 if it
     * was written without an offset, and a timestamp[us] takes no offset. */
    bool marks_local_times;
    bool rounds_floats;      /* a float takes any number, as the nearest that it has */
    char date_formats[2048]; /* with a NUL after each */
} spelling;

/* From the options "decimal-mark", "thousands" and "date-format". */
recut_status spelling_read(const recut_options *options, spelling *s, recut_error *err);

static inline uint8_t decimal_mark_of(const spelling *s, const data_type *type) {
    return type->spelling == SPELLED_DECIMAL_COMMA     ? ','
           : type->spelling == SPELLED_THOUSANDS_COMMA ? '.'
                                                       : s->marks.decimal;
}

/* Whichever of point and comma is not the decimal mark divides thousands. */
static inline number_marks marks_with_groups(uint8_t decimal) {
    return (number_marks){decimal, slice_of(decimal == ',' ? "." : ",")};
}

/* Those by which a column with that spelling reads TEXT. A space or an apostrophe between groups can mean
 * nothing else, so either may stand for the spelling's own mark. */
number_marks marks_for(const spelling *s, column_spelling spelled, slice text);

/* TEXT must fit one of the given formats, and no two may read it differently. */
bool parse_by_given_formats(const spelling *s, slice text, datetime *value);

static inline bool parse_iso_if_allowed(const spelling *s, slice text, datetime *value) {
    return (s->usual_formats & USUAL_LIKE_ISO) != 0 && datetime_parse_iso(text, value);
}

/* A date or timestamp of a column with that spelling. What can be read in two ways is refused. */
bool parse_datetime(const spelling *s, column_spelling spelled, slice text, datetime *value);

/* An amount as accounts write it, without one currency sign and what makes it negative: $5, 5 €, (5.00) or
 * 5.00-. */
slice amount_digits(slice text, bool *is_negative);

#endif
