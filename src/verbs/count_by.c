/* Each batch counts its own keys first, so that few pairs reach the shuffle unless the keys are many. */
#include "base/diagnostic.h"
#include "base/json_text.h"
#include "base/utf8.h"
#include "fields/one_line.h"
#include "record/output_name.h"
#include "record/writers.h"
#include "shuffle/key_order.h"
#include "verbs/keyed.h"
#include "verbs/output_buffer.h"

#include <xxhash.h>

enum { MOST_SLOTS = 8192, MOST_KEY_BYTES = 1 << 20 };

typedef struct {
    uint32_t hash, count;
    size_t key_at, key_length;
} key_count;

typedef struct {
    keyed_scratch keyed;
    buffer keys;
    ARRAY_OF(key_count) counts;
    /* Each holds the number, from 1, of the last count that hashed to it. Keys that collide only get several
     * counts each, which are added up later. */
    ARRAY_OF(uint32_t) slots;
} batch_counts;

typedef struct {
    keyed_input plan;
    output_buffer out;
    form as;            /* only its kind, which the output's name promises */
    column_names names; /* of the keys, and `count` */
    column_names cells; /* of one row of `csv` or `json` */
    buffer part;
} counting;

static slice key_of(const batch_counts *c, const key_count *count) {
    return (slice){c->keys.data + count->key_at, count->key_length};
}

static recut_status count_key(batch_counts *c, slice key, recut_error *err) {
    uint32_t hash = (uint32_t)XXH3_64bits(key.data, key.length);
    uint32_t *slot = &c->slots.items[hash & (ARRAY_COUNT(c->slots) - 1)];
    if (*slot != 0) {
        key_count *known = &c->counts.items[*slot - 1];
        if (known->hash == hash && slice_equal(key, key_of(c, known))) {
            known->count++;
            return RECUT_OK;
        }
    }
    key_count fresh = {hash, 1, c->keys.length, key.length};
    TRY(buffer_append(&c->keys, key.data, key.length, err));
    TRY(ARRAY_APPEND(c->counts, &fresh, err));
    *slot = (uint32_t)ARRAY_COUNT(c->counts);
    return RECUT_OK;
}

static recut_status clear_slots(size_t records, buffer *slots, recut_error *err) {
    size_t count = 1;
    while (count < min_size(4 * records, MOST_SLOTS)) {
        count *= 2;
    }
    slots->length = 0;
    TRY(buffer_reserve(slots, count * sizeof(uint32_t), err));
    slots->length = count * sizeof(uint32_t);
    memset(slots->data, 0, slots->length);
    return RECUT_OK;
}

static recut_status pass_on_counts(batch_counts *c, recut_error *err) {
    for (const key_count *each = c->counts.items; each < c->counts.items + ARRAY_COUNT(c->counts); each++) {
        slice count = {(const uint8_t *)&each->count, sizeof each->count};
        TRY(shuffle_add(&c->keyed.writer, 0, key_of(c, each), count, err));
    }
    buffer_recycle(&c->keys);
    buffer_recycle(&c->counts.bytes);
    return RECUT_OK;
}

/* Keys that repeat a parent's value may be far longer than their batch. */
static recut_status count_batch(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    (void)context;
    batch_counts *c = (batch_counts *)scratch;
    TRY(clear_slots(b->count, &c->slots.bytes, err));
    for (size_t i = 0; i < b->count; i++) {
        slice key;
        TRY(keyed_find(scratch, b, i, NULL, err));
        TRY(keyed_join(scratch, &key, err));
        TRY(count_key(c, key, err));
        if (c->keys.length > MOST_KEY_BYTES + key.length) {
            TRY(pass_on_counts(c, err));
            TRY(clear_slots(b->count, &c->slots.bytes, err));
        }
    }
    return pass_on_counts(c, err);
}

static void free_counts(void *scratch) {
    batch_counts *c = scratch;
    buffer_free(&c->keys);
    buffer_free(&c->counts.bytes);
    buffer_free(&c->slots.bytes);
}

static bool names_columns(const form *as) {
    return as->kind == FORM_CSV || as->kind == FORM_JSON;
}

static recut_status append_csv_row(counting *c, const column_names *cells, recut_error *err) {
    return write_header_row[c->plan.in->config.framing.isa](&c->as, cells, &c->out.text, err);
}

/* The first file names the columns. */
static recut_status name_columns(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    (void)b;
    counting *c = context;
    if (column_names_count(&c->names) > 0) {
        return RECUT_OK;
    }
    for (size_t i = 0; i < scratch->keys.list->count; i++) {
        slice name;
        TRY(selector_column_name(&scratch->keys, i, &name, err));
        TRY(column_names_add(&c->names, name, err));
    }
    TRY(column_names_add(&c->names, slice_of("count"), err));
    TRY(column_names_make_distinct(&c->names, err));
    return c->as.kind == FORM_CSV ? append_csv_row(c, &c->names, err) : RECUT_OK;
}

static recut_status fill_cells(counting *c, slice key, uint64_t total, recut_error *err) {
    c->cells.text.length = c->cells.ends.bytes.length = 0;
    TRY(c->plan.joins_keys ? RECUT_OK : column_names_add(&c->cells, key, err));
    while (c->plan.joins_keys && key.length > 0) {
        TRY(key_take_text(&key, &c->part, err));
        TRY(column_names_add(&c->cells, buffer_slice(&c->part), err));
    }
    c->part.length = 0;
    TRY(append_decimal(total, &c->part, err));
    return column_names_add(&c->cells, buffer_slice(&c->part), err);
}

static recut_status append_text_as_json(slice text, buffer *out, recut_error *err) {
    if (!utf8_is_valid(text.data, text.length)) {
        return FAIL_AS(err, NOT_UTF8_FOR_FORM, NULL, "JSON");
    }
    return json_append_string(out, text, err);
}

static recut_status append_json_row(counting *c, recut_error *err) {
    buffer *out = &c->out.text;
    const size_t last = column_names_count(&c->cells) - 1;
    for (size_t i = 0; i <= last; i++) {
        slice cell = column_name(&c->cells, i);
        TRY(buffer_append(out, i == 0 ? "{" : ",", 1, err));
        TRY(append_text_as_json(column_name(&c->names, i), out, err));
        TRY(buffer_append(out, ":", 1, err));
        TRY(i < last ? append_text_as_json(cell, out, err) : buffer_append(out, cell.data, cell.length, err));
    }
    return buffer_append(out, "}\n", 2, err);
}

static recut_status append_row(counting *c, slice key, uint64_t total, recut_error *err) {
    if (names_columns(&c->as)) {
        TRY(fill_cells(c, key, total, err));
        return c->as.kind == FORM_CSV ? append_csv_row(c, &c->cells, err) : append_json_row(c, err);
    }
    TRY(keyed_append_parts(&c->plan, key, append_escaped_column, &c->out.text, err));
    TRY(buffer_append(&c->out.text, "\t", 1, err));
    TRY(append_decimal(total, &c->out.text, err));
    return buffer_append(&c->out.text, "\n", 1, err);
}

static recut_status write_count(void *context, shuffle_reader *r, recut_error *err) {
    counting *c = context;
    slice key;
    slice value;
    TRY(shuffle_next_key(r, &key, err));
    uint64_t total = 0;
    recut_status status;
    while ((status = shuffle_next_value(r, &value, err)) == RECUT_OK) {
        uint32_t count;
        memcpy(&count, value.data, sizeof count);
        total += count;
    }
    TRY(status == RECUT_END ? append_row(c, key, total, err) : status);
    return output_buffer_flush_if_full(&c->out, err);
}

static recut_status read_and_write(counting *c, recut_error *err) {
    TRY(keyed_read(&c->plan, err));
    TRY(keyed_drain(c->plan.into, write_count, c, err));
    return output_buffer_flush(&c->out, err);
}

recut_status count_by_key(const input_set *in, const char *keys, verb_output out, recut_error *err) {
    const recut_options *options = in->config.options;
    const char *name = option_string(&options->output);
    const form as = {.kind = name != NULL ? output_name_form(name) : FORM_RAW, .options = options};
    shuffle_plan order = keyed_plan(options, SHUFFLE_PAIRS);
    counting c = {.plan = {.in = in,
                           .keys = keys,
                           .use = LIST_OF_KEYS,
                           .context = &c,
                           .work = count_batch,
                           .commit = names_columns(&as) ? name_columns : NULL,
                           .scratch_size = sizeof(batch_counts),
                           .free_scratch = free_counts},
                  .out.to = out,
                  .as = as};
    TRY(shuffle_open(&order, &c.plan.into, err));
    recut_status status = read_and_write(&c, err);
    shuffle_close(c.plan.into);
    buffer_free(&c.out.text);
    column_names_free(&c.names);
    column_names_free(&c.cells);
    buffer_free(&c.part);
    return status;
}
