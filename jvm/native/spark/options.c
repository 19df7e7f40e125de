#include "options.h"

#include "java_time.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/spelled_bytes.h"
#include "framing/header/names.h"
#include "options/value.h"
#include "table/scalar.h"

#include <stdlib.h>

recut_status spark_options_add(spark_options *o, const char *name, const char *value, recut_error *err) {
    TRY(ARRAY_APPEND(o->values, &(buffer){0}, err));
    buffer *text = &o->values.items[o->given.count];
    TRY(value_unescape(value + (value[0] == ':'), text, err));
    TRY(buffer_reserve(text, 1, err));
    text->data[text->length] = '\0';
    return name_list_add(&o->given, slice_of(name), err);
}

/* A NUL follows it. USUAL may be NULL. */
static slice text_of(const spark_options *o, const char *name, const char *usual) {
    size_t index = name_list_search(&o->given, slice_of(name));
    return index != NAME_ABSENT ? buffer_slice(&o->values.items[index])
           : usual != NULL      ? slice_of(usual)
                                : (slice){0};
}

static bool is_given(const spark_options *o, const char *name) {
    return text_of(o, name, NULL).data != NULL;
}

/* Java has checked the switches and the numbers. */
static bool switch_of(const spark_options *o, const char *name, bool usual) {
    return spells_word(text_of(o, name, usual ? "true" : "false"), "true");
}

static int64_t number_of(const spark_options *o, const char *name, const char *usual) {
    return strtoll((const char *)text_of(o, name, usual).data, NULL, 10);
}

/* The place of the option's value among WORDS, or the number of those. */
static size_t choice_of(const spark_options *o, const char *name, const char *const *words) {
    size_t place = 0;
    while (words[place] != NULL && !spells_word(text_of(o, name, words[0]), words[place])) {
        place++;
    }
    return place;
}

/* A NUL stands for none, as in Spark, and so does '', as in a Hadoop property. */
static const char *mark_of(const spark_options *o, const char *name, const char *usual) {
    const char *mark = (const char *)text_of(o, name, usual).data;
    return strcmp(mark, "\\u0000") == 0 || strcmp(mark, "''") == 0 ? "" : mark;
}

static recut_status settle_mode(spark_options *o, const recut_options *reading, recut_error *err) {
    size_t mode = choice_of(o, "mode", NAMES("", "failfast", "permissive", "dropmalformed"));
    if (mode > MODE_DROPMALFORMED) {
        return FAIL(err, RECUT_USAGE, OPTION("mode") " is PERMISSIVE, DROPMALFORMED or FAILFAST");
    }
    o->mode = (spark_mode)mode;
    if (o->corrupt != NAME_ABSENT && o->schema.children.items[o->corrupt].kind != TYPE_STRING) {
        return FAIL(err, RECUT_USAGE, "column '%s' is for malformed records, so its type is string",
                    ESCAPED_BYTES(o->corrupt_name.data, o->corrupt_name.length));
    }
    if (reading->rejects.data == NULL) {
        bool keeps_them = o->corrupt != NAME_ABSENT || is_given(o, "columnnameofcorruptrecord");
        o->mode = o->mode == MODE_UNSAID && keeps_them ? MODE_PERMISSIVE : o->mode;
    } else if (o->mode == MODE_PERMISSIVE) {
        return FAIL(
            err, RECUT_USAGE,
            "PERMISSIVE keeps malformed records, and " OPTION("rejects") " sets them aside; give one");
    } else if (o->mode == MODE_DROPMALFORMED) {
        o->mode = MODE_FAILFAST; /* what would fail is set aside */
    }
    o->is_exact = o->mode == MODE_UNSAID && slice_equal(text_of(o, "rules", NULL), slice_of("exact"));
    return RECUT_OK;
}

static recut_status settle_values(spark_options *o, recut_error *err) {
    o->spans_lines = switch_of(o, "multiline", false);
    o->is_by_line = !switch_of(o, "multiline", true);
    o->folds_case = !switch_of(o, "case-sensitive", false);
    o->infers_types = switch_of(o, "inferschema", o->format != SPARK_CSV) || o->format == SPARK_JSON;
    o->prefers_date = switch_of(o, "preferdate", true);
    o->prefers_decimal = switch_of(o, "prefersdecimal", false);
    o->null = text_of(o, "nullvalue", o->format == SPARK_CSV ? "" : NULL);
    o->date_format = text_of(o, "dateformat", NULL);
    o->timestamp_format = text_of(o, "timestampformat", NULL);
    o->ntz_format = text_of(o, "timestampntzformat", NULL);
    o->months = text_of(o, "months", JAVA_ENGLISH_MONTHS);
    o->falls_back = switch_of(o, "enabledatetimeparsingfallback", false);
    o->today = number_of(o, "today", "0");
    o->marks = (number_marks){text_of(o, "decimal-mark", ".").data[0], text_of(o, "thousands", ",")};
    TRY(java_pattern_check("dateFormat", o->date_format, err));
    TRY(java_pattern_check("timestampFormat", o->timestamp_format, err));
    return java_pattern_check("timestampNTZFormat", o->ntz_format, err);
}

/* Line ends of every kind end a record anyway. */
static recut_status apply_line_sep(const spark_options *o, recut_options *reading, recut_error *err) {
    slice end = text_of(o, "linesep", "\n");
    if (slice_equal(end, slice_of("\n")) || slice_equal(end, slice_of("\r\n"))) {
        return RECUT_OK;
    }
    reading->exact = true;
    return options_set(reading, "record-delimiter", bytes_spelled(end).text, err);
}

/* Most of its fields must be names of columns, so that no row of data is lost by chance. */
static bool confirms_header(const header_rule *rule, const csv_dialect *d, slice row, bool is_plain) {
    const spark_options *o = (const spark_options *)rule;
    size_t fields = 0;
    size_t names = 0;
    bool has_word = false;
    const size_t most = o->schema.names.count > 0 ? o->schema.names.count : SIZE_MAX;
    csv_field read = {.ending = CSV_AT_SEP};
    for (size_t i = 0; read.ending == CSV_AT_SEP && i < most; i++) {
        size_t at = read.next;
        read = csv_read_column(d, row, at);
        slice name = without_white_space((slice){row.data + at, read.end - at});
        name = name.length >= 2 && name.data[0] == d->quote ? (slice){name.data + 1, name.length - 2} : name;
        fields += name.length > 0;
        has_word |= look_of(name) == LOOKS_WORD;
        names += name_list_search_any_case(&o->schema.names, name) != NAME_ABSENT;
    }
    return 2 * names > fields || (is_plain && (names > 0 || (has_word && is_given(o, "seeks-header"))));
}

static recut_status apply_csv_marks(spark_options *o, recut_options *reading, recut_error *err) {
    const char *quote = mark_of(o, "quote", "\"");
    const char *escape = mark_of(o, "escape", "\\");
    const char *comment = mark_of(o, "comment", "");
    if (strcmp(mark_of(o, "chartoescapequoteescaping", escape), escape) != 0) {
        return FAIL(err, RECUT_USAGE,
                    "only the escape itself can protect an escape; leave " OPTION(
                        "charToEscapeQuoteEscaping") " out");
    }
    TRY(is_given(o, "quote") ? options_set(reading, "quote", quote, err) : RECUT_OK);
    TRY(comment[0] != '\0' ? options_set(reading, "comment", comment, err) : RECUT_OK);
    TRY(is_given(o, "sep") ? options_set(reading, "sep", (const char *)text_of(o, "sep", NULL).data, err)
                           : RECUT_OK);
    o->quote = csv_byte_option(&reading->quote, '"');
    o->escape = (uint8_t)escape[0] != o->quote ? (uint8_t)escape[0] : 0;
    if (o->is_by_line) {
        return options_set(reading, "quote", "", err);
    }
    bool is_detected = o->is_exact && reading->csv && !is_given(o, "escape");
    return o->quote != CSV_NONE && !is_detected ? options_set(reading, "quote-escape", escape, err)
                                                : RECUT_OK;
}

static recut_status apply_csv(spark_options *o, recut_options *reading, recut_error *err) {
    static const stray_quote_rule rules[] = {STRAY_ENDS_AT_SEP, STRAY_FAILS, STRAY_IS_TEXT,
                                             STRAY_MAKES_NULL,  STRAY_FAILS, STRAY_FAILS};
    o->stray_quotes = rules[choice_of(o, "unescapedquotehandling",
                                      NAMES("stop_at_delimiter", "back_to_delimiter", "stop_at_closing_quote",
                                            "skip_value", "raise_error"))];
    o->trims_start = switch_of(o, "ignoreleadingwhitespace", false);
    o->trims_end = switch_of(o, "ignoretrailingwhitespace", false);
    o->checks_header = !switch_of(o, "enforceschema", true);
    o->empty = text_of(o, "emptyvalue", "");
    o->nan = text_of(o, "nanvalue", "NaN");
    o->infinity = text_of(o, "positiveinf", "Inf");
    o->negative_infinity = text_of(o, "negativeinf", "-Inf");
    o->most_columns = (uint64_t)number_of(o, "maxcolumns", "-1");
    o->most_characters = (uint64_t)number_of(o, "maxcharspercolumn", "-1");
    TRY(apply_csv_marks(o, reading, err));

    o->header = (header_rule){.confirms = is_given(o, "header") ? NULL : confirms_header,
                              .detects_sep = o->is_exact,
                              .usual_width = reading->csv ? 0 : o->schema.names.count};
    reading->header_rule = &o->header;
    reading->no_header = !switch_of(o, "header", true);
    reading->csv = true;
    return apply_line_sep(o, reading, err);
}

static recut_status apply_json(spark_options *o, const framing_type *type, recut_options *reading,
                               recut_error *err) {
    o->allows_comments = switch_of(o, "allowcomments", false);
    o->allows_bare_names = switch_of(o, "allowunquotedfieldnames", false);
    o->allows_single_quotes = switch_of(o, "allowsinglequotes", true);
    o->allows_zeros = switch_of(o, "allownumericleadingzeros", false);
    o->allows_any_escape = switch_of(o, "allowbackslashescapinganycharacter", false);
    o->allows_controls = switch_of(o, "allowunquotedcontrolchars", false);
    o->allows_non_numbers = switch_of(o, "allownonnumericnumbers", true);
    o->keeps_json_text = switch_of(o, "keeps-json-text", false);
    o->infers_only_strings = switch_of(o, "primitivesasstring", false);
    o->infers_timestamps = switch_of(o, "infertimestamp", false);
    o->drops_null_fields = switch_of(o, "dropfieldifallnull", false);

    const bool has_other_syntax = o->allows_comments || o->allows_bare_names || o->allows_zeros ||
                                  o->allows_any_escape || o->allows_controls ||
                                  switch_of(o, "allowsinglequotes", false);
    /* Only a line's end says where a malformed record ends for Spark. */
    const bool needs_lines = o->is_by_line || spark_goes_on(o) || is_given(o, "linesep") ||
                             switch_of(o, "allownonnumericnumbers", false);
    o->is_loose = reading->path.data == NULL && (has_other_syntax || (needs_lines && !o->spans_lines));
    if (!o->is_loose) {
        reading->allow_nan |= o->allows_non_numbers && !o->is_exact;
        reading->json = type == &framing_json;
        reading->json_values = type == &framing_json_values;
        return RECUT_OK;
    }
    reading->json = reading->json_values = reading->allow_nan = false;
    TRY(o->spans_lines ? RECUT_OK : apply_line_sep(o, reading, err));
    reading->lines = o->spans_lines ? GIB : reading->record_delimiter.data == NULL;
    return RECUT_OK;
}

static void settle_xml(spark_options *o) {
    o->row_tag = text_of(o, "rowtag", NULL);
    o->attribute_prefix = text_of(o, "attributeprefix", "_");
    o->value_tag = text_of(o, "valuetag", "_VALUE");
    o->wildcard = text_of(o, "wildcardcolname", "xs_any");
    o->trims_xml = switch_of(o, "ignoresurroundingspaces", true);
    o->drops_attributes = switch_of(o, "excludeattribute", false);
    o->drops_prefixes = switch_of(o, "ignorenamespace", false);
}

/* An option of recut's, then the file's name, and then what the driver made of Spark's options. */
static const framing_type *type_for(const spark_options *o, const char *name, const recut_options *reading) {
    const framing_type *named = framing_named_type(reading);
    if (named != NULL || (named = framing_type_of_name(name)) != &framing_lines) {
        return named;
    }
    const framing_type *const types[] = {named, &framing_csv, &framing_json, named};
    return types[choice_of(o, "format", NAMES("", "csv", "json"))];
}

recut_status spark_options_apply(spark_options *o, const char *name, recut_options *reading,
                                 recut_error *err) {
    o->infers_ntz = switch_of(o, "infers-ntz", false);
    o->ignores_header = switch_of(o, "enforceschema", false);
    if (!is_given(o, "rules")) {
        return RECUT_OK;
    }
    TRY(types_parse(buffer_slice(&reading->types), &o->schema, err));
    const framing_type *type = type_for(o, name, reading);
    if (slice_equal(text_of(o, "rules", NULL), slice_of("own"))) {
        o->header = (header_rule){.confirms = confirms_header, .detects_sep = true};
        reading->header_rule = reading->header || reading->row_names ? NULL : &o->header;
        return RECUT_OK;
    }
    o->format = type == &framing_csv                                    ? SPARK_CSV
                : type == &framing_json || type == &framing_json_values ? SPARK_JSON
                : type == &framing_xml && reading->xml.data != NULL     ? SPARK_XML
                                                                        : SPARK_NONE;
    if (o->format == SPARK_NONE) {
        return RECUT_OK;
    }
    o->corrupt_name = text_of(o, "corrupt-column", "");
    o->corrupt = name_list_search(&o->schema.names, o->corrupt_name);
    TRY(settle_mode(o, reading, err));
    TRY(settle_values(o, err));
    if (o->format == SPARK_XML) {
        settle_xml(o);
        return RECUT_OK;
    }
    return o->format == SPARK_CSV ? apply_csv(o, reading, err) : apply_json(o, type, reading, err);
}

void spark_advise(const spark_options *o, recut_error *err) {
    if (o->format == SPARK_NONE || o->mode != MODE_UNSAID) {
        return;
    }
    const diagnostic_id id = error_diagnostic_id(err);
    if (o->escape == '\\' && !o->is_exact &&
        (id == DIAGNOSTIC_QUOTE_NOT_CLOSED || id == DIAGNOSTIC_QUOTE_OPEN_AT_END)) {
        error_append(err, "\n  or, if a backslash before a quote is plain text, " OPTION_AS("escape", "\""));
    }
    error_append(err, "\n  or read on as Spark does, with " OPTION_AS("mode", "PERMISSIVE"));
    if (o->format == SPARK_JSON && id != DIAGNOSTIC_MISFIT_OF_SCHEMA) {
        error_append(err,
                     "\n  JSON in a looser syntax needs its option, such as " OPTION("allowSingleQuotes"));
    }
}

void spark_options_free(spark_options *o) {
    for (size_t i = 0; i < ARRAY_COUNT(o->values); i++) {
        buffer_free(&o->values.items[i]);
    }
    buffer_free(&o->values.bytes);
    name_list_free(&o->given);
    type_free(&o->schema);
}
