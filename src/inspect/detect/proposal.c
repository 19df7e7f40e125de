#include "inspect/detect/proposal.h"

#include "base/escape.h"
#include "base/shell_word.h"
#include "base/spelled_bytes.h"
#include "base/utf8.h"
#include "inspect/detect/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool proposals_have_same_options(const proposal *a, const proposal *b) {
    bool same = a->option_count == b->option_count;
    for (size_t i = 0; same && i < a->option_count; i++) {
        const char *value = proposal_value(b, a->options[i].name);
        same = value != NULL && strcmp(value, a->options[i].value) == 0;
    }
    return same;
}

static void remove_at(proposal_list *list, size_t at) {
    list->count--;
    memmove(&list->items[at], &list->items[at + 1], (list->count - at) * sizeof list->items[0]);
}

void proposals_add(proposal_list *list, const proposal *p) {
    for (size_t i = 0; i < list->count; i++) {
        if (proposals_have_same_options(&list->items[i], p)) {
            if (list->items[i].score >= p->score) {
                return;
            }
            remove_at(list, i);
            break;
        }
    }
    size_t at = 0;
    while (at < list->count && list->items[at].score >= p->score) {
        at++;
    }
    if (p->score >= SCORE_POSSIBLE && at < MOST_PROPOSALS) {
        list->count = min_size(list->count + 1, MOST_PROPOSALS);
        memmove(&list->items[at + 1], &list->items[at], (list->count - at - 1) * sizeof *p);
        list->items[at] = *p;
    }
}

static proposed_option *add_option(proposal *p, const char *name) {
    assert(p->option_count < MOST_PROPOSED_OPTIONS);
    proposed_option *option = &p->options[p->option_count++];
    *option = (proposed_option){.name = name};
    return option;
}

void propose_switch(proposal *p, const char *name) {
    *add_option(p, name) = (proposed_option){name, true, "true"};
}

void propose_number(proposal *p, const char *name, uint64_t number) {
    snprintf(add_option(p, name)->value, LONGEST_PROPOSED_VALUE, "%" PRIu64, number);
}

void propose_text(proposal *p, const char *name, slice text) {
    proposed_option *option = add_option(p, name);
    if (text.length > LONGEST_PROPOSED_VALUE || memchr(text.data, 0, text.length) != NULL ||
        !utf8_is_valid(text.data, text.length)) {
        p->score = 0;
    } else {
        memcpy(option->value, text.data, text.length);
    }
}

void propose_bytes(proposal *p, const char *name, slice bytes) {
    spelled_bytes spelled = bytes_spelled(bytes);
    propose_text(p, name, slice_of(spelled.text));
}

const char *proposal_value(const proposal *p, const char *name) {
    for (size_t i = 0; i < p->option_count; i++) {
        if (strcmp(p->options[i].name, name) == 0) {
            return p->options[i].value;
        }
    }
    return NULL;
}

/* A sentence that does not fit is left out, since a cut could divide a character. */
PRINTF_LIKE(3, 0) static void add_sentence(char *text, size_t size, const char *format, va_list arguments) {
    size_t before = strlen(text);
    size_t used = before + (before > 0);
    if (used < size && (size_t)vsnprintf(text + used, size - used, format, arguments) < size - used) {
        text[before] = (char)(before > 0 ? ' ' : text[0]);
    } else {
        text[before] = '\0';
    }
}

void proposal_explain(proposal *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_sentence(p->why, sizeof p->why, format, arguments);
    va_end(arguments);
}

void proposal_doubt(proposal *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_sentence(p->doubt, sizeof p->doubt, format, arguments);
    va_end(arguments);
}

recut_status proposal_append_flags(const proposal *p, const char *name, buffer *out, recut_error *err) {
    bool is_table = framing_reads_table(&(recut_options){.csv = proposal_value(p, "csv") != NULL}, name);
    for (const proposed_option *o = p->options; o < p->options + p->option_count; o++) {
        bool is_short = !is_table && strcmp(o->name, "record-delimiter") == 0;
        TRY(buffer_printf(out, err, " -%s%s%s", is_short ? "d" : "-", is_short ? "" : o->name,
                          o->is_switch ? "" : " "));
        TRY(o->is_switch ? RECUT_OK : shell_append_word(out, o->value, err));
    }
    return buffer_printf(out, err, "%s", "");
}

recut_status proposal_append_mentions(const proposal *p, buffer *out, recut_error *err) {
    for (const proposed_option *o = p->options; o < p->options + p->option_count; o++) {
        TRY(buffer_printf(
            out, err, "%s " OPTION_AS("%s", "%s"), o > p->options ? "," : "", o->name, ESCAPED(o->value)));
    }
    return RECUT_OK;
}
