#include "table/scalar_choice.h"

static bool shows(const scalar_evidence *e, unsigned traits) {
    return (e->shown & traits) == traits;
}

/* AS_INT64 and AS_FLOAT64, if every value is one in that spelling. */
static unsigned numbers_in(const scalar_evidence *e, column_spelling spelled) {
    return (~e->excluded & number_readings(spelled)) >> 2 * spelled;
}

bool scalar_needs_decimal_comma(const scalar_evidence *e) {
    return numbers_in(e, SPELLED_AS_OPTIONS_SAY) == 0 && numbers_in(e, SPELLED_THOUSANDS_COMMA) == 0 &&
           numbers_in(e, SPELLED_DECIMAL_COMMA) != 0 && shows(e, SHOWS_NO_ADDRESS);
}

/* A program writes fractions either as short as they can be, or all as long. 1.9 and 1.10 are neither. */
static bool are_versions(const scalar_evidence *e) {
    const uint32_t shortest = e->fraction_lengths & -e->fraction_lengths;
    return (e->lengths_ending_in_zero & ~shortest) != 0 && !shows(e, SHOWS_GROUPS);
}

/* A program that writes 1.200 for 1.2 would not write 987 without a fraction. */
static bool has_doubtful_points(const scalar_evidence *e, number_context context) {
    return (e->excluded & AS_POINTS_OF_THOUSANDS) == 0 && shows(e, SHOWS_THREE_PLACES) &&
           (context.expects_decimal_commas || shows(e, SHOWS_SMALL_INTEGER | SHOWS_FINAL_ZERO));
}

static scalar_choice number_in(const scalar_evidence *e, column_spelling spelled) {
    return (scalar_choice){.kind = (numbers_in(e, spelled) & AS_INT64) != 0 ? TYPE_INT64 : TYPE_FLOAT64,
                           .spelling = spelled};
}

static scalar_choice choose_number(const scalar_evidence *e, number_context context) {
    const scalar_choice text = {0};
    if (shows(e, SHOWS_BARE_EXPONENT) && !shows(e, SHOWS_MARK)) {
        return text;
    }
    if (numbers_in(e, SPELLED_AS_OPTIONS_SAY) != 0) {
        return has_doubtful_points(e, context) ? (scalar_choice){.doubt = DOUBT_OF_POINTS}
               : are_versions(e)               ? text
                                               : number_in(e, SPELLED_AS_OPTIONS_SAY);
    }
    /* Telephone numbers and postal codes have such groups too, but no small numbers among them. */
    if (shows(e, SHOWS_SPACES) && !shows(e, SHOWS_POINT_OR_COMMA)) {
        return (scalar_choice){.doubt = shows(e, SHOWS_SMALL_INTEGER) ? DOUBT_OF_SPACES : DOUBT_NONE};
    }
    if (numbers_in(e, SPELLED_THOUSANDS_COMMA) != 0) {
        return numbers_in(e, SPELLED_DECIMAL_COMMA) != 0 && shows(e, SHOWS_POINT_OR_COMMA)
                   ? (scalar_choice){.doubt = DOUBT_OF_COMMAS}
                   : number_in(e, SPELLED_THOUSANDS_COMMA);
    }
    if (!scalar_needs_decimal_comma(e)) {
        return text;
    }
    return context.commas_separate && !shows(e, SHOWS_SURE_COMMA)
               ? (scalar_choice){.doubt = DOUBT_OF_DECIMAL_COMMA}
               : number_in(e, SPELLED_DECIMAL_COMMA);
}

/* TYPE_STRING if no one type holds them all. */
static type_kind kind_of_dates(const scalar_evidence *e) {
    const bool is_instant = shows(e, SHOWS_OFFSET);
    if (shows(e, SHOWS_OFFSET | SHOWS_NO_OFFSET) || shows(e, SHOWS_NANOSECONDS | SHOWS_FAR_YEAR)) {
        return TYPE_STRING;
    }
    if (shows(e, SHOWS_FINE_DIGITS) && !shows(e, SHOWS_FAR_YEAR)) {
        return is_instant ? TYPE_TIMESTAMP_NS_UTC : TYPE_TIMESTAMP_NS;
    }
    return is_instant ? TYPE_TIMESTAMP_UTC : shows(e, SHOWS_TIME) ? TYPE_TIMESTAMP : TYPE_DATE;
}

static unsigned formats_that_fit(const scalar_evidence *e) {
    return (AS_USUAL_DATE & ~e->excluded) >> USUAL_FORMATS_AT;
}

static column_spelling order_of(unsigned formats) {
    const bool day_first = (formats & USUAL_DAY_FIRST) != 0;
    const bool month_first = (formats & USUAL_MONTH_FIRST) != 0;
    return day_first == month_first ? SPELLED_AS_OPTIONS_SAY
           : day_first              ? SPELLED_DAY_FIRST
                                    : SPELLED_MONTH_FIRST;
}

static scalar_choice choose_date(const scalar_evidence *e) {
    const type_kind kind = kind_of_dates(e);
    if (kind == TYPE_STRING || (e->excluded & AS_DATE_BY_OPTIONS) == 0) {
        return (scalar_choice){.kind = kind};
    }
    const unsigned formats = formats_that_fit(e);
    const column_spelling order = order_of(formats);
    /* A spreadsheet that misreads the order leaves a mix with ISO 8601, in which those dates are wrong. */
    const bool is_mixed = shows(e, SHOWS_ISO) && (formats & USUAL_LIKE_ISO) == 0;
    if (!is_mixed && (formats & USUAL_SHORT_YEAR) == 0 && !shows(e, SHOWS_GIVEN_FORMAT) &&
        (order != SPELLED_AS_OPTIONS_SAY || !shows(e, SHOWS_AMBIGUOUS_DATE))) {
        return (scalar_choice){.kind = kind, .spelling = order};
    }
    const unsigned advised = formats & ~(unsigned)USUAL_MONTH_NAME;
    return (scalar_choice){.doubt = advised != 0 ? DOUBT_OF_DATES : DOUBT_NONE, .formats = advised};
}

/* Dates come before numbers, since only a date-format makes text both. */
scalar_choice scalar_choose(const scalar_evidence *e, number_context context) {
    const unsigned open = shows(e, SHOWS_VALUE) ? AS_ANYTHING & ~e->excluded : 0;
    if ((open & AS_DATE) != 0) {
        return choose_date(e);
    }
    if ((open & AS_NUMBER) != 0) {
        return choose_number(e, context);
    }
    return (scalar_choice){.kind = (open & AS_BOOL) != 0   ? TYPE_BOOL
                                   : (open & AS_TIME) != 0 ? TYPE_TIME
                                                           : TYPE_STRING};
}

column_spelling scalar_choose_spelling(const scalar_evidence *e, type_kind kind) {
    if (kind_has_date(kind)) {
        return shows(e, SHOWS_ISO) ? SPELLED_AS_OPTIONS_SAY : order_of(formats_that_fit(e));
    }
    if (!kind_is_number(kind) || numbers_in(e, SPELLED_AS_OPTIONS_SAY) != 0) {
        return SPELLED_AS_OPTIONS_SAY;
    }
    unsigned thousands = numbers_in(e, SPELLED_THOUSANDS_COMMA);
    unsigned decimal = numbers_in(e, SPELLED_DECIMAL_COMMA);
    /* 1,234 is an integer in only one way. */
    decimal =
        !shows(e, SHOWS_POINT_OR_COMMA) || (kind <= TYPE_INT64 && (thousands & AS_INT64) != 0) ? 0 : decimal;
    return (thousands != 0) == (decimal != 0) ? SPELLED_AS_OPTIONS_SAY
           : decimal != 0                     ? SPELLED_DECIMAL_COMMA
                                              : SPELLED_THOUSANDS_COMMA;
}
