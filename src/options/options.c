#include "options/options.h"

#include "base/escape.h"
#include "base/machine.h"
#include "base/os.h"
#include "base/warning.h"
#include "options/value.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { SWITCH, NUMBER, SIZE, TEXT, ESCAPED_TEXT } option_kind;

/* The bounds are of the value, or of a text's length in bytes. */
typedef struct {
    const char *name;
    option_kind kind;
    size_t member;
    uint64_t least, most;
} option_row;

#define AT(member) offsetof(recut_options, member)

static const option_row rows[] = {
    {"lines", NUMBER, AT(lines), 1, GIB},
    {"record-delimiter", ESCAPED_TEXT, AT(record_delimiter), 1, LONGEST_DELIMITER},
    {"bytes", SIZE, AT(bytes), 1, GIB},
    {"exact", SWITCH, AT(exact), 0, 0},
    {"json", SWITCH, AT(json), 0, 0},
    {"json-values", SWITCH, AT(json_values), 0, 0},
    {"path", TEXT, AT(path), 0, UNBOUNDED},
    {"allow-nan", SWITCH, AT(allow_nan), 0, 0},
    {"csv", SWITCH, AT(csv), 0, 0},
    {"header", SWITCH, AT(header), 0, 0},
    {"no-header", SWITCH, AT(no_header), 0, 0},
    {"comment", ESCAPED_TEXT, AT(comment), 1, 1024},
    {"sep", ESCAPED_TEXT, AT(sep), 1, 1024},
    {"null", TEXT, AT(null), 0, 1024},
    {"unescape", SWITCH, AT(unescape), 0, 0},
    {"columns", NUMBER, AT(columns), 1, UINT32_MAX},
    {"quote", ESCAPED_TEXT, AT(quote), 0, 1},
    {"escape", ESCAPED_TEXT, AT(escape), 0, 1},
    {"start", TEXT, AT(start), 1, UNBOUNDED},
    {"xml", TEXT, AT(xml), 1, 1024},
    {"fastq", SWITCH, AT(fastq), 0, 0},
    {"fasta", SWITCH, AT(fasta), 0, 0},
    {"skip", NUMBER, AT(skip), 0, UNBOUNDED},
    {"encoding", TEXT, AT(encoding), 1, UNBOUNDED},
    {"max-record", SIZE, AT(max_record), 1, GIB},
    {"rejects", TEXT, AT(rejects), 1, UNBOUNDED},
    {"as", TEXT, AT(as), 1, UNBOUNDED},
    {"fields", TEXT, AT(fields), 1, UNBOUNDED},
    {"join", ESCAPED_TEXT, AT(join), 0, 1024},
    {"with", TEXT, AT(with), 1, UNBOUNDED},
    {"output", TEXT, AT(output), 1, UNBOUNDED},
    {"compress", TEXT, AT(compress), 1, UNBOUNDED},
    {"types", TEXT, AT(types), 0, UNBOUNDED},
    {"decimal-mark", TEXT, AT(decimal_mark), 1, 1},
    {"date-format", TEXT, AT(date_format), 1, 1024},
    {"jobs", NUMBER, AT(jobs), 1, 1024},
    {"split-size", SIZE, AT(split_size), 1, UNBOUNDED},
    {"memory", SIZE, AT(memory), 1, UNBOUNDED},
    {"tmp", TEXT, AT(tmp), 1, UNBOUNDED},
    {"quiet", SWITCH, AT(quiet), 0, 0},
    {"map", TEXT, AT(map), 1, UNBOUNDED},
    {"combine", TEXT, AT(combine), 1, UNBOUNDED},
    {"reduce", TEXT, AT(reduce), 1, UNBOUNDED},
    {"reducers", NUMBER, AT(reducers), 0, 100000},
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

option_value options_value(const recut_options *options, const char *name) {
    const option_row *row = find_row(name);
    assert(row != NULL);
    const void *member = (const char *)options + row->member;
    if (row->kind >= TEXT) {
        return (option_value){.text = buffer_slice(member), .takes_escapes = row->kind == ESCAPED_TEXT};
    }
    return (option_value){.number = row->kind == SWITCH ? *(const bool *)member : *(const uint64_t *)member,
                          .is_switch = row->kind == SWITCH};
}

void recut_options_free(recut_options *options) {
    for (size_t i = 0; options != NULL && i < COUNT_OF(rows); i++) {
        if (rows[i].kind >= TEXT) {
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
        if (rows[i].kind < TEXT) {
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
    TRY(row->kind == TEXT ? buffer_append(&text, value, strlen(value), err)
                          : value_unescape(value, &text, err));
    text.data[text.length] = '\0';
    size_t length = text.length;
    if (length < row->least || length > row->most) {
        buffer_free(&text);
        return length == 0 ? FAIL(err, RECUT_USAGE, "--%s cannot be empty", row->name)
                           : FAIL(err, RECUT_USAGE, "--%s is %zu bytes long, and the limit is %zu", row->name,
                                  length, (size_t)row->most);
    }
    buffer_free(member);
    *member = text;
    return RECUT_OK;
}

recut_status recut_options_set(recut_options *options, const char *name, const char *value,
                               recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    const option_row *row = find_row(name);
    if (strcmp(name, "delimiter") == 0) {
        return FAIL(err, RECUT_USAGE,
                    "--delimiter could mean two things: use --sep for what separates fields, or "
                    "--record-delimiter for what ends a record");
    }
    if (row == NULL) {
        return FAIL(err, RECUT_USAGE, "there is no option --%s", ESCAPED(name));
    }
    void *member = member_of(options, row);
    if (row->kind == SWITCH) {
        return value_switch(name, value, member, err);
    }
    if (value == NULL) {
        return FAIL(err, RECUT_USAGE, "--%s needs a value", name);
    }
    if (row->kind >= TEXT) {
        return set_text(row, value, member, err);
    }
    return (row->kind == SIZE ? value_size : value_number)(name, value, row->least, row->most, member, err);
}

void recut_options_on_warning(recut_options *options, void (*handler)(void *context, const char *text),
                              void *context) {
    options->on_warning = handler;
    options->warning_context = context;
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

PRINTF_LIKE(3, 0)
static void tell(const recut_options *options, void (*handler)(void *, const char *), const char *format,
                 va_list arguments) {
    if (handler == NULL || options->quiet) {
        return;
    }
    char text[LONGEST_WARNING];
    vsnprintf(text, sizeof text, format, arguments);
    warning_give(handler, options->warning_context, text);
}

void options_warn(const recut_options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(options, options->on_warning, format, arguments);
    va_end(arguments);
}

void options_hint(const recut_options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(options, options->on_hint != NULL ? options->on_hint : options->on_warning, format, arguments);
    va_end(arguments);
}

void options_warn_of_mismatch(const recut_options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char text[LONGEST_WARNING];
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    options_warn(options, "%s", text);
    if (options->on_mismatch != NULL) {
        warning_give(options->on_mismatch, options->warning_context, text);
    }
}
