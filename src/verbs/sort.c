/* Records are formatted as they are read, and the shuffle carries their text. */
#include "record/one_line.h"
#include "shuffle/key_order.h"
#include "verbs/keyed.h"
#include "verbs/number.h"
#include "verbs/output_buffer.h"

enum { ENCODED_KEY, COMPACT_RECORD };

/* With -u, each value opens with one of these. */
enum { LACKS_KEY, HAS_KEY };

typedef struct {
    const sort_request *request;
    const form *form;
    bool text_holds_record; /* a record's text is what is compared without --key, and then its terminator */
    bool text_holds_key;    /* and that is the key as it stands, so the value is the terminator alone */
    form_heading heading;
    output_buffer out; /* holds the heading until all is read */
} sorting;

static bool text_holds_record(const form *f) {
    if (!f->of_json) {
        return f->kind == FORM_RAW || f->kind == FORM_NUL;
    }
    return f->kind == FORM_JSON ||
           (f->kind == FORM_LINE && f->with_count == 0 && f->options->join.data == NULL);
}

static recut_status find_whole_record(const sorting *s, const batch *b, size_t index, slice text,
                                      keyed_scratch *tools, slice *key, recut_error *err) {
    *key = batch_record(b, index);
    if (s->form->of_json && s->text_holds_record) {
        *key = (slice){text.data, text.length - 1};
    } else if (s->form->of_json) {
        buffer *compact = &tools->buffers[COMPACT_RECORD];
        compact->length = 0;
        TRY(append_compact_json(b->input->framing.isa, *key, compact, err));
        *key = buffer_slice(compact);
    }
    tools->finder.is_json_number = s->form->of_json;
    return RECUT_OK;
}

static recut_status encode(const sort_request *request, keyed_scratch *tools, slice *key, recut_error *err) {
    buffer *encoded = &tools->buffers[ENCODED_KEY];
    encoded->length = 0;
    TRY(request->numeric ? append_leading_number(*key, tools->finder.is_json_number, encoded, err)
                         : key_append_text(encoded, *key, err));
    if (request->reverse) {
        key_reverse(encoded, 0);
    }
    *key = buffer_slice(encoded);
    return RECUT_OK;
}

static recut_status add_record(const sorting *s, const batch *b, size_t index, slice text,
                               keyed_scratch *tools, recut_error *err) {
    slice key;
    bool has_key = true;
    TRY(tools->key != NULL ? keyed_find(tools, b, index, &key, &has_key, err)
                           : find_whole_record(s, b, index, text, tools, &key, err));
    if (s->text_holds_key) {
        text = (slice){text.data + key.length, text.length - key.length};
    } else if (s->request->numeric || s->request->reverse) {
        TRY(encode(s->request, tools, &key, err));
    }
    if (s->request->unique) {
        /* The byte before is spare by now: it ends a text that has been added, or is the one before the
         * first. */
        buffer *all = &tools->formatted.text;
        uint8_t *mark = all->data + (text.data - all->data) - 1;
        *mark = has_key ? HAS_KEY : LACKS_KEY;
        text = (slice){mark, text.length + 1};
    }
    return shuffle_add(&tools->writer, 0, key, text, err);
}

static recut_status add_batch(void *context, const batch *b, keyed_scratch *tools, recut_error *err) {
    const sorting *s = context;
    TRY(form_format(s->form, b, 0, b->count, &tools->formatted, err));
    for (size_t i = 0; i < b->count; i++) {
        TRY(add_record(s, b, i, formatted_with_terminator(&tools->formatted, i), tools, err));
    }
    return RECUT_OK;
}

static recut_status note_heading(void *context, const batch *b, keyed_scratch *tools, recut_error *err) {
    (void)tools;
    sorting *s = context;
    return b->first ? form_append_heading(s->form, b->input, &s->heading, &s->out.text, err) : RECUT_OK;
}

static recut_status write_text(void *context, shuffle_reader *r, recut_error *err) {
    sorting *s = context;
    slice text;
    TRY(shuffle_next_text(r, &text, err));
    TRY(output_buffer_flush(&s->out, err));
    return s->out.to.write(s->out.to.context, NULL, text, err);
}

/* A record without the key is never a duplicate, and makes none. */
static recut_status write_first_of_key(void *context, shuffle_reader *r, recut_error *err) {
    sorting *s = context;
    slice key;
    slice value;
    TRY(shuffle_next_key(r, &key, err));
    recut_status status;
    for (bool seen = false; (status = shuffle_next_value(r, &value, err)) == RECUT_OK;) {
        if (!seen || value.data[0] == LACKS_KEY) {
            TRY(buffer_append(&s->out.text, value.data + 1, value.length - 1, err));
            TRY(output_buffer_flush_if_full(&s->out, err));
        }
        seen |= value.data[0] == HAS_KEY;
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status read_and_write(sorting *s, const keyed_input *plan, recut_error *err) {
    TRY(keyed_read(plan, err));
    TRY(keyed_drain(plan->into, s->request->unique ? write_first_of_key : write_text, s, err));
    return output_buffer_flush(&s->out, err);
}

recut_status sort_records(const input_set *in, const form *as, const sort_request *request, verb_output out,
                          recut_error *err) {
    sorting s = {.request = request, .form = as, .text_holds_record = text_holds_record(as), .out.to = out};
    s.text_holds_key = s.text_holds_record && request->key == NULL && !request->numeric &&
                       !request->reverse && !request->unique;
    shuffle_output output = s.text_holds_key ? SHUFFLE_LINES : SHUFFLE_VALUES;
    shuffle_plan order = keyed_plan(in->config.options, request->unique ? SHUFFLE_PAIRS : output);
    keyed_input plan = {in, request->key, NULL, &s, add_batch, note_heading};
    TRY(shuffle_open(&order, &plan.into, err));
    recut_status status = read_and_write(&s, &plan, err);
    shuffle_close(plan.into);
    form_heading_free(&s.heading);
    buffer_free(&s.out.text);
    return status;
}
