#include "options/spelling.h"

#include "base/shell_word.h"

#include <stdio.h>

/* An option as a message names it. VALUE is NULL if it gives none. */
typedef struct {
    char name[128];
    const char *value;
    option_kind kind;
} mention;

static recut_status append_string_literal(buffer *out, const char *text, recut_error *err) {
    TRY(buffer_printf(out, err, "\""));
    for (; *text != '\0'; text++) {
        TRY(buffer_printf(out, err, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text));
    }
    return buffer_printf(out, err, "\"");
}

static recut_status append_flag(buffer *out, mention *m, recut_error *err) {
    TRY(buffer_printf(out, err, "--%s%s", m->name, m->value != NULL ? " " : ""));
    return m->value != NULL ? shell_append_word(out, m->value, err) : RECUT_OK;
}

static recut_status append_keyword(buffer *out, mention *m, recut_error *err) {
    const char *keyword = strcmp(m->name, "as") == 0     ? "form"
                          : strcmp(m->name, "with") == 0 ? "with_"
                                                         : m->name;
    for (char *dash = m->name; (dash = strchr(dash, '-')) != NULL;) {
        *dash = '_';
    }
    if (m->kind == OPTION_SWITCH) {
        return buffer_printf(out, err, "%s=%s", keyword, strcmp(m->value, "true") == 0 ? "True" : "False");
    }
    if (m->value == NULL) {
        return buffer_printf(out, err, "`%s`", keyword);
    }
    TRY(buffer_printf(out, err, "%s=", keyword));
    return m->kind == OPTION_NUMBER ? buffer_printf(out, err, "%s", m->value)
                                    : append_string_literal(out, m->value, err);
}

/* Hadoop drops a property that is empty, so the jar takes '' for that. */
static recut_status append_property(buffer *out, mention *m, recut_error *err) {
    TRY(buffer_printf(out, err, "recut.%s", m->name));
    return m->value != NULL ? buffer_printf(out, err, "=%s", m->value[0] != '\0' ? m->value : "''")
                            : RECUT_OK;
}

/* Spark keeps the name path for the input. */
static recut_status append_spark_option(buffer *out, mention *m, recut_error *err) {
    TRY(buffer_printf(out, err, "option(\"%s%s\"", strcmp(m->name, "path") == 0 ? "recut." : "", m->name));
    if (m->value != NULL) {
        TRY(buffer_printf(out, err, ", "));
        TRY(append_string_literal(out, m->value, err));
    }
    return buffer_printf(out, err, ")");
}

/* Everywhere but on the command line a switch has a value, so none is needed for its opposite. */
static recut_status append_mention(recut_spelling spelling, buffer *out, mention *m, recut_error *err) {
    if (spelling == RECUT_SPELL_FLAGS) {
        return append_flag(out, m, err);
    }
    if (m->kind == OPTION_SWITCH) {
        bool is_negative = strcmp(m->name, "no-header") == 0;
        m->value = is_negative ? "false" : "true";
        if (is_negative) {
            snprintf(m->name, sizeof m->name, "header");
        }
    }
    return (spelling == RECUT_SPELL_KEYWORDS     ? append_keyword
            : spelling == RECUT_SPELL_PROPERTIES ? append_property
                                                 : append_spark_option)(out, m, err);
}

/* Cuts TEXT up. A mention that lost its end to a full buffer is dropped. */
static recut_status append_spelled(recut_spelling spelling, char *text, buffer *out, recut_error *err) {
    for (;;) {
        size_t plain = strcspn(text, MENTION_BEGIN);
        TRY(buffer_printf(out, err, "%.*s", (int)plain, text));
        char *name = text + plain + (text[plain] != '\0');
        text = name + strcspn(name, MENTION_BEGIN MENTION_END);
        if (*text == '\0') {
            return RECUT_OK;
        }
        if (*text == MENTION_END[0]) {
            *text++ = '\0';
            size_t length = strcspn(name, MENTION_VALUE);
            mention m = {.value = name[length] != '\0' ? name + length + 1 : NULL};
            snprintf(m.name, sizeof m.name, "%.*s", (int)length, name);
            m.kind = options_kind(m.name);
            TRY(append_mention(spelling, out, &m, err));
        }
    }
}

bool spell_options(recut_spelling spelling, char *text, size_t size) {
    char *first = strchr(text, MENTION_BEGIN[0]);
    if (first == NULL) {
        return true;
    }
    buffer spelled = {0};
    recut_error ignored;
    bool is_spelled = append_spelled(spelling, first, &spelled, &ignored) == RECUT_OK;
    snprintf(first, size - (size_t)(first - text), "%s", is_spelled ? (const char *)spelled.data : "...");
    buffer_free(&spelled);
    return is_spelled;
}

recut_status publish_failure(const recut_options *options, recut_status status, const recut_error *failure,
                             recut_error *error) {
    if (status > RECUT_END && error != NULL) {
        *error = *failure;
        if (!spell_options(options != NULL ? options->spelling : RECUT_SPELL_FLAGS, error->text,
                           LONGEST_MESSAGE)) {
            return FAIL_MEMORY(error);
        }
    }
    return status;
}
