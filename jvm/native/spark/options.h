/* The options of Spark's own readers, and what they ask of a reading. recut.spark.SparkOptions sends them as
 * settings named spark.NAME, in lower case. */
#ifndef RECUT_JVM_SPARK_OPTIONS_H
#define RECUT_JVM_SPARK_OPTIONS_H

#include "framing/header/read.h"
#include "table/numeral.h"
#include "table/type.h"

typedef enum { SPARK_NONE, SPARK_CSV, SPARK_JSON, SPARK_XML } spark_format;

typedef enum {
    MODE_UNSAID, /* fails where Spark would drop a value, and else gives what PERMISSIVE gives */
    MODE_FAILFAST,
    MODE_PERMISSIVE,
    MODE_DROPMALFORMED
} spark_mode;

typedef enum {
    STRAY_ENDS_AT_SEP, /* the field's quotes are text */
    STRAY_IS_TEXT,
    STRAY_MAKES_NULL,
    STRAY_FAILS
} stray_quote_rule;

/* Starts as all zeros, and must not move. Text that has no default is unset while its data is NULL. */
typedef struct {
    header_rule header; /* first, so that it leads back here */
    name_list given;
    ARRAY_OF(buffer) values;
    data_type schema; /* it has no columns while they are inferred */
    size_t corrupt;   /* the column for malformed records, or NAME_ABSENT */

    spark_format format; /* SPARK_NONE if the records are not read by Spark's rules */
    spark_mode mode;
    /* The call has none of Spark's options. No value is then rounded or dropped, and all that a given type of
     * recut's takes is read. */
    bool is_exact;
    bool spans_lines, is_by_line; /* multiLine is said to be true, or to be false */
    bool folds_case, infers_types, infers_ntz, prefers_date, prefers_decimal;
    slice corrupt_name, null;

    slice date_format, timestamp_format, ntz_format, months;
    bool falls_back; /* from a format to the usual spellings */
    int64_t today;   /* in days since 1970, for a time without a date */
    number_marks marks;

    int quote; /* or CSV_NONE */
    uint8_t escape;
    stray_quote_rule stray_quotes;
    bool trims_start, trims_end, checks_header, ignores_header;
    slice empty, nan, infinity, negative_infinity;
    uint64_t most_columns, most_characters;

    bool is_loose; /* the framing gives lines or whole files, which are not yet known to be JSON */
    bool allows_comments, allows_bare_names, allows_single_quotes, allows_zeros, allows_any_escape,
        allows_controls, allows_non_numbers;
    bool keeps_json_text, infers_only_strings, infers_timestamps, drops_null_fields;

    slice row_tag, attribute_prefix, value_tag, wildcard;
    bool trims_xml, drops_attributes, drops_prefixes;
} spark_options;

static inline bool spark_goes_on(const spark_options *o) {
    return o->mode == MODE_PERMISSIVE || o->mode == MODE_DROPMALFORMED;
}

/* NAME lacks its prefix, and VALUE is a colon and then text with escapes. */
recut_status spark_options_add(spark_options *o, const char *name, const char *value, recut_error *err);

/* Once all are added: settles O, and makes READING fit it, for the file of that NAME. READING borrows O. */
recut_status spark_options_apply(spark_options *o, const char *name, recut_options *reading,
                                 recut_error *err);

/* Adds to the text of a bad record's failure how Spark's reader would have gone on. */
void spark_advise(const spark_options *o, recut_error *err);

void spark_options_free(spark_options *o);

#endif
