/* Records are formatted as they are read, and the shuffle carries their text. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/columns.h"
#include "fields/one_line.h"
#include "shuffle/key_order.h"
#include "verbs/keyed.h"
#include "verbs/number.h"
#include "verbs/output_buffer.h"

typedef struct {
    keyed_scratch keyed;
    formatted_records formatted;
    field_list columns;
} sort_scratch;

/* With -u, each value opens with one of these. */
enum { LACKS_KEY, HAS_KEY };

typedef struct {
    const sort_request *request;
    const form *form;
    number_marks marks;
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

/* One key of a record, or else all of it. */
typedef struct {
    slice text;
    bool is_field, is_literal;
    bool numeric, reverse;
} key_part;

static recut_status append_number(const sorting *s, const batch *b, size_t index, key_part part, buffer *key,
                                  recut_error *err) {
    enum { SHOWN_BYTES = 40 };
    slice taken;
    recut_status status = append_leading_number(part.text, part.is_literal ? &plain_marks : &s->marks,
                                                part.is_field, key, &taken, err);
    if (status != RECUT_END) {
        return status;
    }
    size_t at = b->spans[index].begin;
    anomaly place = {1, b->start.offset + at, batch_line_at(b, at, &(line_finder){0})};
    return FAIL_AS(err, NUMBER_UNCLEAR, b->input->name, anomaly_place(place).text,
                   escaped_excerpt(part.text.data, part.text.length, SHOWN_BYTES).text,
                   taken.length > 0 ? escaped_excerpt(taken.data, taken.length, SHOWN_BYTES).text : "0",
                   part.is_field ? "" : "; if a comma separates fields, use " OPTION_AS("sep", ","));
}

static recut_status append_in_order(const sorting *s, const batch *b, size_t index, key_part part,
                                    buffer *key, recut_error *err) {
    size_t from = key->length;
    TRY(part.numeric ? append_number(s, b, index, part, key, err) : key_append_text(key, part.text, err));
    if (part.reverse) {
        key_reverse(key, from);
    }
    return RECUT_OK;
}

/* TEXT is the record in its form. */
static recut_status key_of_whole_record(const sorting *s, const batch *b, size_t index, slice text,
                                        sort_scratch *own, slice *key, recut_error *err) {
    keyed_scratch *scratch = &own->keyed;
    const framing *f = &b->input->framing;
    *key = batch_record(b, index);
    if (s->form->of_json && s->text_holds_record) {
        *key = (slice){text.data, text.length - 1};
    } else if (s->form->of_json) {
        scratch->text.length = 0;
        TRY(append_compact_json(f->isa, *key, &scratch->text, err));
        *key = buffer_slice(&scratch->text);
    }
    key_part part = {*key, .is_literal = s->form->of_json, .numeric = s->request->numeric,
                     .reverse = s->request->reverse};
    /* The number that a row starts with ends with its first field. */
    if (part.numeric && framing_has_columns(f)) {
        part.is_field = true;
        TRY(columns_of_record(f, *key, &own->columns, err));
        TRY(field_text(f, own->columns.items[0], &scratch->text, &part.text, err));
    }
    if (part.numeric || part.reverse) {
        TRY(append_in_order(s, b, index, part, &scratch->key, err));
        *key = buffer_slice(&scratch->key);
    }
    return RECUT_OK;
}

/* As in sort(1), a key with a suffix of its own heeds neither -n nor -r. */
static recut_status key_of_fields(const sorting *s, const batch *b, size_t index, keyed_scratch *scratch,
                                  slice *key, recut_error *err) {
    const sort_request *request = s->request;
    const selector *keys = &scratch->keys;
    if (ARRAY_COUNT(keys->list->keys) == 1 && !request->numeric && !request->reverse) {
        return keyed_join(scratch, key, err);
    }
    for (size_t i = 0; i < keys->count; i++) {
        const record_key *how = &keys->list->keys.items[keys->first + i];
        bool has_order = how->has_order && !keys->places.items[keys->first + i].is_exact;
        key_part part = {.is_field = true,
                         .is_literal = keys->fields[i].kind == FIELD_LITERAL,
                         .numeric = has_order ? how->numeric : request->numeric,
                         .reverse = has_order ? how->reverse : request->reverse};
        TRY(field_text(&keys->input->framing, keys->fields[i], &scratch->text, &part.text, err));
        TRY(append_in_order(s, b, index, part, &scratch->key, err));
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
        TRY(key_of_fields(s, b, index, &scratch->keyed, &key, err));
    } else {
        TRY(key_of_whole_record(s, b, index, text, scratch, &key, err));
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
    sort_scratch *s = scratch;
    formatted_records_free(&s->formatted);
    buffer_free(&s->columns.bytes);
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
    TRY(sort_marks_read(in->config.options, &s.marks, err));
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
