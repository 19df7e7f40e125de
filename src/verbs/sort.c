/* Records are formatted as they are read, and the shuffle carries their text. */
#include "verbs/sort_key.h"

typedef struct {
    sort_key_scratch keys;
    formatted_records formatted;
} sort_scratch;

typedef struct {
    sort_order order;
    const form *form;
    bool text_holds_record; /* a record's text is what is compared without --key, and then its terminator */
    bool formats;           /* not if the record, as it was read, is all that the shuffle needs */
    form_heading heading;
    output_buffer out; /* holds the heading until all is read */
} sorting;

static bool text_holds_record(const form *f) {
    if (f->with_count > 0 || f->fields.count > 0 || f->options->members.data != NULL) {
        return false;
    }
    if (!f->of_json) {
        return f->kind == FORM_RAW || f->kind == FORM_NUL;
    }
    return f->kind == FORM_JSON || (f->kind == FORM_LINE && f->options->join.data == NULL);
}

static recut_status add_record(const sorting *s, const batch *b, size_t index, sort_scratch *scratch,
                               recut_error *err) {
    slice text = s->formats ? formatted_with_terminator(&scratch->formatted, index) : (slice){0};
    slice compact = s->formats && s->text_holds_record ? (slice){text.data, text.length - 1} : (slice){0};
    sort_key key;
    TRY(sort_key_of(&s->order, b, index, compact, &scratch->keys, &key, err));
    if (s->order.key_holds_text) {
        text = s->order.terminator;
    } else if (s->order.request->unique) {
        /* The byte before is spare by now: it ends a text that has been added, or is the one before the
         * first. */
        buffer *all = &scratch->formatted.text;
        uint8_t *mark = all->data + (text.data - all->data) - 1;
        *mark = key.is_complete ? HAS_KEY : LACKS_KEY;
        text = (slice){mark, text.length + 1};
    }
    return shuffle_add(&scratch->keys.keyed.writer, 0, key.bytes, text, err);
}

static recut_status add_batch(void *context, const batch *b, keyed_scratch *keyed, recut_error *err) {
    const sorting *s = context;
    sort_scratch *scratch = (sort_scratch *)keyed;
    for (size_t i = 0; i < b->count; i++) {
        TRY(s->formats ? form_format_as_needed(s->form, b, 0, i, b->count, &scratch->formatted, err)
                       : RECUT_OK);
        TRY(add_record(s, b, i, scratch, err));
    }
    buffer_recycle(&scratch->formatted.text);
    return RECUT_OK;
}

static void free_scratch(void *scratch) {
    sort_scratch *s = scratch;
    formatted_records_free(&s->formatted);
    buffer_free(&s->keys.columns.bytes);
}

static recut_status note_heading(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    (void)scratch;
    sorting *s = context;
    return b->first ? form_append_heading(s->form, b->input, &s->heading, &s->out.text, err) : RECUT_OK;
}

recut_status sort_records(const input_set *in, const form *as, const sort_request *request, verb_output out,
                          recut_error *err) {
    sorting s = {
        .order.request = request, .form = as, .text_holds_record = text_holds_record(as), .out.to = out};
    TRY(sort_marks_read(in->config.options, &s.order.marks, err));
    s.order.key_holds_text = s.text_holds_record && request->keys == NULL && !request->numeric;
    s.order.terminator = form_terminator(as);
    s.formats = !s.order.key_holds_text || as->of_json;
    shuffle_output output = s.order.key_holds_text ? SHUFFLE_LINES : SHUFFLE_VALUES;
    shuffle_plan order = keyed_plan(in->config.options, request->unique ? SHUFFLE_PAIRS : output);
    keyed_input plan = {.in = in,
                        .keys = request->keys,
                        .use = LIST_OF_SORT_KEYS,
                        .context = &s,
                        .work = add_batch,
                        .commit = note_heading,
                        .scratch_size = sizeof(sort_scratch),
                        .free_scratch = free_scratch};
    TRY(shuffle_open(&order, &plan.into, err));
    recut_status status = keyed_read(&plan, err);
    status = status == RECUT_OK ? sort_write(&s.order, plan.into, &s.out, err) : status;
    shuffle_close(plan.into);
    form_heading_free(&s.heading);
    buffer_free(&s.out.text);
    return status;
}
