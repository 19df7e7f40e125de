#include "printer.h"

#include "record/output_name.h"
#include "status_line.h"

#include <inttypes.h>
#include <stdio.h>

static bool prints_records(const invocation *call) {
    return call->verb == VERB_CAT || call->verb == VERB_SORT ||
           (call->verb == VERB_GREP && call->given[FLAG_COUNT] == NULL);
}

recut_status printer_open(const invocation *call, printer *p, recut_error *err) {
    *p = (printer){.call = call};
    TRY(output_name_check(call->options, err));
    TRY(options_check_scope(call->options,
                            SCOPES_OF_RECORDS | SCOPE_OUTPUT | (call->verb == VERB_SORT ? SCOPE_NUMBERS : 0),
                            "text, only on Parquet", err));
    TRY(input_set_open(call->options, call->inputs, call->input_count, &p->in, err));
    TRY(sink_open(option_string(&call->options->output), call->options->cancel, &p->out, err));
    sink_use_threads(p->out, options_threads(call->options), options_memory(call->options));
    const framing *f = &p->in.config.framing;
    TRY(prints_records(call) ? output_form_open(&p->as, &p->in, err)
                             : form_open(f, form_usual(f), &p->as.form, err));
    p->in.config.validator = form_validator(&p->as.form);
    return RECUT_OK;
}

static void prepare_for(printer *p, slice text) {
    if (text.length > 0) {
        status_line_give_way(p->call);
    }
}

recut_status printer_write_text(printer *p, slice text, recut_error *err) {
    prepare_for(p, text);
    return text.length > 0 ? sink_write(p->out, text.data, text.length, err) : RECUT_OK;
}

recut_status printer_write_count(printer *p, uint64_t count, recut_error *err) {
    char line[24];
    snprintf(line, sizeof line, "%" PRIu64 "\n", count);
    return printer_write_text(p, slice_of(line), err);
}

static recut_status write_heading(printer *p, const input *from, recut_error *err) {
    buffer text = {0};
    recut_status status = form_append_heading(&p->as.form, from, &p->heading, &text, err);
    if (status == RECUT_OK) {
        status = printer_write_text(p, buffer_slice(&text), err);
    }
    buffer_free(&text);
    return status;
}

recut_status printer_take(printer *p, const input *from, buffer *text, recut_error *err) {
    if (from != NULL && p->files_headed <= from->ordinal) {
        p->files_headed = from->ordinal + 1;
        TRY(write_heading(p, from, err));
    }
    prepare_for(p, buffer_slice(text));
    TRY(text->length > 0 ? sink_take(p->out, text, err) : RECUT_OK);
    /* The next records of a pipe may be long in coming. */
    return from == NULL || from->random_access ? RECUT_OK : sink_flush(p->out, err);
}

static recut_status publish(printer *p, recut_error *err) {
    TRY(sink_finish(p->out, err));
    TRY(input_set_finish(&p->in, err));
    return sink_commit(p->out, err);
}

recut_status printer_close(printer *p, recut_status status, recut_error *err) {
    if (status == RECUT_OK) {
        status = publish(p, err);
    } else if (p->out != NULL && status != RECUT_CANCELLED) {
        recut_error secondary;
        sink_flush(p->out, &secondary);
    }
    status = input_set_finish_if_cut_off(&p->in, status, err);
    sink_free(p->out);
    form_heading_free(&p->heading);
    output_form_close(&p->as);
    input_set_close(&p->in);
    return status;
}
