#include "options/options.h"

#include "base/escape.h"
#include "base/machine.h"
#include "base/os.h"
#include "options/spelling.h"
#include "options/value.h"

#include <assert.h>
#include <stdlib.h>

/* The bounds are of the value, or of a text's length in bytes. */
typedef struct {
    const char *name;
    option_kind kind;
    size_t member;
    uint64_t least, most;
} option_row;

#define AT(member) offsetof(recut_options, member)

static const option_row rows[] = {
    {"lines", OPTION_NUMBER, AT(lines), 1, GIB},
    {"record-delimiter", OPTION_ESCAPED_TEXT, AT(record_delimiter), 1, LONGEST_DELIMITER},
    {"bytes", OPTION_SIZE, AT(bytes), 1, GIB},
    {"exact", OPTION_SWITCH, AT(exact), 0, 0},
    {"json", OPTION_SWITCH, AT(json), 0, 0},
    {"json-values", OPTION_SWITCH, AT(json_values), 0, 0},
    {"path", OPTION_TEXT, AT(path), 0, UNBOUNDED},
    {"allow-nan", OPTION_SWITCH, AT(allow_nan), 0, 0},
    {"csv", OPTION_SWITCH, AT(csv), 0, 0},
    {"header", OPTION_SWITCH, AT(header), 0, 0},
    {"no-header", OPTION_SWITCH, AT(no_header), 0, 0},
    {"comment", OPTION_ESCAPED_TEXT, AT(comment), 1, 1024},
    {"sep", OPTION_ESCAPED_TEXT, AT(sep), 1, 1024},
    {"null", OPTION_TEXT, AT(null), 0, 1024},
    {"unescape", OPTION_SWITCH, AT(unescape), 0, 0},
    {"columns", OPTION_NUMBER, AT(columns), 1, UINT32_MAX},
    {"quote", OPTION_ESCAPED_TEXT, AT(quote), 0, 1},
    {"escape", OPTION_ESCAPED_TEXT, AT(escape), 0, 1},
    {"quote-escape", OPTION_ESCAPED_TEXT, AT(quote_escape), 0, 1},
    {"row-names", OPTION_SWITCH, AT(row_names), 0, 0},
    {"start", OPTION_TEXT, AT(start), 1, UNBOUNDED},
    {"xml", OPTION_TEXT, AT(xml), 1, 1024},
    {"fastq", OPTION_SWITCH, AT(fastq), 0, 0},
    {"fasta", OPTION_SWITCH, AT(fasta), 0, 0},
    {"skip", OPTION_NUMBER, AT(skip), 0, UNBOUNDED},
    {"encoding", OPTION_TEXT, AT(encoding), 1, UNBOUNDED},
    {"max-record", OPTION_SIZE, AT(max_record), 1, GIB},
    {"rejects", OPTION_TEXT, AT(rejects), 1, UNBOUNDED},
    {"as", OPTION_TEXT, AT(as), 1, UNBOUNDED},
    {"fields", OPTION_TEXT, AT(fields), 1, UNBOUNDED},
    {"join", OPTION_ESCAPED_TEXT, AT(join), 0, 1024},
    {"with", OPTION_TEXT, AT(with), 1, UNBOUNDED},
    {"output", OPTION_TEXT, AT(output), 1, UNBOUNDED},
    {"compress", OPTION_TEXT, AT(compress), 1, UNBOUNDED},
    {"types", OPTION_TEXT, AT(types), 0, UNBOUNDED},
    {"decimal-mark", OPTION_TEXT, AT(decimal_mark), 1, 1},
    {"thousands", OPTION_ESCAPED_TEXT, AT(thousands), 1, 4},
    {"date-format", OPTION_TEXT, AT(date_format), 1, 1024},
    {"jobs", OPTION_NUMBER, AT(jobs), 1, 1024},
    {"split-size", OPTION_SIZE, AT(split_size), 1, UNBOUNDED},
    {"memory", OPTION_SIZE, AT(memory), 1, UNBOUNDED},
    {"tmp", OPTION_TEXT, AT(tmp), 1, UNBOUNDED},
    {"quiet", OPTION_SWITCH, AT(quiet), 0, 0},
    {"map", OPTION_TEXT, AT(map), 1, UNBOUNDED},
    {"combine", OPTION_TEXT, AT(combine), 1, UNBOUNDED},
    {"reduce", OPTION_TEXT, AT(reduce), 1, UNBOUNDED},
    {"reducers", OPTION_NUMBER, AT(reducers), 0, 100000},
};

static const recut_options defaults = {.max_record = 64 * MIB, .split_size = 32 * MIB, .reducers = 1};

static const option_row *find_row(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

static void *member_of(recut_options *options, const option_row *row) {
    return (char *)options + row->member;
}

bool options_has_name(const char *name) {
    return find_row(name) != NULL;
}

option_kind options_kind(const char *name) {
    const option_row *row = find_row(name);
    return row != NULL ? row->kind : OPTION_TEXT;
}

option_value options_value(const recut_options *options, const char *name) {
    const option_row *row = find_row(name);
    assert(row != NULL);
    const void *member = (const char *)options + row->member;
    if (row->kind >= OPTION_TEXT) {
        return (option_value){.text = buffer_slice(member),
                              .takes_escapes = row->kind == OPTION_ESCAPED_TEXT};
    }
    return (option_value){.number =
                              row->kind == OPTION_SWITCH ? *(const bool *)member : *(const uint64_t *)member,
                          .is_switch = row->kind == OPTION_SWITCH};
}

void recut_options_free(recut_options *options) {
    for (size_t i = 0; options != NULL && i < COUNT_OF(rows); i++) {
        if (rows[i].kind >= OPTION_TEXT) {
            buffer_free(member_of(options, &rows[i]));
        }
    }
    free(options);
}

recut_status options_copy(const recut_options *original, recut_options **copy, recut_error *err) {
    recut_options *options = *copy = os_malloc(sizeof *options);
    if (options == NULL) {
        return FAIL_MEMORY(err);
    }
    *options = original != NULL ? *original : defaults;
    recut_status status = RECUT_OK;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].kind < OPTION_TEXT) {
            continue;
        }
        buffer *text = member_of(options, &rows[i]);
        buffer borrowed = *text;
        *text = (buffer){0};
        if (status == RECUT_OK && borrowed.data != NULL) {
            status = buffer_append(text, borrowed.data, borrowed.length + 1, err);
            text->length = borrowed.length;
        }
    }
    if (status != RECUT_OK) {
        recut_options_free(options);
        *copy = NULL;
    }
    return status;
}

static recut_status set_text(const option_row *row, const char *value, buffer *member, recut_error *err) {
    buffer text = {0};
    TRY(row->kind == OPTION_TEXT ? buffer_append(&text, value, strlen(value), err)
                                 : value_unescape(value, &text, err));
    text.data[text.length] = '\0';
    size_t length = text.length;
    if (length < row->least || length > row->most) {
        buffer_free(&text);
        return length == 0        ? FAIL(err, RECUT_USAGE, OPTION("%s") " cannot be empty", row->name)
                                  : FAIL(err, RECUT_USAGE,
                                         OPTION("%s") " is %zu bytes long, and the limit is %zu", row->name,
                                                length, (size_t)row->most);
    }
    buffer_free(member);
    *member = text;
    return RECUT_OK;
}

recut_status options_set(recut_options *options, const char *name, const char *value, recut_error *err) {
    const option_row *row = find_row(name);
    if (strcmp(name, "delimiter") == 0) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("delimiter") " could mean two things: use " OPTION("sep") " for what separates fields, or " OPTION("record-delimiter") " for what ends "
                                                                                            "a record");
    }
    if (row == NULL) {
        return FAIL(err, RECUT_USAGE, "there is no option " OPTION("%s"), ESCAPED(name));
    }
    void *member = member_of(options, row);
    if (row->kind == OPTION_SWITCH) {
        return value_switch(name, value, member, err);
    }
    if (value == NULL) {
        return FAIL(err, RECUT_USAGE, OPTION("%s") " needs a value", name);
    }
    if (row->kind >= OPTION_TEXT) {
        return set_text(row, value, member, err);
    }
    return (row->kind == OPTION_SIZE ? value_size : value_number)(name, value, row->least, row->most, member,
                                                                  err);
}

recut_status recut_options_set(recut_options *options, const char *name, const char *value,
                               recut_error *error) {
    recut_error err;
    return publish_failure(options, options_set(options, name, value, &err), &err, error);
}

void recut_options_on_diagnostic(recut_options *options,
                                 void (*handler)(void *context, const recut_diagnostic *warning),
                                 void *context) {
    options->warnings = (warning_handler){.take = handler, .context = context};
}

void recut_options_on_warning(recut_options *options, void (*handler)(void *context, const char *text),
                              void *context) {
    options->warnings = (warning_handler){.take_text = handler, .context = context};
}

void recut_options_set_spelling(recut_options *options, recut_spelling spelling) {
    options->spelling = spelling;
}

size_t options_threads(const recut_options *options) {
    return options->jobs != 0 ? options->jobs : machine_cpus();
}

uint64_t options_memory(const recut_options *options) {
    return options->memory != 0 ? options->memory : min_size(machine_memory() / 4, 4 * GIB);
}

const char *options_tmp(const recut_options *options) {
    const char *folder = options->tmp.data != NULL ? option_string(&options->tmp) : getenv("TMPDIR");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}
