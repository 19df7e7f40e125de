/* Records are formatted as they are read, and the shuffle carries their text. */
#include "fields/one_line.h"
#include "shuffle/key_order.h"
#include "verbs/keyed.h"
#include "verbs/number.h"
#include "verbs/output_buffer.h"

typedef struct {
    keyed_scratch keyed;
    formatted_records formatted;
} sort_scratch;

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
    if (f->with_count > 0 || f->fields.count > 0) {
        return false;
    }
    if (!f->of_json) {
        return f->kind == FORM_RAW || f->kind == FORM_NUL;
    }
    return f->kind == FORM_JSON || (f->kind == FORM_LINE && f->options->join.data == NULL);
}

static recut_status append_in_order(slice text, bool is_json_number, bool numeric, bool reverse, buffer *key,
                                    recut_error *err) {
    size_t from = key->length;
    TRY(numeric ? append_leading_number(text, is_json_number, key, err) : key_append_text(key, text, err));
    if (reverse) {
        key_reverse(key, from);
    }
    return RECUT_OK;
}

/* TEXT is the record in its form. */
static recut_status key_of_whole_record(const sorting *s, const batch *b, size_t index, slice text,
                                        keyed_scratch *scratch, slice *key, recut_error *err) {
    *key = batch_record(b, index);
    if (s->form->of_json && s->text_holds_record) {
        *key = (slice){text.data, text.length - 1};
    } else if (s->form->of_json) {
        scratch->text.length = 0;
        TRY(append_compact_json(b->input->framing.isa, *key, &scratch->text, err));
        *key = buffer_slice(&scratch->text);
    }
    if (s->request->numeric || s->request->reverse) {
        TRY(append_in_order(*key, s->form->of_json, s->request->numeric, s->request->reverse, &scratch->key,
                            err));
        *key = buffer_slice(&scratch->key);
    }
    return RECUT_OK;
}

/* As in sort(1), a key with a suffix of its own heeds neither -n nor -r. */
static recut_status key_of_fields(const sort_request *request, keyed_scratch *scratch, slice *key,
                                  recut_error *err) {
    const selector *keys = &scratch->keys;
    if (ARRAY_COUNT(keys->list->keys) == 1 && !request->numeric && !request->reverse) {
        return keyed_join(scratch, key, err);
    }
    for (size_t i = 0; i < keys->count; i++) {
        const record_key *how = &keys->list->keys.items[keys->first + i];
        slice text;
        TRY(field_text(&keys->input->framing, keys->fields[i], &scratch->text, &text, err));
        TRY(append_in_order(text, field_is_number(keys->fields[i]),
                            how->has_order ? how->numeric : request->numeric,
                            how->has_order ? how->reverse : request->reverse, &scratch->key, err));
    }
    *key = buffer_slice(&scratch->key);
    return RECUT_OK;
}

static recut_status add_record(const sorting *s, const batch *b, size_t index, sort_scratch *scratch,
                               recut_error *err) {
    slice text = formatted_with_terminator(&scratch->formatted, index);
    slice key;
    bool has_key = true;
    scratch->keyed.key.length = 0;
    if (s->request->keys != NULL) {
        TRY(keyed_find(&scratch->keyed, b, index, &has_key, err));
        TRY(key_of_fields(s->request, &scratch->keyed, &key, err));
    } else {
        TRY(key_of_whole_record(s, b, index, text, &scratch->keyed, &key, err));
    }
    if (s->text_holds_key) {
        text = (slice){text.data + key.length, text.length - key.length};
    }
    if (s->request->unique) {
        /* The byte before is spare by now: it ends a text that has been added, or is the one before the
         * first. */
        buffer *all = &scratch->formatted.text;
        uint8_t *mark = all->data + (text.data - all->data) - 1;
        *mark = has_key ? HAS_KEY : LACKS_KEY;
        text = (slice){mark, text.length + 1};
    }
    return shuffle_add(&scratch->keyed.writer, 0, key, text, err);
}

static recut_status add_batch(void *context, const batch *b, keyed_scratch *keyed, recut_error *err) {
    const sorting *s = context;
    sort_scratch *scratch = (sort_scratch *)keyed;
    for (size_t i = 0; i < b->count; i++) {
        TRY(form_format_as_needed(s->form, b, 0, i, b->count, &scratch->formatted, err));
        TRY(add_record(s, b, i, scratch, err));
    }
    buffer_recycle(&scratch->formatted.text);
    return RECUT_OK;
}

static void free_scratch(void *scratch) {
    formatted_records_free(&((sort_scratch *)scratch)->formatted);
}

static recut_status note_heading(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    (void)scratch;
    sorting *s = context;
    return b->first ? form_append_heading(s->form, b->input, &s->heading, &s->out.text, err) : RECUT_OK;
}

static recut_status take_text(void *context, buffer *text, recut_error *err) {
    sorting *s = context;
    TRY(output_buffer_flush(&s->out, err));
    return s->out.to.take(s->out.to.context, NULL, text, err);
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

static recut_status read_and_write(sorting *s, keyed_input *plan, recut_error *err) {
    TRY(keyed_read(plan, err));
    if (s->request->unique) {
        TRY(keyed_drain(plan->into, write_first_of_key, s, err));
    } else {
        TRY(shuffle_finish(plan->into, err));
        TRY(shuffle_give_text(plan->into, 0, (text_taker){take_text, s}, &(shuffle_counts){0}, err));
    }
    return output_buffer_flush(&s->out, err);
}

recut_status sort_records(const input_set *in, const form *as, const sort_request *request, verb_output out,
                          recut_error *err) {
    sorting s = {.request = request, .form = as, .text_holds_record = text_holds_record(as), .out.to = out};
    s.text_holds_key = s.text_holds_record && request->keys == NULL && !request->numeric &&
                       !request->reverse && !request->unique;
    shuffle_output output = s.text_holds_key ? SHUFFLE_LINES : SHUFFLE_VALUES;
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
    recut_status status = read_and_write(&s, &plan, err);
    shuffle_close(plan.into);
    form_heading_free(&s.heading);
    buffer_free(&s.out.text);
    return status;
}
