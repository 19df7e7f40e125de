#include "invocation.h"

#include "base/escape.h"
#include "base/os.h"
#include "framing/framing.h"
#include "options/value.h"
#include "record/output_name.h"
#include "source/listing.h"
#include "suggestion.h"

#include <stdlib.h>

typedef struct {
    invocation *call;
    char *const *rest; /* the arguments not yet taken */
    bool short_delimiter;
} parser;

static bool is_spelled(const flag *f, slice name, char letter) {
    return letter != 0 ? f->letter == letter : slice_equal(slice_of(f->name), name);
}

/* By LETTER, or by NAME if that is 0. */
static const flag *find_flag(verb_id which, slice name, char letter) {
    for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
        if (flag_applies(f, which) && is_spelled(f, name, letter)) {
            return f;
        }
    }
    return NULL;
}

/* Returns whether any verb takes the flag. */
static bool append_verbs_that_take(slice name, char letter, recut_error *err) {
    bool any = false;
    for (verb_id other = 0; other < VERB_KINDS; other++) {
        if (find_flag(other, name, letter) != NULL) {
            error_append(err, "%s%s", any ? ", " : "; it is for ", verbs[other].name);
            any = true;
        }
    }
    return any;
}

static recut_status refuse_flag(const invocation *call, slice name, char letter, recut_error *err) {
    if (slice_equal(name, slice_of("delimiter"))) {
        return options_set(call->options, "delimiter", NULL, err);
    }
    if (call->verb == VERB_GREP && letter == 'o') {
        return FAIL(err, RECUT_USAGE, "grep has no -o: it prints whole records; --output FILE writes a file");
    }
    const char *verb_name = verbs[call->verb].name;
    error_set(err, RECUT_USAGE, 0, "%s has no option %s%s", verb_name, letter != 0 ? "-" : "--",
              ESCAPED_BYTES(name.data, name.length));
    if (!append_verbs_that_take(name, letter, err) && letter == 0) {
        suggestion nearest = {.typed = name};
        for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
            if (flag_applies(f, call->verb)) {
                suggestion_offer(&nearest, f->name);
            }
        }
        if (nearest.word != NULL) {
            error_append(err, "; did you mean --%s?", nearest.word);
        }
    }
    error_append(err, "\n  `recut %s --help` lists the options", verb_name);
    return RECUT_USAGE;
}

/* VALUE is what was attached to the flag, or NULL. */
static recut_status take_flag(parser *p, const flag *f, const char *value, recut_error *err) {
    invocation *call = p->call;
    bool on = true;
    if (f->value == NULL) {
        TRY(value_switch(f->name, value, &on, err));
    } else if (value == NULL) {
        if (*p->rest == NULL) {
            return FAIL(err, RECUT_USAGE, "--%s needs a value: --%s %s", f->name, f->name, f->value);
        }
        value = *p->rest++;
    }
    if (f == &flags[FLAG_FILE]) {
        call->shipped[call->shipped_count++] = value;
    }
    const char **given = &call->given[f - flags];
    if (options_scope(f->name) != 0) {
        TRY(options_add(call->options, f->name, value, err));
        bool is_list = options_kind(f->name) >= OPTION_COMMA_LIST;
        *given = is_list         ? (const char *)options_value(call->options, f->name).text.data
                 : value != NULL ? value
                                 : "true";
    } else if (flag_takes(f, "KEY")) {
        TRY(buffer_printf(&call->keys, err, "%s%s", *given != NULL ? LIST_SEPARATOR : "", value));
        *given = option_string(&call->keys);
    } else {
        *given = f->value != NULL ? value : on ? "" : NULL;
    }
    return RECUT_OK;
}

static slice name_in(const char *word) {
    return (slice){(const uint8_t *)word, strcspn(word, "=")};
}

/* WORD is NAME or NAME=VALUE. */
static recut_status take_long(parser *p, const char *word, recut_error *err) {
    slice name = name_in(word);
    const flag *f = find_flag(p->call->verb, name, 0);
    if (f == NULL) {
        return refuse_flag(p->call, name, 0, err);
    }
    return take_flag(p, f, word[name.length] == '=' ? word + name.length + 1 : NULL, err);
}

/* In grep(1), -o is a switch. So here it is a flag only before a name that is no pattern or input. */
static bool names_output_of_grep(const parser *p, const char *word) {
    return p->call->verb == VERB_GREP && strcmp(word, "o") == 0 && *p->rest != NULL &&
           output_name_is_parquet(*p->rest) && strpbrk(*p->rest, "\\*+[(|") == NULL;
}

/* WORD is the letters of switches, and then perhaps that of another flag, with or without its value. */
static recut_status take_short(parser *p, const char *word, recut_error *err) {
    /* Otherwise -output would be -o utput. */
    const flag *meant = find_flag(p->call->verb, name_in(word), 0);
    if (meant != NULL) {
        return FAIL(err, RECUT_USAGE, "-%s needs two dashes: --%s", meant->name, meant->name);
    }
    for (; *word != '\0'; word++) {
        const flag *f = names_output_of_grep(p, word) ? &flags[FLAG_GREP_OUTPUT]
                                                      : find_flag(p->call->verb, (slice){0}, *word);
        if (f == NULL) {
            return refuse_flag(p->call, (slice){(const uint8_t *)word, 1}, *word, err);
        }
        p->short_delimiter |= f == &flags[FLAG_OF_record_delimiter];
        if (f->value != NULL) {
            return take_flag(p, f, word[1] != '\0' ? word + 1 : NULL, err);
        }
        TRY(take_flag(p, f, NULL, err));
    }
    return RECUT_OK;
}

static void take_operand(invocation *call, const char *word) {
    if (call->verb == VERB_GREP && call->pattern == NULL) {
        call->pattern = word;
    } else {
        call->inputs[call->input_count++] = word;
    }
}

static recut_status take_arguments(parser *p, recut_error *err) {
    bool only_operands = p->call->verb == VERB_STREAMING;
    while (*p->rest != NULL && p->call->given[FLAG_HELP] == NULL) {
        const char *word = *p->rest++;
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            take_operand(p->call, word);
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else {
            TRY(word[1] == '-' ? take_long(p, word + 2, err) : take_short(p, word + 1, err));
        }
    }
    return RECUT_OK;
}

/* Inputs that cannot be listed are for the verb to report. */
static bool reads_a_table(const invocation *call) {
    listing files = {0};
    recut_error ignored;
    bool found = framing_reads_table(call->options, "");
    if (!found &&
        listing_make(call->options, call->inputs, call->input_count, &files, &ignored) == RECUT_OK) {
        for (size_t i = 0; i < files.count; i++) {
            found |= framing_reads_table(call->options, files.paths[i]);
        }
    }
    listing_free(&files);
    return found;
}

recut_status invocation_parse(verb_id which, char *const *arguments, invocation *call, recut_error *err) {
    size_t count = 0;
    while (arguments[count] != NULL) {
        count++;
    }
    *call = (invocation){.verb = which,
                         .options = recut_options_new(),
                         .inputs = os_calloc(count + 1, sizeof *call->inputs),
                         .shipped = os_calloc(count + 1, sizeof *call->shipped)};
    if (call->options == NULL || call->inputs == NULL || call->shipped == NULL) {
        return FAIL_MEMORY(err);
    }
    parser p = {.call = call, .rest = arguments};
    TRY(take_arguments(&p, err));
    if (call->given[FLAG_HELP] != NULL) {
        return RECUT_OK;
    }
    if (which == VERB_GREP && call->pattern == NULL) {
        return FAIL(err, RECUT_USAGE, "grep needs a pattern: recut grep REGEX [INPUT...]");
    }
    /* In cut and many other tools -d names the field separator, which is what someone with a table means. */
    if (p.short_delimiter && reads_a_table(call)) {
        return FAIL(err, RECUT_USAGE,
                    "-d could mean two things for a CSV or TSV file: use --sep for what separates fields, or "
                    "--record-delimiter for what ends a record");
    }
    return RECUT_OK;
}

void invocation_free(invocation *call) {
    recut_options_free(call->options);
    free(call->inputs);
    free(call->shipped);
    buffer_free(&call->keys);
}

recut_status invocation_number(const invocation *call, flag_id which, uint64_t least, uint64_t most,
                               uint64_t *value, recut_error *err) {
    const char *text = call->given[which];
    return text != NULL ? value_number(flags[which].name, text, least, most, value, err) : RECUT_OK;
}

recut_status invocation_size(const invocation *call, flag_id which, uint64_t least, uint64_t most,
                             uint64_t *value, recut_error *err) {
    const char *text = call->given[which];
    return text != NULL ? value_size(flags[which].name, text, least, most, value, err) : RECUT_OK;
}

recut_status invocation_source(const invocation *call, recut_source **source, recut_error *err) {
    if ((*source = recut_source_new()) == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < call->input_count; i++) {
        TRY(recut_source_add_path(*source, call->inputs[i], err));
    }
    return call->input_count == 0 ? recut_source_add_path(*source, "-", err) : RECUT_OK;
}
