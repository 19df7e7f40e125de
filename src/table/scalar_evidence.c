#include "table/scalar_evidence.h"

#include <xxhash.h>

/* What one value allows and shows. */
typedef struct {
    unsigned readings, traits;
    uint32_t fraction_length, length_ending_in_zero;
    bool fits_marks, needs_marks; /* the options' */
    bool fits_formats;
} finding;

static unsigned readings_as_number(const numeral *n) {
    int64_t integer = 0;
    return (looks_like_integer(n) && numeral_to_int64(n, &integer) ? AS_INT64 : 0) |
           (looks_like_float(n) && numeral_fits_double(n) ? AS_FLOAT64 : 0);
}

/* The readings of numbers that the options leave open. */
static unsigned open_number_readings(const spelling *s) {
    if (!s->has_given_marks) {
        return AS_NUMBER | AS_POINTS_OF_THOUSANDS;
    }
    column_spelling grouped = s->marks.decimal == ',' ? SPELLED_DECIMAL_COMMA : SPELLED_THOUSANDS_COMMA;
    return number_readings(SPELLED_AS_OPTIONS_SAY) |
           (s->marks.thousands.length == 0 ? number_readings(grouped) : 0);
}

/* Returns its readings, as they are for the options' spelling. */
static unsigned find_in_numeral(const numeral *n, bool is_given, finding *f) {
    f->traits |= (n->fraction.length > 0 || numeral_has_groups(n) ? SHOWS_MARK : 0) |
                 (n->fraction.length > 0 ? SHOWS_POINT_OR_COMMA : 0) |
                 (n->has_exponent && !n->has_exponent_sign ? SHOWS_BARE_EXPONENT : 0);
    return is_given ? AS_FLOAT64 | (n->is_integer ? AS_INT64 : 0) : readings_as_number(n);
}

static void find_points_of_thousands(const numeral *n, finding *f) {
    if (n->is_integer && n->digits <= 3) {
        f->readings |= AS_POINTS_OF_THOUSANDS;
        f->traits |= n->digits > 0 ? SHOWS_SMALL_INTEGER : 0;
    } else if (!n->has_exponent && n->fraction.length == 3 && n->digits > 3 && n->digits <= 6) {
        f->readings |= AS_POINTS_OF_THOUSANDS;
        f->traits |= SHOWS_THREE_PLACES | (n->mantissa % 10 == 0 ? SHOWS_FINAL_ZERO : 0);
    }
}

/* N is by the options' marks. */
static void find_in_plain_number(const spelling *s, const numeral *n, bool is_given, finding *f) {
    const unsigned readings = find_in_numeral(n, is_given, f);
    const bool has_point = s->marks.decimal == '.';
    f->readings |= readings | readings << 2 * (has_point ? SPELLED_THOUSANDS_COMMA : SPELLED_DECIMAL_COMMA) |
                   (n->is_integer ? readings << 2 * SPELLED_DECIMAL_COMMA : 0);
    f->traits |= SHOWS_NO_ADDRESS | (numeral_has_groups(n) ? SHOWS_GROUPS : 0);
    f->fits_marks = readings != 0;
    f->needs_marks = n->fraction.length > 0 || numeral_has_groups(n);
    find_points_of_thousands(n, f);
    if (has_point && n->digits > 0 && n->fraction.length > 0 && !n->has_exponent) {
        f->fraction_length = (uint32_t)1 << min_size(n->fraction.length, 31);
        f->length_ending_in_zero = n->fraction.data[n->fraction.length - 1] == '0' ? f->fraction_length : 0;
    }
}

static bool may_be_address(const numeral *n) {
    bool may_be = n->is_integer && numeral_has_groups(n) && n->digits > 9 && n->digits <= 12;
    for (uint64_t rest = n->mantissa; may_be && rest > 0; rest /= 1000) {
        may_be = rest % 1000 <= 255;
    }
    return may_be;
}

static void find_in_spelled_number(const spelling *s, column_spelling spelled, slice text, bool is_given,
                                   finding *f) {
    const number_marks notation = marks_for(s, spelled, text);
    numeral n;
    if (!numeral_scan(text, &notation, &n)) {
        return;
    }
    const unsigned readings = find_in_numeral(&n, is_given, f);
    f->readings |= readings << 2 * spelled;
    f->fits_marks = f->needs_marks = readings != 0;
    const uint8_t mark = numeral_has_groups(&n) ? notation.thousands.data[0] : 0;
    const bool has_own_mark = mark == '.' || mark == ',';
    f->traits |= has_own_mark ? SHOWS_POINT_OR_COMMA : mark == ' ' ? SHOWS_SPACES : 0;
    if (spelled == SPELLED_DECIMAL_COMMA) {
        bool is_sure =
            s->has_given_marks || (numeral_has_groups(&n) && (!n.is_integer || n.whole.length > 6));
        f->traits |=
            (is_sure ? SHOWS_SURE_COMMA : 0) | (has_own_mark && may_be_address(&n) ? 0 : SHOWS_NO_ADDRESS);
    }
}

static void find_number(const spelling *s, slice text, unsigned wanted, bool is_given, finding *f) {
    numeral n;
    unsigned undecided = wanted & open_number_readings(s);
    if (numeral_scan(text, &s->marks, &n)) {
        find_in_plain_number(s, &n, is_given, f);
        /* A point may yet divide thousands. */
        undecided &=
            s->marks.decimal == '.' && n.fraction.length == 3 ? number_readings(SPELLED_DECIMAL_COMMA) : 0;
    }
    for (column_spelling spelled = SPELLED_THOUSANDS_COMMA; spelled <= SPELLED_DECIMAL_COMMA; spelled++) {
        if ((undecided & number_readings(spelled)) != 0) {
            find_in_spelled_number(s, spelled, text, is_given, f);
        }
    }
    f->readings &= open_number_readings(s);
}

static unsigned traits_of(const datetime *d) {
    return (d->has_time ? SHOWS_TIME : 0) | (d->has_offset ? SHOWS_OFFSET : SHOWS_NO_OFFSET) |
           (d->has_fine_digits ? SHOWS_FINE_DIGITS : 0) | (d->nanoseconds != 0 ? SHOWS_NANOSECONDS : 0) |
           (is_in_nanosecond_range(d->microseconds) ? 0 : SHOWS_FAR_YEAR);
}

/* Sets *SHAPE for a date of ISO 8601. */
static void find_date(const spelling *s, slice text, unsigned wanted, finding *f, unsigned *shape) {
    datetime d;
    f->fits_formats = parse_by_given_formats(s, text, &d);
    if (f->fits_formats) {
        f->readings |= AS_DATE_BY_OPTIONS;
        f->traits |= traits_of(&d) | SHOWS_GIVEN_FORMAT;
    } else if (parse_iso_if_allowed(s, text, &d)) {
        /* Every format that is given takes it too, so none is ruled out as advice. */
        f->readings |= AS_DATE;
        f->traits |= traits_of(&d) | SHOWS_ISO;
        *shape = shape_of_datetime(&d);
        return;
    }
    const unsigned formats = datetime_parse_usual(text, wanted >> USUAL_FORMATS_AT & s->usual_formats, &d);
    f->readings |= formats << USUAL_FORMATS_AT;
    if (formats != 0 && !f->fits_formats) {
        f->traits |= traits_of(&d) | (d.is_ambiguous ? SHOWS_AMBIGUOUS_DATE : 0);
    }
}

static bool is_counted(const option_fit *fit) {
    return __builtin_popcount(fit->misfits) <= FEW_MISFITS;
}

static bool set_bits(uint32_t *set, uint32_t bits) {
    bool changes = (*set & bits) != bits;
    *set |= bits;
    return changes;
}

/* A long one is cut between characters. */
static bool keep_first(char *kept, slice text) {
    if (kept[0] != '\0' || text.data[0] == '\0') {
        return false;
    }
    size_t length = min_size(text.length, EXAMPLE_BYTES - 1);
    while (length > 1 && length < text.length && (text.data[length] & 0xC0) == 0x80) {
        length--;
    }
    memcpy(kept, text.data, length);
    return true;
}

static bool count_value(option_fit *fit, slice text, bool fits, bool needs_option) {
    if (fits && (!needs_option || __builtin_popcount(fit->fits) >= FEW_MISFITS)) {
        return false;
    }
    bool is_first = !fits && keep_first(fit->first_misfit, text);
    return set_bits(fits ? &fit->fits : &fit->misfits,
                    (uint32_t)1 << XXH3_64bits(text.data, text.length) % 32) ||
           is_first;
}

static bool apply(scalar_evidence *e, const finding *f) {
    bool changed = set_bits(&e->excluded, AS_ANYTHING & ~f->readings);
    changed |= set_bits(&e->shown, f->traits);
    changed |= set_bits(&e->fraction_lengths, f->fraction_length);
    return set_bits(&e->lengths_ending_in_zero, f->length_ending_in_zero) || changed;
}

enum { NO_SHAPE = 64 };

static bool learn(scalar_evidence *e, unsigned shape) {
    bool is_new = shape != NO_SHAPE && !scalar_evidence_knows(e, shape);
    e->known |= is_new ? (uint64_t)1 << shape : 0;
    return is_new;
}

static unsigned shape_if_short(slice text, uint8_t mark) {
    uint8_t padded[32] = {0};
    if (text.length > 17) {
        return NO_SHAPE;
    }
    memcpy(padded, text.data, text.length);
    short_number n = short_number_scan(padded, text.length, mark);
    return n.places >= 0 ? shape_of_number(n) : NO_SHAPE;
}

static bool learn_if_long(scalar_evidence *e, slice text, uint8_t mark) {
    uint8_t padded[64] = {0};
    if (text.length > sizeof padded - 16 || text.length < LEAST_LONG_BYTES) {
        return false;
    }
    memcpy(padded, text.data, text.length);
    const long_fraction n = long_fraction_scan(padded, text.length, mark);
    const uint64_t before = e->known_long;
    e->known_long |= (uint64_t)(n.places > 0) << shape_of_long_fraction(n);
    return e->known_long != before;
}

/* F is what TEXT came to. */
static bool learn_with_comma(scalar_evidence *e, const spelling *s, slice text, const finding *f) {
    const bool needs_comma =
        (f->readings & number_readings(SPELLED_DECIMAL_COMMA)) != 0 && (f->readings & AS_FLOAT64) == 0;
    const unsigned shape = needs_comma && !s->has_given_marks ? shape_if_short(text, ',') : NO_SHAPE;
    const uint64_t before = e->known_with_comma;
    e->known_with_comma |= shape != NO_SHAPE ? (uint64_t)1 << shape : 0;
    return e->known_with_comma != before;
}

bool scalar_evidence_add_literal(scalar_evidence *e, slice json) {
    numeral n;
    const bool is_bool = json.data[0] == 't' || json.data[0] == 'f';
    /* What is neither is NaN or an infinity, under --allow-nan. */
    const unsigned readings = is_bool                                ? AS_BOOL
                              : numeral_scan(json, &plain_marks, &n) ? readings_as_number(&n)
                                                                     : AS_FLOAT64;
    bool changed = apply(e, &(finding){.readings = readings, .traits = SHOWS_VALUE});
    changed |= learn_if_long(e, json, '.');
    return learn(e, is_bool ? SHAPE_OF_BOOLS : shape_if_short(json, '.')) || changed;
}

/* Among numbers or dates, it is null or a float. */
static bool add_word(scalar_evidence *e, const spelling *s, bool is_null) {
    enum { ANY_FLOAT = AS_FLOAT64 | AS_FLOAT64 << 2 | AS_FLOAT64 << 4 | AS_POINTS_OF_THOUSANDS };
    const unsigned numbers = open_number_readings(s);
    bool changed =
        apply(e, &(finding){.readings = is_null ? numbers | AS_TIME | AS_DATE : numbers & ANY_FLOAT});
    return learn(e, is_null ? SHAPE_OF_NULL_WORDS : NO_SHAPE) || changed;
}

/* A value that is no number says nothing of a column of numbers, and likewise for dates. */
static bool add_given(scalar_evidence *e, const spelling *s, slice text) {
    finding f = {.traits = SHOWS_VALUE};
    bool is_negative = false;
    find_number(s, amount_digits(text, &is_negative), AS_ANYTHING, true, &f);
    unsigned shape = shape_if_short(text, s->marks.decimal);
    if (s->date_format_count == 0) {
        find_date(s, text, (ANY_USUAL_FORMAT & ~USUAL_SHORT_YEAR) << USUAL_FORMATS_AT, &f, &shape);
    }
    f.readings |=
        ((f.readings & AS_NUMBER) == 0 ? AS_NUMBER : 0) | ((f.readings & AS_DATE) == 0 ? AS_DATE : 0);
    bool changed = apply(e, &f);
    changed |= learn_with_comma(e, s, text, &f);
    changed |= learn_if_long(e, text, s->marks.decimal);
    return learn(e, shape) || changed;
}

/* The readings that are not in WANTED may be left out. Sets *SHAPE if the value has one. */
static finding find(const spelling *s, slice text, unsigned wanted, unsigned *shape) {
    finding f = {.traits = SHOWS_VALUE};
    if ((wanted & AS_NUMBER) != 0) {
        find_number(s, text, wanted, false, &f);
        *shape = f.readings != 0 ? shape_if_short(text, s->marks.decimal) : NO_SHAPE;
    }
    if ((wanted & AS_DATE) != 0) {
        find_date(s, text, wanted, &f, shape);
    }
    datetime moment;
    f.readings |= (wanted & AS_TIME) != 0 && time_parse(text, false, &moment) ? AS_TIME : 0;
    bool truth = false;
    if ((wanted & AS_BOOL) != 0 && parse_bool(text, &truth)) {
        f.readings |= AS_BOOL;
        *shape = SHAPE_OF_BOOLS;
    }
    return f;
}

bool scalar_evidence_add(scalar_evidence *e, const spelling *s, slice text, bool is_given) {
    if (is_given) {
        return add_given(e, s, text);
    }
    double special = 0;
    if (!is_digit(text.data[text.length - 1]) && (is_null_word(text) || parse_non_finite(text, &special))) {
        return add_word(e, s, is_null_word(text));
    }
    const bool counts_marks = s->has_given_marks && is_counted(&e->marks);
    const bool counts_formats = s->date_format_count > 0 && is_counted(&e->formats);
    const unsigned wanted = (AS_ANYTHING & ~e->excluded) | (counts_marks ? AS_NUMBER : 0) |
                            (counts_formats ? AS_DATE_BY_OPTIONS : 0);
    unsigned shape = NO_SHAPE;
    const finding f = find(s, text, wanted, &shape);
    bool changed = apply(e, &f);
    const bool is_by_options =
        (f.readings & (number_readings(SPELLED_AS_OPTIONS_SAY) | AS_DATE_BY_OPTIONS)) != 0;
    changed |= !is_by_options && keep_first(e->example, text);
    changed |= counts_marks && count_value(&e->marks, text, f.fits_marks, f.needs_marks);
    changed |= counts_formats &&
               count_value(&e->formats, text, (f.readings & AS_DATE_BY_OPTIONS) != 0, f.fits_formats);
    /* While values are counted, or a format may read them, each tells more than its shape does. */
    const bool marks_are_settled =
        !counts_marks ||
        (f.fits_marks && (!f.needs_marks || __builtin_popcount(e->marks.fits) >= FEW_MISFITS));
    const bool formats_are_settled = s->date_format_count == 0 || (wanted & AS_DATE) == 0;
    changed |= marks_are_settled && formats_are_settled && learn(e, shape);
    changed |= marks_are_settled && formats_are_settled && learn_if_long(e, text, s->marks.decimal);
    changed |= formats_are_settled && learn_with_comma(e, s, text, &f);
    const bool is_text =
        !counts_marks && !counts_formats && (e->excluded | AS_POINTS_OF_THOUSANDS) == AS_ANYTHING;
    return learn(e, is_text ? SHAPE_OF_ALL_TEXT : NO_SHAPE) || changed;
}

static void merge_fit(option_fit *fit, const option_fit *later) {
    fit->fits |= later->fits;
    fit->misfits |= later->misfits;
    keep_first(fit->first_misfit, slice_of(later->first_misfit));
}

void scalar_evidence_merge(scalar_evidence *e, const scalar_evidence *later) {
    e->excluded |= later->excluded;
    e->shown |= later->shown;
    e->fraction_lengths |= later->fraction_lengths;
    e->lengths_ending_in_zero |= later->lengths_ending_in_zero;
    e->known |= later->known;
    e->known_long |= later->known_long;
    e->known_with_comma |= later->known_with_comma;
    keep_first(e->example, slice_of(later->example));
    merge_fit(&e->marks, &later->marks);
    merge_fit(&e->formats, &later->formats);
}
