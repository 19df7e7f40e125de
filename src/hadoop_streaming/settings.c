#include "hadoop_streaming/settings.h"

#include "base/escape.h"
#include "framing/framing.h"
#include "hadoop_streaming/classes.h"
#include "hadoop_streaming/paths.h"
#include "options/warn.h"
#include "sink/sink.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#define OWN_PREFIX "recut."

static const char *const io_properties[] = {"stream.map.input", "stream.map.output", "stream.reduce.input",
                                            "stream.reduce.output"};

static recut_status assign_all(const words *assignments, const char *option, const recut_options *options,
                               properties *p, recut_error *err) {
    for (size_t i = 0; i < words_count(assignments); i++) {
        const char *assignment = words_array(assignments)[i];
        if (strchr(assignment, '=') != NULL) {
            TRY(properties_assign(p, assignment, err));
        } else if (strcmp(option, "-D") == 0) {
            WARN(options, HADOOP_NO_VALUE, NULL, ESCAPED(assignment));
        } else {
            return FAIL(err, RECUT_USAGE, "%s %s is not NAME=VALUE", option, ESCAPED(assignment));
        }
    }
    return RECUT_OK;
}

static recut_status require_local(const char *option, const char *value, recut_error *err) {
    if (value == NULL || strcmp(value, "local") == 0 || strncmp(value, "file:", 5) == 0) {
        return RECUT_OK;
    }
    return FAIL(err, RECUT_USAGE, "cannot honour %s %s: recut streaming runs on this machine and its files",
                option, ESCAPED(value));
}

recut_status settings_gather(const arguments *a, const recut_options *options, properties *p,
                             recut_error *err) {
    TRY(require_local("-fs", argument(a, ARG_FS), err));
    TRY(require_local("-dfs", argument(a, ARG_DFS), err));
    TRY(require_local("-jt", argument(a, ARG_JT), err));
    TRY(assign_all(&a->values[ARG_D], "-D", options, p, err));
    TRY(assign_all(&a->values[ARG_JOBCONF], "-jobconf", options, p, err));
    for (size_t i = 0; argument(a, ARG_IO) != NULL && i < COUNT_OF(io_properties); i++) {
        TRY(properties_set(p, io_properties[i], argument(a, ARG_IO), err));
    }
    const char *reducer = argument(a, ARG_REDUCER);
    const char *reducers =
        reducer != NULL && strcmp(reducer, "NONE") == 0 ? "0" : argument(a, ARG_NUM_REDUCE_TASKS);
    TRY(properties_set(p, "mapreduce.job.reduces",
                       reducers != NULL ? reducers : properties_text(p, "mapreduce.job.reduces", "1"), err));
    return properties_settle(p, err);
}

/* recut.NAME is the option NAME, unless Streaming has its own way to say that. */
static recut_status set_own_option(property given, recut_options *options, settings *s, recut_error *err) {

    const char *name = given.name + strlen(OWN_PREFIX);
    if (strcmp(name, "key") == 0 &&
        (strcmp(given.value, "line") == 0 || strcmp(given.value, "offset") == 0)) {
        s->keys_by_line = strcmp(given.value, "line") == 0;
        return RECUT_OK;
    }
    if ((options_scope(name) & SCOPES_OF_JOBS & ~(unsigned)SCOPES_OF_RECORDS) != 0) {
        return FAIL(err, RECUT_USAGE, "cannot honour %s: use Hadoop's own option for that", given.name);
    }
    /* Hadoop drops empty properties, so two apostrophes stand for the empty string. */
    recut_status status =
        recut_options_set(options, name, strcmp(given.value, "''") == 0 ? "" : given.value, err);
    if (status == RECUT_USAGE) {
        error_append(err, "\n  in -D %s=%s", ESCAPED(given.name), ESCAPED(given.value));
    }
    return status;
}

/* Hadoop reads no escapes in its delimiter. */
static recut_status set_literal_delimiter(const char *literal, recut_options *options, recut_error *err) {
    buffer escaped = {0};
    recut_status status = RECUT_OK;
    for (const char *at = literal; status == RECUT_OK && *at != '\0'; at++) {
        status = buffer_printf(&escaped, err, "\\x%02x", (uint8_t)*at);
    }
    if (status == RECUT_OK) {
        status = recut_options_set(options, "record-delimiter", option_string(&escaped), err);
    }
    buffer_free(&escaped);
    options->exact = true;
    return status;
}

static recut_status read_framing(const properties *p, recut_options *options, settings *s, recut_error *err) {
    for (size_t i = 0; i < properties_count(p); i++) {
        if (strncmp(properties_at(p, i).name, OWN_PREFIX, strlen(OWN_PREFIX)) == 0) {
            TRY(set_own_option(properties_at(p, i), options, s, err));
        }
    }
    s->has_own_framing = framing_is_named(options);
    const char *literal = properties_text(p, "textinputformat.record.delimiter", NULL);
    bool is_heeded = !s->has_own_framing && (s->format == FORMAT_TEXT || s->format == FORMAT_RECUT);
    if (literal != NULL && is_heeded) {
        return set_literal_delimiter(literal, options, err);
    }
    if (literal != NULL) {
        WARN(options, HADOOP_DELIMITER_UNUSED, NULL,
             s->has_own_framing ? "a recut framing" : "this input format, as in Hadoop");
    }
    options->lines = s->has_own_framing ? options->lines : 1;
    return RECUT_OK;
}

static recut_status read_input(const properties *p, recut_options *options, settings *s, recut_error *err) {
    static const char per_map[] = "mapreduce.input.lineinputformat.linespermap";
    static const char divider[] = "mapreduce.input.keyvaluelinerecordreader.key.value.separator";
    s->key_value.separator = (slice){(const uint8_t *)properties_text(p, divider, "\t"), 1};
    if (s->format == FORMAT_KEY_VALUE && s->key_value.separator.data[0] > 0x7F) {
        return FAIL(err, RECUT_USAGE, "cannot honour %s=%s: Hadoop would look for half of that character",
                    divider, ESCAPED(properties_text(p, divider, "")));
    }
    TRY(properties_number(p, per_map, 1, &s->lines_per_map, err));
    s->lines_per_map = s->lines_per_map > 0 ? s->lines_per_map : INT64_MAX;
    return read_framing(p, options, s, err);
}

static recut_status read_key_only(const properties *p, const char *name, const recut_options *options,
                                  bool *key_only, recut_error *err) {
    const char *io = properties_text(p, name, "text");
    if (strcasecmp(io, "rawbytes") == 0 || strcasecmp(io, "typedbytes") == 0) {
        return FAIL(err, RECUT_USAGE, "cannot honour -io %s (%s): only text and keyonlytext are spoken", io,
                    name);
    }
    *key_only = strcasecmp(io, "keyonlytext") == 0;
    if (!*key_only && strcasecmp(io, "text") != 0) {
        WARN(options, HADOOP_UNKNOWN_IO, NULL, name, ESCAPED(io));
    }
    return RECUT_OK;
}

/* SIDE is "map" or "reduce". */
static recut_status read_protocol(const properties *p, const char *side, const recut_options *options,
                                  line_writer *writer, line_reader *reader, recut_error *err) {
    char name[64];
    snprintf(name, sizeof name, "stream.%s.input", side);
    TRY(read_key_only(p, name, options, &writer->omits_value, err));
    snprintf(name, sizeof name, "stream.%s.output", side);
    TRY(read_key_only(p, name, options, &reader->key_only, err));
    snprintf(name, sizeof name, "stream.%s.input.field.separator", side);
    writer->spells_null = true;
    writer->separator = slice_of(properties_text(p, name, "\t"));
    snprintf(name, sizeof name, "stream.%s.output.field.separator", side);
    reader->separator = slice_of(properties_text(p, name, "\t"));
    snprintf(name, sizeof name, "stream.num.%s.output.key.fields", side);
    return properties_number(p, name, 1, &reader->key_fields, err);
}

static recut_status read_steps(const arguments *a, const properties *p, recut_options *options, settings *s,
                               recut_error *err) {
    static const argument_kind named_by[STEP_KINDS] = {ARG_MAPPER, ARG_COMBINER, ARG_REDUCER};
    int64_t reducers = 0;
    TRY(properties_number(p, "mapreduce.job.reduces", 1, &reducers, err));
    char spelled[24];
    snprintf(spelled, sizeof spelled, "%" PRId64, reducers);
    if (recut_options_set(options, "reducers", spelled, err) != RECUT_OK) {
        error_append(err, "\n  in -numReduceTasks or mapreduce.job.reduces");
        return RECUT_USAGE;
    }
    s->reducers = (uint32_t)reducers;
    for (step_kind step = 0; step < (reducers > 0 ? STEP_KINDS : STEP_COMBINE); step++) {
        const char *text = argument(a, named_by[step]);
        s->commands[step] = text != NULL && !class_is_identity(text) ? text : NULL;
    }
    s->aggregates =
        s->commands[STEP_REDUCE] != NULL && strcasecmp(s->commands[STEP_REDUCE], "aggregate") == 0;
    if (s->aggregates) {
        s->commands[STEP_COMBINE] = s->commands[STEP_REDUCE] = NULL;
    }
    TRY(read_protocol(p, "map", options, &s->map_input, &s->map_output, err));
    s->map_input.omits_key = !s->map_input.omits_value &&
                             properties_flag(p, "stream.map.input.ignoreKey", s->format == FORMAT_TEXT);
    return read_protocol(p, "reduce", options, &s->reduce_input, &s->reduce_output, err);
}

static recut_status read_partition(const properties *p, const recut_options *options, settings *s,
                                   recut_error *err) {
    static const char specs[] = "mapreduce.partition.keypartitioner.options";
    static const char count[] = "num.key.fields.for.partition";
    if (properties_text(p, count, NULL) == NULL) {
        const char *text = properties_text(p, specs, NULL);
        return text != NULL ? key_fields_parse(&s->partition, specs, text, options, err) : RECUT_OK;
    }
    int64_t fields = 0;
    TRY(properties_number(p, count, 0, &fields, err));
    char text[32];
    snprintf(text, sizeof text, "-k1,%" PRId64, fields);
    return fields > 0 ? key_fields_parse(&s->partition, count, text, options, err) : RECUT_OK;
}

static recut_status read_keys(const properties *p, const int chosen[ROLE_KINDS], const recut_options *options,
                              settings *s, recut_error *err) {
    static const char specs[] = "mapreduce.partition.keycomparator.options";
    s->partition.separator = slice_of(properties_text(p, "mapreduce.map.output.key.field.separator", "\t"));
    s->order.separator = s->partition.separator;
    s->partitions_by_fields = chosen[ROLE_PARTITIONER];
    if (s->partitions_by_fields) {
        TRY(read_partition(p, options, s, err));
    }
    const char *text = properties_text(p, specs, NULL);
    if (text != NULL && !chosen[ROLE_COMPARATOR]) {
        WARN(options, HADOOP_NO_COMPARATOR, NULL, specs);
    }
    return text != NULL && chosen[ROLE_COMPARATOR] ? key_fields_parse(&s->order, specs, text, options, err)
                                                   : RECUT_OK;
}

/* Hadoop's shuffle takes only the types that the job declares, and a command declares Text. */
static recut_status check_types(const properties *p, const int chosen[ROLE_KINDS], const settings *s,
                                recut_error *err) {
    bool map_declares =
        s->commands[STEP_MAP] != NULL || properties_text(p, "stream.map.output", NULL) != NULL;
    bool reduce_declares =
        s->commands[STEP_REDUCE] != NULL || properties_text(p, "stream.reduce.output", NULL) != NULL;
    bool wants_text = map_declares || (chosen[ROLE_MAP_KEY] != TYPE_UNDECLARED
                                           ? chosen[ROLE_MAP_KEY] == TYPE_TEXT
                                           : reduce_declares || chosen[ROLE_KEY] == TYPE_TEXT);
    bool has_numbers = settings_keys_are_numbers(s);
    if (wants_text == has_numbers ||
        (has_numbers && (chosen[ROLE_COMPARATOR] || s->commands[STEP_COMBINE] != NULL))) {
        return FAIL(err, RECUT_USAGE,
                    "type mismatch in key from map: with no mapper command the keys are %s, which Hadoop "
                    "does not take here; add -mapper cat",
                    has_numbers ? "offsets" : "text");
    }
    if (s->commands[STEP_COMBINE] != NULL && s->map_output.key_only != s->reduce_output.key_only) {
        return FAIL(err, RECUT_USAGE,
                    "type mismatch in value from combiner: set both stream.map.output and "
                    "stream.reduce.output to keyonlytext, or neither");
    }
    return RECUT_OK;
}

static recut_status read_output(const arguments *a, const properties *p, codec compression,
                                recut_options *options, settings *s, recut_error *err) {
    const char *path = NULL;
    TRY(path_local("-output", argument(a, ARG_OUTPUT), &path, err));
    TRY(recut_options_set(options, "output", strcmp(path, "-") == 0 ? "./-" : path, err));
    s->part.separator = slice_of(properties_text(p, "mapreduce.output.textoutputformat.separator", "\t"));
    return properties_flag(p, "mapreduce.output.fileoutputformat.compress", false)
               ? recut_options_set(options, "compress", codec_suffix(compression) + 1, err)
               : RECUT_OK;
}

recut_status settings_read(const arguments *a, const properties *p, recut_options *options, settings *s,
                           recut_error *err) {
    if (argument(a, ARG_INPUT) == NULL || argument(a, ARG_OUTPUT) == NULL) {
        return FAIL(err, RECUT_USAGE, "%s is required; see recut streaming -help",
                    argument(a, ARG_INPUT) == NULL ? "-input PATH" : "-output DIR");
    }
    int chosen[ROLE_KINDS];
    TRY(classes_choose(a, p, chosen, err));
    s->format = (input_format)chosen[ROLE_INPUT_FORMAT];
    TRY(read_input(p, options, s, err));
    TRY(read_steps(a, p, options, s, err));
    if (s->reducers > 0) {
        TRY(read_keys(p, chosen, options, s, err));
        TRY(check_types(p, chosen, s, err));
    }
    return read_output(a, p, (codec)chosen[ROLE_CODEC], options, s, err);
}

void settings_free(settings *s) {
    key_fields_free(&s->partition);
    key_fields_free(&s->order);
}
