/* The values that the tight loops over a column take: the commonest spellings of the commonest types. */
#ifndef RECUT_TABLE_PLAIN_SCALAR_H
#define RECUT_TABLE_PLAIN_SCALAR_H

#include "table/news.h"
#include "table/short_datetime.h"

/* The kind of C; or TYPE_KINDS, if the options give such values another meaning there. */
static inline type_kind plain_scalar_kind(const appender *a, const column *c) {
    const spelling *s = &a->spelling;
    bool is_plain = true;
    if (kind_has_date(c->kind)) {
        is_plain = s->date_format_count == 0 && (c->kind == TYPE_DATE || !s->marks_local_times);
    } else if (c->kind == TYPE_FLOAT64) {
        /* Evidence knows fractions only by the options' mark. */
        is_plain = evidence_to_check(a, c) == NULL || decimal_mark_of(s, c->type) == s->marks.decimal;
    }
    return is_plain ? c->kind : TYPE_KINDS;
}

ALWAYS_INLINE size_t plain_scalar_size(type_kind kind) {
    return kind == TYPE_BOOL ? 1 : kind == TYPE_DATE ? sizeof(int32_t) : sizeof(int64_t);
}

ALWAYS_INLINE bool parse_truth(slice text, uint8_t *out) {
    uint64_t word = 0;
    memcpy(&word, text.data, sizeof word);
    word |= 0x2020202020202020;
    const bool is_true = (text.length == 4) & ((uint32_t)word == 0x65757274);
    *out = is_true;
    return is_true | ((text.length == 5) & (word << 24 == (uint64_t)0x65736C6166 << 24));
}

static inline bool parse_long_fraction(uint8_t mark, const evidence *e, slice text, uint8_t *out) {
    const long_fraction n = long_fraction_scan(text.data, text.length, mark);
    memcpy(out, &n.value, sizeof n.value);
    return n.places > 0 && (e == NULL || evidence_covers_long_fraction(e, n));
}

/* Whether TEXT, of no stated type, is a null of KIND that adds nothing to E, unless that is NULL. */
ALWAYS_INLINE bool is_plain_null_word(type_kind kind, const evidence *e, slice text) {
    return kind_takes_null_words(kind) && is_null_word(text) && (e == NULL || evidence_covers_null_words(e));
}

/* Says whether TEXT, which is not empty, is a plain value of KIND that adds nothing to E, unless that is
 * NULL. It is then at OUT. */
ALWAYS_INLINE bool parse_plain_scalar(type_kind kind, uint8_t mark, const evidence *e, slice text,
                                      uint8_t *out) {
    if (kind == TYPE_BOOL) {
        return parse_truth(text, out) && (e == NULL || evidence_covers_bools(e));
    }
    if (kind == TYPE_DATE) {
        const int32_t days = short_date_days(text.data);
        memcpy(out, &days, sizeof days);
        return text.length == SHORT_DATE_BYTES && days != NO_DATE &&
               (e == NULL || evidence_covers_iso_date(e, 0));
    }
    if (kind == TYPE_TIMESTAMP || kind == TYPE_TIMESTAMP_UTC) {
        const datetime like = {.has_time = true, .has_offset = kind == TYPE_TIMESTAMP_UTC};
        datetime moment = {0};
        const bool is_read = short_timestamp_scan(text.data, text.length, &moment);
        memcpy(out, &moment.microseconds, sizeof moment.microseconds);
        return is_read && moment.has_offset == like.has_offset &&
               (e == NULL || evidence_covers_iso(e, &like));
    }
    const short_number n = short_number_scan(text.data, text.length, mark);
    if (UNLIKELY(kind == TYPE_INT64 ? n.places != 0 : n.places < 0)) {
        return kind == TYPE_FLOAT64 && text.length >= LEAST_LONG_BYTES &&
               parse_long_fraction(mark, e, text, out);
    }
    const double real = kind == TYPE_FLOAT64 ? short_number_value(n) : 0;
    memcpy(out, kind == TYPE_FLOAT64 ? (const void *)&real : &n.scaled, sizeof real);
    return e == NULL || evidence_covers_number(e, n);
}

#endif
