#include "hadoop_streaming/classes.h"

#include "base/escape.h"
#include "hadoop_streaming/settings.h"
#include "sink/sink.h"

#define HADOOP "org.apache.hadoop."

typedef struct {
    const char *name; /* NULL ends a list */
    int meaning;
} class_row;

static const class_row input_formats[] = {
    {"TextInputFormat", FORMAT_TEXT},
    {HADOOP "mapred.TextInputFormat", FORMAT_TEXT},
    {"KeyValueTextInputFormat", FORMAT_KEY_VALUE},
    {HADOOP "mapred.KeyValueTextInputFormat", FORMAT_KEY_VALUE},
    {HADOOP "mapred.lib.NLineInputFormat", FORMAT_N_LINE},
    {"recut.hadoop.mapred.RecutInputFormat", FORMAT_RECUT},
    {NULL, 0},
};
static const class_row output_formats[] = {{HADOOP "mapred.TextOutputFormat", 0}, {NULL, 0}};
static const class_row partitioners[] = {
    {HADOOP "mapred.lib.HashPartitioner", false},
    {HADOOP "mapred.lib.KeyFieldBasedPartitioner", true},
    {NULL, 0},
};
static const class_row comparators[] = {
    {HADOOP "io.Text$Comparator", false},
    {HADOOP "mapred.lib.KeyFieldBasedComparator", true},
    {HADOOP "mapreduce.lib.partition.KeyFieldBasedComparator", true},
    {NULL, 0},
};
static const class_row codecs[] = {
    {HADOOP "io.compress.DefaultCodec", CODEC_DEFLATE}, {HADOOP "io.compress.DeflateCodec", CODEC_DEFLATE},
    {HADOOP "io.compress.GzipCodec", CODEC_GZIP},       {HADOOP "io.compress.BZip2Codec", CODEC_BZIP2},
    {HADOOP "io.compress.ZStandardCodec", CODEC_ZSTD},  {NULL, 0},
};
static const class_row key_types[] = {
    {HADOOP "io.Text", TYPE_TEXT}, {HADOOP "io.LongWritable", TYPE_LONG}, {NULL, 0}};
static const class_row value_types[] = {{HADOOP "io.Text", TYPE_TEXT}, {NULL, 0}};

/* The option beats the property. */
static const struct {
    const char *name;     /* of the option, or else of the property */
    const char *property; /* NULL if Streaming overrides it */
    const class_row *rows;
    argument_kind option;
    int fallback;
} roles[ROLE_KINDS] = {
    [ROLE_INPUT_FORMAT] = {"-inputformat", NULL, input_formats, ARG_INPUT_FORMAT, FORMAT_TEXT},
    [ROLE_OUTPUT_FORMAT] = {"-outputformat", NULL, output_formats, ARG_OUTPUT_FORMAT, 0},
    [ROLE_PARTITIONER] = {"-partitioner", "mapred.partitioner.class", partitioners, ARG_PARTITIONER, false},
    [ROLE_COMPARATOR] = {NULL, "mapreduce.job.output.key.comparator.class", comparators, ARG_KINDS, false},
    [ROLE_CODEC] = {NULL, "mapreduce.output.fileoutputformat.compress.codec", codecs, ARG_KINDS,
                    CODEC_DEFLATE},
    [ROLE_MAP_KEY] = {NULL, "mapreduce.map.output.key.class", key_types, ARG_KINDS, TYPE_UNDECLARED},
    [ROLE_MAP_VALUE] = {NULL, "mapreduce.map.output.value.class", value_types, ARG_KINDS, TYPE_UNDECLARED},
    [ROLE_KEY] = {NULL, "mapreduce.job.output.key.class", key_types, ARG_KINDS, TYPE_UNDECLARED},
    [ROLE_VALUE] = {NULL, "mapreduce.job.output.value.class", value_types, ARG_KINDS, TYPE_UNDECLARED},
};

static const char never_skips[] = "recut does not drop records or tasks; see -D recut.rejects=FILE";

static const struct {
    const char *name, *harmless, *advice;
} refused[] = {
    {"fs.defaultFS", "file:///", "only local files can be reached"},
    {"mapreduce.input.fileinputformat.inputdir", "", "use -input"},
    {"mapreduce.input.linerecordreader.line.maxlength", "2147483647", never_skips},
    {"mapreduce.job.cache.archives", "", "unpack the archive, and ship the directory with -files"},
    {"mapreduce.job.cache.files", "", "use -files"},
    {"mapreduce.job.end-notification.url", "", "recut makes no network requests"},
    {"mapreduce.map.failures.maxpercent", "0", never_skips},
    {"mapreduce.map.skip.maxrecords", "0", never_skips},
    {"mapreduce.reduce.failures.maxpercent", "0", never_skips},
    {"mapreduce.reduce.skip.maxgroups", "0", never_skips},
    {"aggregate.max.num.unique.values", "", "UniqValueCount counts all values"},
    {"stream.combine.streamprocessor", "", "use -combiner"},
    {"stream.map.streamprocessor", "", "use -mapper"},
    {"stream.minRecWrittenToEnableSkip_", "", never_skips},
    {"stream.reduce.streamprocessor", "", "use -reducer"},
    {"tmparchives", "", "unpack the archive, and ship the directory with -files"},
    {"tmpfiles", "", "use -files"},
};

bool class_is_identity(const char *name) {
    return strcmp(name, HADOOP "mapred.lib.IdentityMapper") == 0 ||
           strcmp(name, HADOOP "mapred.lib.IdentityReducer") == 0;
}

static recut_status choose(const char *source, const char *name, const class_row *rows, int *meaning,
                           recut_error *err) {
    for (const class_row *row = rows; row->name != NULL; row++) {
        if (strcmp(row->name, name) == 0) {
            *meaning = row->meaning;
            return RECUT_OK;
        }
    }
    error_set(err, RECUT_USAGE, 0,
              "cannot honour %s%c%s: recut runs no Java, and does the work of these alone:", source,
              source[0] == '-' ? ' ' : '=', ESCAPED(name));
    for (const class_row *row = rows; row->name != NULL; row++) {
        error_append(err, "\n  %s", row->name);
    }
    return RECUT_USAGE;
}

/* One of Hadoop's own properties, and no role's. */
static bool names_other_class(const char *name) {
    for (size_t role = 0; role < ROLE_KINDS; role++) {
        if (roles[role].property != NULL && strcmp(name, roles[role].property) == 0) {
            return false;
        }
    }
    const char *last = strrchr(name, '.');
    return (starts_with(slice_of(name), slice_of("mapred.")) ||
            starts_with(slice_of(name), slice_of("mapreduce.")) ||
            starts_with(slice_of(name), slice_of("stream."))) &&
           strcmp(last, ".class") == 0;
}

static recut_status check_property(property given, recut_error *err) {
    const char *advice = names_other_class(given.name) ? "recut runs no Java" : NULL;
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (strcmp(given.name, refused[i].name) == 0 && strcmp(given.value, refused[i].harmless) != 0) {
            advice = refused[i].advice;
        }
    }
    return advice == NULL ? RECUT_OK
                          : FAIL(err, RECUT_USAGE, "cannot honour %s=%s: %s", ESCAPED(given.name),
                                 ESCAPED(given.value), advice);
}

recut_status classes_choose(const arguments *a, const properties *p, int chosen[ROLE_KINDS],
                            recut_error *err) {
    for (size_t role = 0; role < ROLE_KINDS; role++) {
        const char *source = roles[role].name;
        const char *name = source != NULL ? argument(a, roles[role].option) : NULL;
        if (name == NULL && roles[role].property != NULL) {
            source = roles[role].property;
            name = properties_text(p, source, NULL);
        }
        chosen[role] = roles[role].fallback;
        if (name != NULL) {
            TRY(choose(source, name, roles[role].rows, &chosen[role], err));
        }
    }
    for (size_t i = 0; i < properties_count(p); i++) {
        TRY(check_property(properties_at(p, i), err));
    }
    if (argument(a, ARG_LIBJARS) != NULL && chosen[ROLE_INPUT_FORMAT] != FORMAT_RECUT) {
        return FAIL(err, RECUT_USAGE, "cannot honour -libjars %s: recut runs no Java",
                    ESCAPED(argument(a, ARG_LIBJARS)));
    }
    return RECUT_OK;
}
