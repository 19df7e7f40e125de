#include "options/options.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/machine.h"
#include "base/os.h"
#include "options/spelling.h"
#include "options/value.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    size_t member;
    uint64_t least, most;
    option_kind kind;
    option_scope scope;
} option_row;

static const option_row rows[] = {
#define OPTION_ROW(member, name, kind, least, most, scope, ...)                                              \
    {name, offsetof(recut_options, member), least, most, OPTION_##kind, SCOPE_##scope},
#include "options/option_table.h"
#undef OPTION_ROW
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

option_scope options_scope(const char *name) {
    const option_row *row = find_row(name);
    return row != NULL ? row->scope : 0;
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

static recut_status append_item(const option_row *row, const char *value, buffer *text, recut_error *err) {
    size_t before = text->length;
    TRY(row->kind == OPTION_ESCAPED_TEXT ? value_unescape(value, text, err)
                                         : buffer_append(text, value, strlen(value), err));
    text->data[text->length] = '\0';
    size_t length = text->length - before;
    if (length < row->least) {
        return FAIL(err, RECUT_USAGE, OPTION("%s") " cannot be empty", row->name);
    }
    return length <= row->most ? RECUT_OK : FAIL_AS(err, OPTION_TOO_LONG, NULL, row->name, length, row->most);
}

static recut_status set_text(const option_row *row, const char *value, bool adds, buffer *member,
                             recut_error *err) {
    buffer text = {0};
    recut_status status = RECUT_OK;
    if (adds && row->kind >= OPTION_COMMA_LIST && member->data != NULL) {
        status = buffer_printf(&text, err, "%s%s", option_string(member),
                               row->kind == OPTION_LIST ? LIST_SEPARATOR : ",");
    }
    status = status == RECUT_OK ? append_item(row, value, &text, err) : status;
    buffer_free(status == RECUT_OK ? member : &text);
    *member = status == RECUT_OK ? text : *member;
    return status;
}

static recut_status set_switch(recut_options *options, const option_row *row, const char *value,
                               recut_error *err) {
    bool *member = member_of(options, row);
    TRY(value_switch(row->name, value, member, err));
    if (member == &options->header && (!options->header || options->header_is_false)) {
        options->no_header = options->header_is_false = !options->header;
    }
    return RECUT_OK;
}

static recut_status set_or_add(recut_options *options, const char *name, const char *value, bool adds,
                               recut_error *err) {
    const option_row *row = find_row(name);
    if (strcmp(name, "delimiter") == 0) {
        return FAIL_AS(err, AMBIGUOUS_DELIMITER, NULL);
    }
    if (row == NULL) {
        return FAIL_AS(err, UNKNOWN_OPTION, NULL, ESCAPED(name));
    }
    if (row->kind == OPTION_SWITCH) {
        return set_switch(options, row, value, err);
    }
    if (value == NULL) {
        return FAIL(err, RECUT_USAGE, OPTION("%s") " needs a value", name);
    }
    void *member = member_of(options, row);
    if (row->kind >= OPTION_TEXT) {
        return set_text(row, value, adds, member, err);
    }
    return (row->kind == OPTION_SIZE ? value_size : value_number)(name, value, row->least, row->most, member,
                                                                  err);
}

recut_status options_set(recut_options *options, const char *name, const char *value, recut_error *err) {
    return set_or_add(options, name, value, false, err);
}

recut_status options_add(recut_options *options, const char *name, const char *value, recut_error *err) {
    return set_or_add(options, name, value, true, err);
}

recut_status options_check_scope(const recut_options *options, unsigned scopes, const char *user,
                                 recut_error *err) {
    for (const option_row *row = rows; row < rows + COUNT_OF(rows); row++) {
        option_value value = options_value(options, row->name);
        bool is_given = value.text.data != NULL || value.number != options_value(&defaults, row->name).number;
        if (is_given && (row->scope & scopes) == 0) {
            return FAIL_AS(err, OPTION_OUT_OF_SCOPE, NULL, row->name, user);
        }
    }
    return RECUT_OK;
}

recut_status recut_options_add(recut_options *options, const char *name, const char *value,
                               recut_error *error) {
    recut_error err;
    return publish_failure(options, options_add(options, name, value, &err), &err, error);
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
    return min_size(options->jobs != 0 ? options->jobs : machine_cpus(), machine_most_threads());
}

uint64_t options_memory(const recut_options *options) {
    return options->memory != 0 ? options->memory : min_size(machine_memory() / 4, 4 * GIB);
}

const char *options_tmp(const recut_options *options) {
    const char *folder = options->tmp.data != NULL ? option_string(&options->tmp) : getenv("TMPDIR");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}
