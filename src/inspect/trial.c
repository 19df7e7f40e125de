#include "inspect/trial.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/columns.h"
#include "options/spelling.h"
#include "reader/cursor.h"
#include "source/file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_SHOWN_RECORD = 2048 };

typedef struct {
    const char *name;
    trial_counts *counts;
    inspection *shown;
    recut_status note_status;
    char first_fault[256];
    uint64_t fault_line;
    size_t width; /* of the header or the first record */
    uint64_t odd_records, odd_line;
} trial;

recut_status trial_options(const recut_options *given, const proposal *p, recut_options **options,
                           recut_error *err) {
    TRY(options_copy(NULL, options, err));
    (*options)->cancel = given->cancel;
    /* These bear on the types that are shown. */
    for (const char *const *name = NAMES("types", "date-format", "decimal-mark", "thousands"); *name != NULL;
         name++) {
        const char *value = (const char *)options_value(given, *name).text.data;
        TRY(value != NULL ? options_set(*options, *name, value, err) : RECUT_OK);
    }
    (*options)->spelling = given->spelling;
    for (const proposed_option *o = p->options; o < p->options + p->option_count; o++) {
        TRY(strcmp(o->name, "encoding") == 0 ? RECUT_OK : options_set(*options, o->name, o->value, err));
    }
    return RECUT_OK;
}

recut_status inspection_note(inspection *result, recut_error *err, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    spell_options(result->spelling, text, sizeof text);
    /* The reader's messages give their advice on indented lines. */
    for (char *end = text; (end = strstr(end, "\n  ")) != NULL;) {
        memmove(end + 1, end + 2, strlen(end + 2) + 1);
        *end = ';';
    }
    TRY(ARRAY_RESERVE(result->notes, 1, err));
    buffer note = {0};
    TRY(append_masked(&note, slice_of(text), MASK_BYTES, sizeof text, NULL, err));
    return ARRAY_APPEND(result->notes, &note, err);
}

static void take_warning(void *context, const recut_diagnostic *warning) {
    trial *t = context;
    const char *text = diagnostic_detail(warning);
    bool is_lower = text[0] >= 'a' && text[0] <= 'z';
    if (t->note_status == RECUT_OK) {
        t->note_status = inspection_note(t->shown, &(recut_error){0}, "%c%s.",
                                         is_lower ? text[0] - 'a' + 'A' : text[0], text + 1);
    }
}

static recut_status take_reject(void *context, const reject *bad, recut_error *err) {
    (void)err;
    trial *t = context;
    if (t->counts->bad_records++ == 0) {
        snprintf(t->first_fault, sizeof t->first_fault, "%s", bad->reason);
        t->fault_line = bad->line;
    }
    return RECUT_OK;
}

static recut_status show_record(inspection *shown, slice record, uint64_t line, recut_error *err) {
    shown_record *r = &shown->records[shown->record_count++];
    *r = (shown_record){.line = line, .length = record.length};
    return append_masked(&r->text, record, MASK_BYTES, LONGEST_SHOWN_RECORD, NULL, err);
}

static recut_status look_at_batch(trial *t, const batch *b, recut_error *err) {
    const framing *f = &b->input->framing;
    line_finder lines = {0};
    for (size_t i = 0; i < b->count; i++) {
        slice record = batch_record(b, i);
        if (t->shown->record_count < RECORDS_SHOWN) {
            TRY(show_record(t->shown, record, batch_line_at(b, b->spans[i].begin, &lines), err));
        }
        t->shown->multi_line_records +=
            !options_reads_binary(f->options) && memchr(record.data, '\n', record.length) != NULL;
        size_t width = framing_has_columns(f) ? columns_count(f, record) : 0;
        t->width = t->width == 0 ? width : t->width;
        if (width != t->width && t->odd_records++ == 0) {
            t->odd_line = batch_line_at(b, b->spans[i].begin, &lines);
        }
    }
    return RECUT_OK;
}

static recut_status read_batches(trial *t, cursor *c, recut_error *err) {
    t->width = cursor_input(c)->has_header ? cursor_input(c)->columns : 0;
    const batch *b = NULL;
    recut_status status = RECUT_OK;
    while ((status = cursor_next(c, &b, err)) == RECUT_OK) {
        t->counts->records += b->count;
        TRY(t->shown != NULL ? look_at_batch(t, b, err) : RECUT_OK);
    }
    return status == RECUT_END || status == END_OF_SAMPLE ? RECUT_OK : status;
}

static recut_status note_faults(const trial *t, recut_error *err) {
    uint64_t bad = t->shown->bad_records = t->counts->bad_records;
    if (bad > 0) {
        TRY(inspection_note(t->shown, err,
                            "%" PRIu64 " %s bad, %son line %" PRIu64
                            ": %s. " OPTION_AS("rejects", "FILE") " sets bad records aside.", bad,
                                               bad == 1 ? "record is" : "records are",
                                               bad == 1 ? "" : "the first ", t->fault_line, t->first_fault));
    }
    /* Setting most of a file aside mends nothing. */
    if (t->odd_records >= A_FEW && 2 * t->odd_records > t->counts->records) {
        TRY(inspection_note(t->shown, err,
                            "Most records do not have %zu fields, the first on line %" PRIu64 ".", t->width,
                            t->odd_line));
    } else if (t->odd_records > 0) {
        TRY(inspection_note(t->shown, err,
                            "%" PRIu64 " %s not have %zu fields, %son line %" PRIu64
                            ". " OPTION_AS("columns", "%zu") " with " OPTION_AS("rejects", "FILE") " sets "
                                                   "such records aside.",
                                t->odd_records, t->odd_records == 1 ? "record does" : "records do", t->width,
                                t->odd_records == 1 ? "" : "the first ", t->odd_line, t->width));
    }
    return t->note_status == RECUT_OK ? RECUT_OK : FAIL_MEMORY(err);
}

recut_status trial_read(const recut_options *options, const char *name, const file_sample *sample,
                        trial_counts *counts, inspection *shown, recut_error *err) {
    *counts = (trial_counts){0};
    trial t = {.name = name, .counts = counts, .shown = shown};
    recut_options listening = *options;
    listening.only_checks = true; /* so a wrong trailer is a note */
    recut_options_on_diagnostic(&listening, shown != NULL ? take_warning : NULL, &t);
    read_config config;
    stream *bytes = NULL;
    cursor *c = NULL;
    recut_status status = read_config_open(&listening, &name, 1, &config, err);
    config.takes_wide_text = true;
    read_config_set_aside(&config, (reject_handler){take_reject, &t});
    status = status == RECUT_OK ? sample_open(sample, &bytes, err) : status;
    status = status == RECUT_OK ? cursor_open(&config, name, bytes, &c, err) : status;
    status = status == RECUT_OK ? read_batches(&t, c, err) : status;
    cursor_close(c);
    read_config_close(&config);
    return status == RECUT_OK && shown != NULL ? note_faults(&t, err) : status;
}

recut_status sample_each_batch(const recut_options *options, const char *name, const file_sample *sample,
                               recut_status (*take)(void *, const batch *, recut_error *), void *context,
                               recut_error *err) {
    recut_options checking = *options;
    checking.only_checks = true; /* so a wrong trailer is no failure */
    read_config config;
    stream *bytes = NULL;
    cursor *c = NULL;
    recut_status status = read_config_open(&checking, &name, 1, &config, err);
    config.silent = config.takes_wide_text = true;
    read_config_drop_bad_records(&config);
    status = status == RECUT_OK ? sample_open(sample, &bytes, err) : status;
    status = status == RECUT_OK ? cursor_open(&config, name, bytes, &c, err) : status;
    for (const batch *b = NULL; status == RECUT_OK && (status = cursor_next(c, &b, err)) == RECUT_OK;) {
        status = take(context, b, err);
    }
    cursor_close(c);
    read_config_close(&config);
    return status == RECUT_END || status == END_OF_SAMPLE ? RECUT_OK : status;
}
