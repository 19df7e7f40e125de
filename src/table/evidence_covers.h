/* Tests that a value would add nothing to a column's evidence. Most values are like those before them, and a
 * glance shows it. A test may say no to a value that adds nothing, but never yes to one that does. */
#ifndef RECUT_TABLE_EVIDENCE_COVERS_H
#define RECUT_TABLE_EVIDENCE_COVERS_H

#include "table/evidence.h"

/* N is by the options' decimal mark, or is JSON's. */
ALWAYS_INLINE bool evidence_covers_number(const evidence *e, short_number n) {
    return scalar_evidence_knows(&e->scalars, shape_of_number(n)) || evidence_is_irregular(e);
}

ALWAYS_INLINE bool evidence_covers_long_fraction(const evidence *e, long_fraction n) {
    return (e->scalars.known_long >> shape_of_long_fraction(n) & 1) != 0 || evidence_is_irregular(e);
}

ALWAYS_INLINE bool evidence_covers_null_words(const evidence *e) {
    return scalar_evidence_knows(&e->scalars, SHAPE_OF_NULL_WORDS) || evidence_is_irregular(e);
}

/* D is from datetime_parse_iso. */
ALWAYS_INLINE bool evidence_covers_iso(const evidence *e, const datetime *d) {
    return scalar_evidence_knows(&e->scalars, shape_of_datetime(d)) || evidence_is_irregular(e);
}

ALWAYS_INLINE bool evidence_covers_iso_date(const evidence *e, int32_t days) {
    return evidence_covers_iso(e, &(datetime){.microseconds = days * MICROSECONDS_PER_DAY});
}

ALWAYS_INLINE bool evidence_covers_bools(const evidence *e) {
    return scalar_evidence_knows(&e->scalars, SHAPE_OF_BOOLS) || evidence_is_irregular(e);
}

ALWAYS_INLINE bool evidence_covers_any_text(const evidence *e) {
    return scalar_evidence_knows(&e->scalars, SHAPE_OF_ALL_TEXT) || evidence_is_irregular(e);
}

/* JSON's. */
ALWAYS_INLINE bool evidence_covers_strings(const evidence *e) {
    return (e->seen & (SEEN_STRING | SEEN_IRREGULAR)) != 0;
}

/* Those of the above that suit VALUE. */
ALWAYS_INLINE bool evidence_covers_at_a_glance(const evidence *e, const spelling *s, const field *value) {
    const bool is_text = value->kind == FIELD_TEXT;
    if (is_text && evidence_covers_any_text(e)) {
        return true;
    }
    const slice raw = {value->raw.data, value->raw.length};
    if (e->scalars.known_with_comma != 0) {
        const short_number n = short_number_of(value, ',');
        if (n.places > 0) {
            return (e->scalars.known_with_comma >> shape_of_number(n) & 1) != 0;
        }
    }
    if ((e->scalars.known & (((uint64_t)1 << DATE_SHAPES_AT) - 1)) != 0) {
        const short_number n = short_number_of(value, s->marks.decimal);
        return n.places >= 0
                   ? evidence_covers_number(e, n)
                   : is_text && !value->is_encoded &&
                         scalar_evidence_knows(&e->scalars, SHAPE_OF_NULL_WORDS) && is_null_word(raw);
    }
    if (is_text && (e->scalars.shown & SHOWS_ISO) != 0) {
        datetime d;
        return datetime_parse_iso(raw, &d) && evidence_covers_iso(e, &d);
    }
    bool truth = false;
    return (is_text || value->kind == FIELD_LITERAL) && evidence_covers_bools(e) && parse_bool(raw, &truth);
}

/* The exact test, for text that is not encoded, strings, literals and nulls. It costs as much as to observe.
 */
bool evidence_covers(const evidence *e, const spelling *s, const field *value);

#endif
