#include "parquet/statistics.h"

#include "base/utf8.h"
#include "parquet/plain.h"

#include <math.h>

/* The fields of Statistics in parquet.thrift. */
enum { NULL_COUNT = 3, MAX_VALUE = 5, MIN_VALUE, IS_MAX_VALUE_EXACT, IS_MIN_VALUE_EXACT, NAN_COUNT };

static slice bytes_of(const bound *b) {
    return (slice){b->bytes, b->length};
}

static bound bound_of(const void *bytes, size_t length) {
    bound b = {.length = (uint8_t)min_size(length, sizeof b.bytes)};
    memcpy(b.bytes, bytes, b.length);
    return b;
}

static bool bytes_precede(slice a, slice b) {
    int order = memcmp(a.data, b.data, min_size(a.length, b.length));
    return order < 0 || (order == 0 && a.length < b.length);
}

#define LOAD(type, bytes) (*(const type *)memcpy(&(type){0}, bytes, sizeof(type)))

static bool precedes(const parquet_leaf *leaf, slice a, slice b) {
    switch (leaf->physical) {
    case PHYSICAL_INT32:
        return LOAD(int32_t, a.data) < LOAD(int32_t, b.data);
    case PHYSICAL_INT64:
        return LOAD(int64_t, a.data) < LOAD(int64_t, b.data);
    case PHYSICAL_FLOAT:
        return LOAD(float, a.data) < LOAD(float, b.data);
    case PHYSICAL_DOUBLE:
        return LOAD(double, a.data) < LOAD(double, b.data);
    case PHYSICAL_FIXED_LEN_BYTE_ARRAY: /* big-endian, and signed */
        return a.data[0] != b.data[0] ? (int8_t)a.data[0] < (int8_t)b.data[0] : bytes_precede(a, b);
    default:
        return bytes_precede(a, b);
    }
}

static void widen(statistics *s, const parquet_leaf *leaf, bound least, bound greatest) {
    if (!s->has_bounds || precedes(leaf, bytes_of(&least), bytes_of(&s->least))) {
        s->least = least;
    }
    if (!s->has_bounds || precedes(leaf, bytes_of(&s->greatest), bytes_of(&greatest))) {
        s->greatest = greatest;
    }
    s->has_bounds = true;
}

#define DEFINE_ADD_NUMBERS(name, type, is_nan)                                                               \
    static void name(statistics *s, const parquet_leaf *leaf, slice values) {                                \
        type least = LOAD(type, values.data);                                                                \
        type greatest = least;                                                                               \
        uint64_t nans = 0;                                                                                   \
        for (size_t at = 0; at < values.length; at += sizeof(type)) {                                        \
            type value = LOAD(type, values.data + at);                                                       \
            least = value < least ? value : least;                                                           \
            greatest = value > greatest ? value : greatest;                                                  \
            nans += (is_nan);                                                                                \
        }                                                                                                    \
        s->nans += nans;                                                                                     \
        widen(s, leaf, bound_of(&least, sizeof least), bound_of(&greatest, sizeof greatest));                \
    }

DEFINE_ADD_NUMBERS(add_booleans, uint8_t, 0)
DEFINE_ADD_NUMBERS(add_int32s, int32_t, 0)
DEFINE_ADD_NUMBERS(add_int64s, int64_t, 0)
DEFINE_ADD_NUMBERS(add_floats, float, isnan(value) != 0)
DEFINE_ADD_NUMBERS(add_doubles, double, isnan(value) != 0)

static void add_wide_decimals(statistics *s, const parquet_leaf *leaf, slice values) {
    slice least = {values.data, leaf->width};
    slice greatest = least;
    for (size_t at = 0; at < values.length; at += leaf->width) {
        slice value = {values.data + at, leaf->width};
        least = precedes(leaf, value, least) ? value : least;
        greatest = precedes(leaf, greatest, value) ? value : greatest;
    }
    widen(s, leaf, bound_of(least.data, least.length), bound_of(greatest.data, greatest.length));
}

/* The first eight bytes show of most values that they lie between the bounds. */
static void add_byte_arrays(statistics *s, const parquet_leaf *leaf, slice values) {
    slice least = plain_byte_array(values.data);
    slice greatest = least;
    uint64_t least_start = big_endian64(first_word(least));
    uint64_t greatest_start = least_start;
    for (const uint8_t *at = values.data; at < values.data + values.length;) {
        slice value = plain_byte_array(at);
        uint64_t start = big_endian64(first_word(value));
        if (start <= least_start && bytes_precede(value, least)) {
            least = value;
            least_start = start;
        } else if (start >= greatest_start && bytes_precede(greatest, value)) {
            greatest = value;
            greatest_start = start;
        }
        at = value.data + value.length;
    }
    widen(s, leaf, bound_of(least.data, least.length), bound_of(greatest.data, greatest.length));
}

void statistics_add(statistics *s, const parquet_leaf *leaf, slice values) {
    static void (*const adders[])(statistics *, const parquet_leaf *,
                                  slice) = {[PHYSICAL_BOOLEAN] = add_booleans,
                                            [PHYSICAL_INT32] = add_int32s,
                                            [PHYSICAL_INT64] = add_int64s,
                                            [PHYSICAL_FLOAT] = add_floats,
                                            [PHYSICAL_DOUBLE] = add_doubles,
                                            [PHYSICAL_BYTE_ARRAY] = add_byte_arrays,
                                            [PHYSICAL_FIXED_LEN_BYTE_ARRAY] = add_wide_decimals};
    /* A bound must be a value of its type, which the start of a JSON text is not. */
    if (values.length > 0 && leaf->type->kind != TYPE_JSON) {
        adders[leaf->physical](s, leaf, values);
    }
}

void statistics_merge(statistics *s, const parquet_leaf *leaf, const statistics *more) {
    s->nulls += more->nulls;
    s->nans += more->nans;
    if (more->has_bounds) {
        widen(s, leaf, more->least, more->greatest);
    }
}

static bool is_floating(const parquet_leaf *leaf) {
    return leaf->physical == PHYSICAL_FLOAT || leaf->physical == PHYSICAL_DOUBLE;
}

/* Either zero may be among the values, so the least is -0 and the greatest +0. */
static void sign_zero(bound *b, bool is_negative) {
    uint8_t *top = &b->bytes[b->length - 1];
    static const uint8_t zeros[sizeof(double)];
    if ((*top & 0x7F) == 0 && memcmp(b->bytes, zeros, b->length - 1U) == 0) {
        *top = is_negative ? 0x80 : 0;
    }
}

static void cut_short(bound *b, bool is_text) {
    b->length = (uint8_t)(is_text ? utf8_valid_length(b->bytes, LONGEST_BOUND) : LONGEST_BOUND);
}

/* Makes B greater than all that starts with it, by the last byte that can rise. False if none can. */
static bool round_up(bound *b, bool is_text) {
    for (size_t at = b->length; at-- > 0;) {
        if (b->bytes[at]++ == UINT8_MAX) {
            continue;
        }
        b->length = (uint8_t)(at + 1);
        if (!is_text || utf8_is_valid(b->bytes, b->length)) {
            return true;
        }
    }
    return false;
}

void statistics_write(const statistics *s, const parquet_leaf *leaf, thrift_writer *t, uint8_t field_id) {
    bound least = s->least;
    bound greatest = s->greatest;
    /* Some readers hold a NaN to be above every number, yet trust bounds that leave it out. */
    bool has_bounds = s->has_bounds && s->nans == 0;
    const bool is_text = leaf->type->kind != TYPE_BINARY;
    if (least.length > LONGEST_BOUND) {
        cut_short(&least, is_text);
    }
    if (greatest.length > LONGEST_BOUND) {
        cut_short(&greatest, is_text);
        has_bounds = has_bounds && round_up(&greatest, is_text);
    }
    if (has_bounds && is_floating(leaf)) {
        sign_zero(&least, true);
        sign_zero(&greatest, false);
    }
    thrift_begin(t, field_id);
    thrift_i64(t, NULL_COUNT, s->nulls);
    if (has_bounds) {
        thrift_binary(t, MAX_VALUE, bytes_of(&greatest));
        thrift_binary(t, MIN_VALUE, bytes_of(&least));
        thrift_bool(t, IS_MAX_VALUE_EXACT, s->greatest.length <= LONGEST_BOUND);
        thrift_bool(t, IS_MIN_VALUE_EXACT, s->least.length <= LONGEST_BOUND);
    }
    if (is_floating(leaf)) {
        thrift_i64(t, NAN_COUNT, s->nans);
    }
    thrift_end(t);
}
