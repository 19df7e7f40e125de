/* JSON in the looser syntaxes that Spark's options allow. */
#ifndef RECUT_JVM_SPARK_LOOSE_JSON_H
#define RECUT_JVM_SPARK_LOOSE_JSON_H

#include "options.h"

/* Takes a value from the start of *REST, and makes OUT that value in strict JSON, but for NaN and Infinity.
 * Its white space is kept. RECUT_END if there is none, and RECUT_BAD_RECORD, with a text that names no place,
 * if it is malformed. */
recut_status loose_json_next(const spark_options *o, slice *rest, buffer *out, recut_error *err);

#endif
