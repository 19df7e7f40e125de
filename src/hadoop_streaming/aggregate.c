#include "hadoop_streaming/aggregate.h"

#include "base/escape.h"
#include "base/integer.h"
#include "hadoop_streaming/java.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

static const char *const type_names[AGGREGATE_TYPES] = {
    "LongValueSum",   "LongValueMax",   "LongValueMin",   "DoubleValueSum",
    "StringValueMax", "StringValueMin", "UniqValueCount", "ValueHistogram",
};

/* N items have fewer than sqrt(2N) different counts, unless the mapper supplies the counts. */
typedef struct height {
    int64_t count;
    uint64_t items;
} height;

recut_status aggregate_parse_key(slice key, aggregate_type *type, slice *id, recut_error *err) {
    for (*type = 0; *type < AGGREGATE_TYPES; ++*type) {
        size_t length = strlen(type_names[*type]);
        if (key.length > length && key.data[length] == ':' &&
            strncasecmp((const char *)key.data, type_names[*type], length) == 0) {
            *id = (slice){key.data + length + 1, key.length - length - 1};
            return RECUT_OK;
        }
    }
    error_set(err, RECUT_TASK, 0, "aggregate: the key '%s' is not TYPE:ID; the types are",
              escaped_excerpt(key.data, key.length, 80).text);
    for (size_t i = 0; i < AGGREGATE_TYPES; i++) {
        error_append(err, "%s %s", i > 0 ? "," : "", type_names[i]);
    }
    return RECUT_TASK;
}

slice aggregate_item(aggregate_type type, slice value) {
    const uint8_t *tab = type == VALUE_HISTOGRAM ? memrchr(value.data, '\t', value.length) : NULL;
    if (tab != NULL) {
        value.length = (size_t)(tab - value.data);
    } else if (type != VALUE_HISTOGRAM && type != UNIQ_VALUE_COUNT) {
        value.length = 0;
    }
    return value;
}

void aggregate_restart(aggregate *a, aggregate_type type) {
    *a = (aggregate){.type = type, .text = a->text, .heights = a->heights};
    a->heights.bytes.length = 0;
}

static recut_status refuse_value(const aggregate *a, slice value, const char *wanted, recut_error *err) {
    return FAIL(err, RECUT_TASK, "aggregate: %s needs %s, not '%s'", type_names[a->type], wanted,
                escaped_excerpt(value.data, value.length, 80).text);
}

static recut_status add_long(aggregate *a, slice value, bool is_first, recut_error *err) {
    int64_t number = 0;
    if (!integer_parse(value, &number)) {
        return refuse_value(a, value, "a whole number of 64 bits", err);
    }
    if (a->type == LONG_VALUE_SUM || a->type == VALUE_HISTOGRAM) {
        a->whole = (int64_t)((uint64_t)a->whole + (uint64_t)number);
    } else if (is_first || (a->type == LONG_VALUE_MAX) == (number > a->whole)) {
        a->whole = number;
    }
    return RECUT_OK;
}

static recut_status keep_text(aggregate *a, slice value, recut_error *err) {
    a->text.length = 0;
    TRY(buffer_append(&a->text, value.data, value.length, err));
    a->text.data[value.length] = '\0';
    return RECUT_OK;
}

static recut_status add_double(aggregate *a, slice value, recut_error *err) {
    double number = 0;
    TRY(keep_text(a, value, err));
    if (!java_parse_double((char *)a->text.data, value.length, &number)) {
        return refuse_value(a, value, "a number", err);
    }
    a->real += number;
    return RECUT_OK;
}

static recut_status add_string(aggregate *a, slice value, bool is_first, recut_error *err) {
    int order = java_string_compare(value, buffer_slice(&a->text));
    bool is_better = a->type == STRING_VALUE_MAX ? order > 0 : order < 0;
    return is_first || is_better ? keep_text(a, value, err) : RECUT_OK;
}

/* Files the count of the item in hand. Heights stay in rising order. */
static recut_status finish_item(aggregate *a, recut_error *err) {
    TRY(buffer_reserve(&a->heights.bytes, sizeof(height), err));
    height *heights = a->heights.items;
    size_t count = ARRAY_COUNT(a->heights);
    size_t at = 0;
    for (size_t above = count; at < above;) {
        size_t middle = at + (above - at) / 2;
        if (heights[middle].count < a->whole) {
            at = middle + 1;
        } else {
            above = middle;
        }
    }
    if (at == count || heights[at].count != a->whole) {
        memmove(heights + at + 1, heights + at, (count - at) * sizeof(height));
        heights[at] = (height){a->whole, 0};
        a->heights.bytes.length += sizeof(height);
    }
    heights[at].items++;
    a->whole = 0;
    return RECUT_OK;
}

/* A value is an item, or an item, a tab and how often it occurs. */
static recut_status add_to_histogram(aggregate *a, slice value, bool ends_item, recut_error *err) {
    if (ends_item) {
        TRY(finish_item(a, err));
    }
    size_t count_at = aggregate_item(VALUE_HISTOGRAM, value).length + 1;
    return add_long(
        a, count_at > value.length ? slice_of("1") : (slice){value.data + count_at, value.length - count_at},
        false, err);
}

recut_status aggregate_add(aggregate *a, slice value, bool starts_item, recut_error *err) {
    bool is_first = a->items == 0;
    a->items += starts_item;
    switch (a->type) {
    case DOUBLE_VALUE_SUM:
        return add_double(a, value, err);
    case STRING_VALUE_MAX:
    case STRING_VALUE_MIN:
        return add_string(a, value, is_first, err);
    case UNIQ_VALUE_COUNT:
        return RECUT_OK;
    case VALUE_HISTOGRAM:
        return add_to_histogram(a, value, starts_item && !is_first, err);
    default:
        return add_long(a, value, is_first, err);
    }
}

/* The number of items, then the least, median, greatest and mean count, and the standard deviation. */
static recut_status report_histogram(aggregate *a, buffer *out, recut_error *err) {
    TRY(finish_item(a, err));
    const height *heights = a->heights.items;
    size_t count = ARRAY_COUNT(a->heights);
    uint64_t total = 0;
    uint64_t below = 0;
    int64_t median = 0;
    for (size_t i = 0; i < count; i++) {
        median = below <= a->items / 2 ? heights[i].count : median;
        below += heights[i].items;
        total += (uint64_t)heights[i].count * heights[i].items;
    }
    double mean = (double)(int64_t)total / (double)a->items;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        /* Item by item and with no fused multiply, to round as Java does. */
        volatile double square = ((double)heights[i].count - mean) * ((double)heights[i].count - mean);
        for (uint64_t item = 0; item < heights[i].items; item++) {
            squares += square;
        }
    }
    return buffer_printf(out, err, "%" PRIu64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%s\t%s", a->items,
                         heights[0].count, median, heights[count - 1].count, java_double_spelled(mean).text,
                         java_double_spelled(sqrt(squares / (double)a->items)).text);
}

recut_status aggregate_report(aggregate *a, buffer *out, recut_error *err) {
    switch (a->type) {
    case DOUBLE_VALUE_SUM:
        return buffer_printf(out, err, "%s", java_double_spelled(a->real).text);
    case STRING_VALUE_MAX:
    case STRING_VALUE_MIN:
        return buffer_append(out, a->text.data, a->text.length, err);
    case UNIQ_VALUE_COUNT:
        return buffer_printf(out, err, "%" PRIu64, a->items);
    case VALUE_HISTOGRAM:
        return report_histogram(a, out, err);
    default:
        return buffer_printf(out, err, "%" PRId64, a->whole);
    }
}

void aggregate_free(aggregate *a) {
    buffer_free(&a->text);
    buffer_free(&a->heights.bytes);
}
