#include "verbs/sort_key.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/one_line.h"
#include "shuffle/key_order.h"

/* One key of a record, or else all of it. */
typedef struct {
    slice text;
    bool is_field, is_literal;
    bool numeric, reverse;
} key_part;

static recut_status append_number(const sort_order *s, const batch *b, size_t index, key_part part,
                                  buffer *key, recut_error *err) {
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

static recut_status append_in_order(const sort_order *s, const batch *b, size_t index, key_part part,
                                    buffer *key, recut_error *err) {
    size_t from = key->length;
    TRY(part.numeric ? append_number(s, b, index, part, key, err) : key_append_text(key, part.text, err));
    if (part.reverse) {
        key_reverse(key, from);
    }
    return RECUT_OK;
}

static recut_status key_of_whole_record(const sort_order *s, const batch *b, size_t index, slice compact,
                                        sort_key_scratch *own, slice *key, recut_error *err) {
    keyed_scratch *scratch = &own->keyed;
    const framing *f = &b->input->framing;
    *key = batch_record(b, index);
    const bool is_json = f->syntax->has_typed_values;
    /* Members go by their names, but no name is a number. */
    if (f->syntax->is_of_members && s->request->numeric) {
        *key = field_source(f->syntax->root(*key));
    }
    if (is_json && compact.data != NULL) {
        *key = compact;
    } else if (is_json) {
        scratch->text.length = 0;
        TRY(append_compact_json(f->isa, *key, &scratch->text, err));
        *key = buffer_slice(&scratch->text);
    }
    key_part part = {*key, .is_literal = is_json, .numeric = s->request->numeric,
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
static recut_status key_of_fields(const sort_order *s, const batch *b, size_t index, keyed_scratch *scratch,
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

recut_status sort_key_of(const sort_order *s, const batch *b, size_t index, slice compact,
                         sort_key_scratch *scratch, sort_key *key, recut_error *err) {
    key->is_complete = true;
    scratch->keyed.key.length = 0;
    if (s->request->keys == NULL) {
        return key_of_whole_record(s, b, index, compact, scratch, &key->bytes, err);
    }
    TRY(keyed_find(&scratch->keyed, b, index, &key->is_complete, err));
    return key_of_fields(s, b, index, &scratch->keyed, &key->bytes, err);
}

typedef struct {
    const sort_order *order;
    output_buffer *out;
} sorted_output;

static recut_status take_text(void *context, buffer *text, recut_error *err) {
    const sorted_output *s = context;
    if (s->order->key_holds_text && s->order->request->reverse) {
        key_restore_reversed(text, 0, s->order->terminator.length);
    }
    TRY(output_buffer_flush(s->out, err));
    return s->out->to.take(s->out->to.context, NULL, text, err);
}

static recut_status write_key(void *context, shuffle_reader *r, recut_error *err) {
    const sorted_output *s = context;
    buffer *text = &s->out->text;
    size_t from = text->length;
    slice key;
    TRY(shuffle_next_key(r, &key, err));
    TRY(buffer_append(text, key.data, key.length, err));
    TRY(buffer_append(text, s->order->terminator.data, s->order->terminator.length, err));
    if (s->order->request->reverse) {
        key_restore_reversed(text, from, s->order->terminator.length);
    }
    return output_buffer_flush_if_full(s->out, err);
}

/* A record without the key is never a duplicate, and makes none. */
static recut_status write_first_of_key(void *context, shuffle_reader *r, recut_error *err) {
    output_buffer *out = ((const sorted_output *)context)->out;
    slice key;
    slice value;
    TRY(shuffle_next_key(r, &key, err));
    recut_status status;
    for (bool seen = false; (status = shuffle_next_value(r, &value, err)) == RECUT_OK;) {
        if (!seen || value.data[0] == LACKS_KEY) {
            TRY(buffer_append(&out->text, value.data + 1, value.length - 1, err));
            TRY(output_buffer_flush_if_full(out, err));
        }
        seen |= value.data[0] == HAS_KEY;
    }
    return status == RECUT_END ? RECUT_OK : status;
}

recut_status sort_write(const sort_order *s, shuffle *sorted, output_buffer *out, recut_error *err) {
    sorted_output to = {s, out};
    if (s->request->unique) {
        TRY(keyed_drain(sorted, s->key_holds_text ? write_key : write_first_of_key, &to, err));
    } else {
        TRY(shuffle_finish(sorted, err));
        TRY(shuffle_give_text(sorted, 0, (text_taker){take_text, &to}, &(shuffle_counts){0}, err));
    }
    return output_buffer_flush(out, err);
}
