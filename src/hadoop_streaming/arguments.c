#include "hadoop_streaming/arguments.h"

#include "base/escape.h"
#include "options/warn.h"

typedef enum {
    SWITCH,
    SINGLE,   /* one value; if the option is repeated, the first counts */
    REPEATED, /* one value each time */
    LIST      /* all the words up to the next option */
} arity;

typedef struct {
    const char *name;
    arity takes;
    const char *refusal; /* what to do instead, if it cannot be honoured */
} option_row;

static const char unpack_it[] = "unpack the archive, and ship the directory with -files DIRECTORY#NAME";
static const char spell_them[] = "give the file's properties with -D";
static const char no_debugger[] = "leave it out; a failed command's last messages are shown anyway";

static const option_row rows[ARG_KINDS] = {
    [ARG_D] = {"D", REPEATED, NULL},
    [ARG_FILES] = {"files", REPEATED, NULL},
    [ARG_ARCHIVES] = {"archives", SINGLE, unpack_it},
    [ARG_LIBJARS] = {"libjars", SINGLE, NULL},
    [ARG_CONF] = {"conf", REPEATED, spell_them},
    [ARG_FS] = {"fs", SINGLE, NULL},
    [ARG_JT] = {"jt", SINGLE, NULL},
    [ARG_TOKEN_CACHE_FILE] = {"tokenCacheFile", SINGLE, "leave it out; local files need no tokens"},
    [ARG_INPUT] = {"input", LIST, NULL},
    [ARG_OUTPUT] = {"output", SINGLE, NULL},
    [ARG_MAPPER] = {"mapper", SINGLE, NULL},
    [ARG_COMBINER] = {"combiner", SINGLE, NULL},
    [ARG_REDUCER] = {"reducer", SINGLE, NULL},
    [ARG_NUM_REDUCE_TASKS] = {"numReduceTasks", SINGLE, NULL},
    [ARG_INPUT_FORMAT] = {"inputformat", SINGLE, NULL},
    [ARG_OUTPUT_FORMAT] = {"outputformat", SINGLE, NULL},
    [ARG_PARTITIONER] = {"partitioner", SINGLE, NULL},
    [ARG_INPUT_READER] = {"inputreader", SINGLE, "to read XML elements, use -D recut.xml=NAME"},
    [ARG_IO] = {"io", SINGLE, NULL},
    [ARG_CMDENV] = {"cmdenv", REPEATED, NULL},
    [ARG_MAP_DEBUG] = {"mapdebug", SINGLE, no_debugger},
    [ARG_REDUCE_DEBUG] = {"reducedebug", SINGLE, no_debugger},
    [ARG_FILE] = {"file", LIST, NULL},
    [ARG_JOBCONF] = {"jobconf", REPEATED, NULL},
    [ARG_CACHE_FILE] = {"cacheFile", LIST, NULL},
    [ARG_CACHE_ARCHIVE] = {"cacheArchive", LIST, unpack_it},
    [ARG_DFS] = {"dfs", SINGLE, NULL},
    [ARG_ADDITIONAL_CONF] = {"additionalconfspec", SINGLE, spell_them},
    [ARG_LAZY_OUTPUT] = {"lazyOutput", SWITCH, NULL},
    [ARG_BACKGROUND] = {"background", SWITCH, "leave it out, and end the command line with &"},
    [ARG_VERBOSE] = {"verbose", SWITCH, NULL},
    [ARG_DEBUG] = {"debug", SWITCH, NULL},
    [ARG_INFO] = {"info", SWITCH, NULL},
    [ARG_HELP] = {"help", SWITCH, NULL},
};

/* A word of the command line. Only a generic option can have its value attached: -Dk=v, -files=a. */
typedef struct {
    argument_kind kind; /* ARG_KINDS if it names no option */
    const char *attached;
} option_word;

static bool is_generic(argument_kind kind) {
    return kind < ARG_INPUT;
}

static option_word recognise(const char *word) {
    if (word[0] != '-') {
        return (option_word){ARG_KINDS, NULL};
    }
    const char *name = word + (word[1] == '-' ? 2 : 1);
    size_t length = strcspn(name, "=");
    for (argument_kind kind = 0; kind < ARG_KINDS; kind++) {
        if (slice_equal(slice_of(rows[kind].name), (slice){(const uint8_t *)name, length}) &&
            (name[length] == '\0' || is_generic(kind))) {
            return (option_word){kind, name[length] == '\0' ? NULL : name + length + 1};
        }
    }
    return word[1] == 'D' ? (option_word){ARG_D, word + 2} : (option_word){ARG_KINDS, NULL};
}

/* Each parser knows only its own options, and takes any other word for a value. */
static bool is_value_for(argument_kind kind, const char *word) {
    argument_kind named = recognise(word).kind;
    return named == ARG_KINDS || is_generic(named) != is_generic(kind);
}

/* One pair of double quotes around a whole value is dropped. */
static recut_status add_value(words *values, const char *value, recut_error *err) {
    size_t length = strlen(value);
    bool quoted = length > 1 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1;
    return quoted ? words_add(values, value + 1, length - 2, err) : words_add(values, value, length, err);
}

/* *NEXT is the word after the option's name, and moves past its values. */
static recut_status take_values(option_word option, const char *const **next, const char *const *end,
                                words *values, recut_error *err) {
    const option_row *row = &rows[option.kind];
    if (row->takes == SWITCH || option.attached != NULL) {
        return add_value(values, option.attached != NULL ? option.attached : "", err);
    }
    const char *const *first = *next;
    while (*next < end && is_value_for(option.kind, **next) && (row->takes == LIST || *next == first)) {
        TRY(add_value(values, *(*next)++, err));
    }
    if (*next == first) {
        return FAIL(err, RECUT_USAGE, "-%s needs a value", row->name);
    }
    return RECUT_OK;
}

static recut_status check_place(const char *word, argument_kind kind, bool after_generic, recut_error *err) {
    if (kind == ARG_KINDS && word[0] == '-') {
        return FAIL(err, RECUT_USAGE, "Hadoop Streaming has no option %s; see recut streaming -help",
                    ESCAPED(word));
    }
    if (kind == ARG_KINDS) {
        return FAIL(err, RECUT_USAGE, "unexpected argument '%s'; put quotes around a command with spaces",
                    ESCAPED(word));
    }
    if (is_generic(kind) && after_generic) {
        return FAIL(err, RECUT_USAGE, "-%s is a generic option: put it before -input, -mapper and the like",
                    rows[kind].name);
    }
    return RECUT_OK;
}

recut_status arguments_parse(const char *const *given, size_t count, const recut_options *options,
                             arguments *parsed, recut_error *err) {
    bool after_generic = false;
    for (const char *const *next = given; next < given + count;) {
        option_word option = recognise(*next);
        TRY(check_place(*next++, option.kind, after_generic, err));
        after_generic = !is_generic(option.kind);
        const option_row *row = &rows[option.kind];
        words *values = &parsed->values[option.kind];
        TRY(take_values(option, &next, given + count, values, err));
        if (row->refusal != NULL) {
            const char *value = words_last(values);
            return FAIL(err, RECUT_USAGE, "cannot honour -%s%s%s: %s", row->name, value[0] != '\0' ? " " : "",
                        ESCAPED(value), row->refusal);
        }
        if (row->takes == SINGLE && words_count(values) == 2) {
            WARN(options, HADOOP_REPEATED, NULL, row->name);
        }
    }
    return RECUT_OK;
}

void arguments_free(arguments *a) {
    for (size_t kind = 0; kind < ARG_KINDS; kind++) {
        words_free(&a->values[kind]);
    }
}
