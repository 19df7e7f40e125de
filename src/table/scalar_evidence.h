/* What the numbers, dates and other text of one column allow it to be.
 *
 * Each value excludes the readings that it does not fit, and shows some traits. Both are sets of bits, so
 * parts merge in any grouping, and seeing a value again changes nothing. A reading that is excluded is not
 * tried again, and the traits that bear only on it then mean nothing. */
#ifndef RECUT_TABLE_SCALAR_EVIDENCE_H
#define RECUT_TABLE_SCALAR_EVIDENCE_H

#include "table/long_fraction.h"
#include "table/scalar.h"
#include "table/short_number.h"

enum { USUAL_FORMATS_AT = 10 };

typedef enum {
    /* An integer and a float for each of the first three of column_spelling: see number_readings. */
    AS_INT64 = 1,
    AS_FLOAT64 = 2,
    AS_NUMBER = 63,
    AS_POINTS_OF_THOUSANDS = 64, /* a number that would be an integer if they were: 7 or 1.200 */
    AS_BOOL = 128,
    AS_TIME = 256,
    AS_DATE_BY_OPTIONS = 512, /* a given format, or ISO 8601 */
    AS_USUAL_DATE = ANY_USUAL_FORMAT << USUAL_FORMATS_AT,
    AS_DATE = AS_DATE_BY_OPTIONS | AS_USUAL_DATE,
    AS_ANYTHING = AS_NUMBER | AS_POINTS_OF_THOUSANDS | AS_BOOL | AS_TIME | AS_DATE
} reading_flag;

static inline unsigned number_readings(column_spelling spelled) {
    return (unsigned)(AS_INT64 | AS_FLOAT64) << 2 * spelled;
}

typedef enum {
    SHOWS_VALUE = 1 << 0, /* other than a word such as NA or NaN */

    SHOWS_MARK = 1 << 1,          /* of a fraction, or between groups */
    SHOWS_BARE_EXPONENT = 1 << 2, /* 2E10 */
    SHOWS_GROUPS = 1 << 3,        /* by the options' mark */
    SHOWS_SURE_COMMA = 1 << 4,    /* more than the comma of 1,5 says that it is the decimal mark */
    SHOWS_NO_ADDRESS = 1 << 5,    /* as 192.168.100.200 might be */
    /* Among numbers that are AS_POINTS_OF_THOUSANDS. */
    SHOWS_SMALL_INTEGER = 1 << 6, /* other than 0 */
    SHOWS_THREE_PLACES = 1 << 7,
    SHOWS_FINAL_ZERO = 1 << 8, /* in those */

    SHOWS_TIME = 1 << 9,
    SHOWS_OFFSET = 1 << 10,
    SHOWS_NO_OFFSET = 1 << 11,
    SHOWS_FINE_DIGITS = 1 << 12,
    SHOWS_NANOSECONDS = 1 << 13,
    SHOWS_FAR_YEAR = 1 << 14, /* for nanoseconds */
    SHOWS_ISO = 1 << 15,
    SHOWS_GIVEN_FORMAT = 1 << 16,
    SHOWS_AMBIGUOUS_DATE = 1 << 17,

    SHOWS_POINT_OR_COMMA = 1 << 18, /* in a number */
    SHOWS_SPACES = 1 << 19          /* between groups, as in telephone numbers too */
} trait_flag;

enum { EXAMPLE_BYTES = 32 };

/* How well a column fits an option that was given. Each value sets the bit that its hash picks, so the bits
 * count different values, roughly. */
typedef struct {
    uint32_t fits; /* of those that need the option */
    uint32_t misfits;
    char first_misfit[EXAMPLE_BYTES];
} option_fit;

/* Past that many bits, misfits are no longer few, and nothing more is counted. */
enum { FEW_MISFITS = 12 };

/* All zeros has seen nothing. It holds no pointer. */
typedef struct {
    uint32_t excluded, shown; /* reading_flag; trait_flag */
    /* A bit for each length of a fraction in a number other than 0, and for those that end in 0. */
    uint32_t fraction_lengths, lengths_ending_in_zero;
    uint64_t known;              /* a bit for each shape of value that can add nothing more */
    uint64_t known_with_comma;   /* the same for numbers with a decimal comma, if no marks are given */
    uint64_t known_long;         /* and for long fractions */
    char example[EXAMPLE_BYTES]; /* the first value that needs another spelling than the options', or empty */
    option_fit marks, formats;
} scalar_evidence;

/* TEXT has no white space around it, and is not empty. A column whose type IS_GIVEN is only asked for its
 * spelling, so its misfits do not count. Each returns whether E changed. */
bool scalar_evidence_add(scalar_evidence *e, const spelling *s, slice text, bool is_given);
bool scalar_evidence_add_literal(scalar_evidence *e, slice json);

void scalar_evidence_merge(scalar_evidence *e, const scalar_evidence *later);

/* The bits of KNOWN. Values of one shape give the same evidence. */
enum {
    ZERO_SHAPES_AT = 36,
    DATE_SHAPES_AT = 38,
    SHAPE_OF_BOOLS = 54,
    SHAPE_OF_NULL_WORDS,
    SHAPE_OF_ALL_TEXT
};

ALWAYS_INLINE unsigned shape_of_number(short_number n) {
    const uint64_t size = (uint64_t)(n.scaled < 0 ? -n.scaled : n.scaled);
    if (n.places == 0) {
        return (size < 1000) + (size == 0) * (ZERO_SHAPES_AT - 1U);
    }
    const bool is_like_thousands = n.places == 3 && size - 1000 < 999000;
    return size == 0 ? ZERO_SHAPES_AT + 1
                     : (unsigned)(4 * n.places + 2 * (size % 10 == 0) + is_like_thousands);
}

ALWAYS_INLINE unsigned shape_of_long_fraction(long_fraction n) {
    return 2 * n.places + n.ends_in_zero;
}

/* Of one that datetime_parse_iso gave. */
ALWAYS_INLINE unsigned shape_of_datetime(const datetime *d) {
    return DATE_SHAPES_AT + (unsigned)(d->has_time + d->has_fine_digits + (d->nanoseconds != 0) +
                                       4 * d->has_offset + 8 * !is_in_nanosecond_range(d->microseconds));
}

ALWAYS_INLINE bool scalar_evidence_knows(const scalar_evidence *e, unsigned shape) {
    return (e->known >> shape & 1) != 0;
}

#endif
