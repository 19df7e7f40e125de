/* What text stands for in Spark's readers. Inference and the columns ask the same questions here. */
#ifndef RECUT_JVM_SPARK_SCALARS_H
#define RECUT_JVM_SPARK_SCALARS_H

#include "java_time.h"
#include "options.h"

/* As Java's String.trim. */
static inline slice java_trimmed(slice text) {
    while (text.length > 0 && text.data[0] <= ' ') {
        text = slice_from(text, 1);
    }
    while (text.length > 0 && text.data[text.length - 1] <= ' ') {
        text.length--;
    }
    return text;
}

/* Each says whether all of TEXT, which is padded, is such a value. */

bool spark_numeral(slice text, numeral *n);
bool spark_long(slice text, int64_t *value);
bool spark_boolean(const spark_options *o, slice text, bool *value);

/* The nearest double, or with IS_SINGLE the nearest float. */
bool spark_floating(const spark_options *o, slice text, bool is_single, double *value);

/* By the marks of the option "locale". */
bool spark_local_numeral(const spark_options *o, slice text, numeral *n);

/* KIND is that of a date or a timestamp. */
bool spark_time(const spark_options *o, type_kind kind, slice text, java_time *value);

/* The value times 10^SCALE with halves rounded away from 0, if that has at most PRECISION digits. */
bool spark_round(const numeral *n, unsigned precision, unsigned scale, int128 *value);

#endif
