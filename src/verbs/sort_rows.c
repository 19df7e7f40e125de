#include "verbs/sort_rows.h"

#include "table/packed_row.h"
#include "verbs/consumer_scratch.h"

/* Keys that repeat a parent's value may be far longer than their batch. The rest are then found as they are
 * needed. */
#define MOST_KEY_BYTES (4 * MIB)

typedef struct {
    size_t end; /* among the batch's keys */
    bool is_complete;
} key_entry;

typedef struct row_sort_scratch {
    sort_key_scratch finding;
    buffer keys;
    ARRAY_OF(key_entry) entries; /* one for each of the first records, which are nearly always all */
    consumer_scratch passed_on;
} row_sort_scratch;

static recut_status find_keys(void *context, const batch *b, keyed_scratch *keyed, recut_error *err) {
    const row_sort *s = context;
    row_sort_scratch *own = (row_sort_scratch *)keyed;
    buffer_recycle(&own->keys);
    buffer_recycle(&own->entries.bytes);
    for (size_t i = 0; i < b->count && own->keys.length <= MOST_KEY_BYTES + b->length; i++) {
        sort_key key;
        TRY(sort_key_of(&s->order, b, i, (slice){0}, &own->finding, &key, err));
        TRY(buffer_append(&own->keys, key.bytes.data, key.bytes.length, err));
        TRY(ARRAY_APPEND(own->entries, (&(key_entry){own->keys.length, key.is_complete}), err));
    }
    return consumer_scratch_work(&own->passed_on, s->use, b, err);
}

static recut_status commit(void *context, const batch *b, keyed_scratch *keyed, recut_error *err) {
    row_sort *s = context;
    row_sort_scratch *own = (row_sort_scratch *)keyed;
    s->batch = b;
    s->scratch = own;
    s->next_record = s->next_misfit = 0;
    return consumer_scratch_commit(&own->passed_on, b, err);
}

static void free_scratch(void *scratch) {
    row_sort_scratch *own = scratch;
    buffer_free(&own->finding.columns.bytes);
    buffer_free(&own->keys);
    buffer_free(&own->entries.bytes);
    consumer_scratch_free(&own->passed_on);
}

static recut_status read_with_keys(void *context, input_set *in, const consumer *use, recut_error *err) {
    row_sort *s = context;
    s->use = use;
    keyed_input plan = {.in = in,
                        .keys = s->order.request->keys,
                        .use = LIST_OF_SORT_KEYS,
                        .context = s,
                        .work = find_keys,
                        .commit = commit,
                        .scratch_size = sizeof(row_sort_scratch),
                        .free_scratch = free_scratch,
                        .serves = use};
    return keyed_read(&plan, err);
}

record_chooser row_sort_chooser(row_sort *s) {
    return (record_chooser){read_with_keys, s};
}

static void drop_rows(row_sort *s) {
    shuffle_writer_free(&s->writer);
    shuffle_close(s->sorted);
    s->sorted = NULL;
    column_free(&s->unpacked);
    type_free(&s->columns);
}

static recut_status begin(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err) {
    row_sort *s = context;
    drop_rows(s);
    TRY(s->to.begin(s->to.context, schema, wanted, err));
    TRY(type_copy(&schema->columns, &s->columns, err));
    TRY(column_init(&s->unpacked, &s->columns, err));
    TRY(shuffle_open(&s->plan, &s->sorted, err));
    shuffle_begin(s->sorted, (shuffle_place){0}, &s->writer);
    return RECUT_OK;
}

/* The place in its batch of the next record that has given a row. */
static size_t next_record(row_sort *s, const findings *misfits) {
    while (s->next_misfit < findings_bads(misfits) &&
           findings_bad(misfits, s->next_misfit).begin <= s->batch->spans[s->next_record].begin) {
        s->next_misfit++;
        s->next_record = batch_after_record(s->batch, s->next_record);
    }
    return s->next_record++;
}

static recut_status key_at(row_sort *s, size_t index, sort_key *key, recut_error *err) {
    if (index >= ARRAY_COUNT(s->scratch->entries)) {
        return sort_key_of(&s->order, s->batch, index, (slice){0}, &s->scratch->finding, key, err);
    }
    const key_entry *entry = &s->scratch->entries.items[index];
    const size_t begin = index > 0 ? entry[-1].end : 0;
    *key = (sort_key){.bytes = {s->scratch->keys.data + begin, entry->end - begin},
                      .is_complete = entry->is_complete};
    return RECUT_OK;
}

static recut_status take(void *context, column *table, size_t rows, const findings *misfits,
                         recut_error *err) {
    row_sort *s = context;
    for (size_t row = 0; row < rows; row++) {
        sort_key key;
        TRY(key_at(s, next_record(s, misfits), &key, err));
        TRY(buffer_append(&s->packed, &(uint8_t){key.is_complete ? HAS_KEY : LACKS_KEY},
                          s->order.request->unique, err));
        TRY(row_pack(table, row, &s->packed, err));
        TRY(shuffle_add(&s->writer, 0, key.bytes, buffer_slice(&s->packed), err));
        buffer_recycle(&s->packed);
    }
    return RECUT_OK;
}

recut_status row_sort_open(row_sort *s, const recut_options *options, const sort_request *request,
                           table_receiver to, recut_error *err) {
    s->order.request = request;
    s->to = to;
    s->plan = keyed_plan(options, request->unique ? SHUFFLE_PAIRS : SHUFFLE_VALUES);
    s->plan.memory = options_memory(options);
    return sort_marks_read(options, &s->order.marks, err);
}

static recut_status give_rows(void *context, slice packed, recut_error *err) {
    row_sort *s = context;
    while (packed.length > 0) {
        size_t count = 0;
        column_truncate(&s->unpacked, 0);
        TRY(rows_unpack(&packed, &s->unpacked, &count, err));
        TRY(s->to.take(s->to.context, &s->unpacked, count, &(findings){0}, err));
    }
    return RECUT_OK;
}

static recut_status give_buffer(void *context, const input *from, buffer *packed, recut_error *err) {
    (void)from;
    slice rows = buffer_slice(packed);
    packed->length = 0;
    return give_rows(context, rows, err);
}

static recut_status finish(void *context, recut_error *err) {
    row_sort *s = context;
    TRY(shuffle_flush(&s->writer, err));
    output_buffer out = {.to = {give_rows, give_buffer, s, NULL}};
    recut_status status = sort_write(&s->order, s->sorted, &out, err);
    buffer_free(&out.text);
    return table_receiver_conclude(s->to, status, err);
}

table_receiver row_sort_receiver(row_sort *s) {
    return (table_receiver){.context = s, .begin = begin, .take = take, .finish = finish};
}

void row_sort_close(row_sort *s) {
    drop_rows(s);
    buffer_free(&s->packed);
}
