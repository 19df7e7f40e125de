#include "verbs/keyed.h"

#include "base/escape.h"
#include "options/warn.h"
#include "shuffle/key_order.h"
#include "source/file.h"

/* A batch under way is held as it was read, with its spans, as formatted text, and in a writer. */
#define READING_BYTES_PER_THREAD ((size_t)RANGES_PER_THREAD * RANGE_BYTES * 4)

typedef struct {
    bool in_a_record, in_a_header, lacked_by_a_header;
} key_history;

typedef struct {
    const keyed_input *plan;
    key_list list;
    /* Changed only by commits: */
    ARRAY_OF(key_history) histories;
    bool saw_records;
} keyed;

static size_t reading_threads(const recut_options *options) {
    size_t affordable = options_memory(options) / 2 / READING_BYTES_PER_THREAD;
    return max_size(1, min_size(options_threads(options), affordable));
}

shuffle_plan keyed_plan(const recut_options *options, shuffle_output output) {
    uint64_t memory = options_memory(options);
    return (shuffle_plan){.output = output,
                          .partitions = 1,
                          .threads = options_threads(options),
                          .memory = memory -
                                    min_size(memory / 2, reading_threads(options) * READING_BYTES_PER_THREAD),
                          .tmp = options_tmp(options),
                          .cancel = options->cancel,
                          .progress = options->progress};
}

static recut_status work(void *context, const batch *b, void *item, recut_error *err) {
    const keyed *k = context;
    keyed_scratch *scratch = item;
    size_t keys = ARRAY_COUNT(k->list.keys);
    if (keys > 0) {
        TRY(selector_begin(&scratch->keys, &k->list, b->input, err));
        TRY(ARRAY_RESERVE(scratch->found, keys, err));
        memset(scratch->found.items, 0, keys * sizeof(bool));
    }
    if (k->plan->into == NULL || b->count == 0) {
        return k->plan->into == NULL ? k->plan->work(k->plan->context, b, scratch, err) : RECUT_OK;
    }
    shuffle_begin(k->plan->into, (shuffle_place){b->input->ordinal, b->start.number}, &scratch->writer);
    TRY(k->plan->work(k->plan->context, b, scratch, err));
    return shuffle_flush(&scratch->writer, err);
}

/* Whether the list's whole text was found as one key, which stands in for all the others. */
static key_history history_of_whole(const keyed *k) {
    return ARRAY_COUNT(k->list.keys) > k->list.count ? k->histories.items[k->list.count] : (key_history){0};
}

/* A name that no header has is refused as soon as the last header is known. */
static recut_status note_header(keyed *k, const input *in, selector *keys, recut_error *err) {
    bool is_last = in->ordinal + 1 == k->plan->in->files.count;
    for (size_t i = keys->first; i < keys->first + keys->count; i++) {
        key_history *history = &k->histories.items[i];
        if (!selector_lacks_name(keys, i)) {
            history->in_a_header = true;
        } else if (is_last && !history->in_a_header && !history_of_whole(k).in_a_header) {
            return selector_refuse_name(keys, i, err);
        } else if (!history->lacked_by_a_header) {
            history->lacked_by_a_header = true;
            WARN(in->framing.options, KEY_NOT_IN_HEADER, in->name, ESCAPED(k->list.keys.items[i].name));
        }
    }
    return RECUT_OK;
}

static recut_status commit(void *context, const batch *b, void *item, recut_error *err) {
    keyed *k = context;
    keyed_scratch *scratch = item;
    k->saw_records |= b->count > 0;
    for (size_t i = 0; i < ARRAY_COUNT(k->list.keys); i++) {
        k->histories.items[i].in_a_record |= scratch->found.items[i];
    }
    if (k->list.has_columns && b->first && b->input->has_header) {
        TRY(note_header(k, b->input, &scratch->keys, err));
    }
    buffer_recycle(&scratch->text);
    buffer_recycle(&scratch->key);
    return k->plan->commit != NULL ? k->plan->commit(k->plan->context, b, scratch, err) : RECUT_OK;
}

static void free_scratch(void *context, void *item) {
    const keyed *k = context;
    keyed_scratch *scratch = item;
    selector_free(&scratch->keys);
    buffer_free(&scratch->found.bytes);
    buffer_free(&scratch->text);
    buffer_free(&scratch->key);
    shuffle_writer_free(&scratch->writer);
    if (k->plan->free_scratch != NULL) {
        k->plan->free_scratch(item);
    }
}

static recut_status check_keys_were_found(const keyed *k, recut_error *err) {
    for (size_t i = 0; k->saw_records && !history_of_whole(k).in_a_record && i < k->list.count; i++) {
        const record_key *key = &k->list.keys.items[i];
        if (!k->histories.items[i].in_a_record) {
            return FAIL(err, RECUT_USAGE, "no record has the key '%s'\n  %s", ESCAPED(key->text),
                        key_advice(key, &k->plan->in->config.framing));
        }
    }
    return RECUT_OK;
}

static bool joins_keys(const key_list *list) {
    return ARRAY_COUNT(list->keys) > 1;
}

static recut_status read_and_check(keyed *k, keyed_input *plan, recut_error *err) {
    input_set in = *plan->in;
    if (plan->keys != NULL) {
        TRY(key_list_parse(plan->keys, plan->use, &in.config.framing, &k->list, err));
    }
    for (size_t i = 0; i < ARRAY_COUNT(k->list.keys); i++) {
        TRY(ARRAY_APPEND(k->histories, &(key_history){0}, err));
    }
    plan->joins_keys = joins_keys(&k->list);
    record_validator for_keys = selector_validator(&k->list);
    in.config.validator.next = k->list.may_fail ? &for_keys : in.config.validator.next;
    in.config.validator.uses_fields |= k->list.has_columns;
    consumer use = {.context = k,
                    .work = work,
                    .commit = commit,
                    .scratch_size = max_size(plan->scratch_size, sizeof(keyed_scratch)),
                    .free_scratch = free_scratch,
                    .threads = plan->into != NULL ? reading_threads(in.config.options) : 0};
    TRY(input_set_read(&in, &use, err));
    return check_keys_were_found(k, err);
}

recut_status keyed_read(keyed_input *plan, recut_error *err) {
    keyed k = {.plan = plan};
    recut_status status = read_and_check(&k, plan, err);
    key_list_free(&k.list);
    buffer_free(&k.histories.bytes);
    return status;
}

recut_status keyed_find(keyed_scratch *scratch, const batch *b, size_t index, bool *has_all,
                        recut_error *err) {
    const selector *keys = &scratch->keys;
    TRY(selector_find_in(&scratch->keys, b, index, err));
    bool all = true;
    for (size_t i = 0; i < keys->count; i++) {
        scratch->found.items[keys->first + i] |= keys->fields[i].kind != FIELD_MISSING;
        all &= keys->fields[i].kind > FIELD_NULL;
    }
    if (has_all != NULL) {
        *has_all = all;
    }
    return RECUT_OK;
}

recut_status keyed_join(keyed_scratch *scratch, slice *key, recut_error *err) {
    const selector *keys = &scratch->keys;
    scratch->key.length = 0;
    for (size_t i = 0; i < keys->count; i++) {
        TRY(field_text(&keys->input->framing, keys->fields[i], &scratch->text, key, err));
        if (!joins_keys(keys->list)) {
            return RECUT_OK;
        }
        TRY(key_append_text(&scratch->key, *key, err));
    }
    *key = buffer_slice(&scratch->key);
    return RECUT_OK;
}

recut_status keyed_append_parts(const keyed_input *plan, slice key,
                                recut_status (*append_part)(slice text, buffer *out, recut_error *err),
                                buffer *out, recut_error *err) {
    if (!plan->joins_keys) {
        return append_part(key, out, err);
    }
    buffer part = {0};
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && key.length > 0 && (status = key_take_text(&key, &part, err)) == RECUT_OK &&
           (status = append_part(buffer_slice(&part), out, err)) == RECUT_OK) {
        status = buffer_append(out, "\t", key.length > 0, err);
    }
    buffer_free(&part);
    return status;
}

recut_status keyed_drain(shuffle *s, recut_status (*step)(void *context, shuffle_reader *r, recut_error *err),
                         void *context, recut_error *err) {
    shuffle_reader *reader;
    TRY(shuffle_finish(s, err));
    TRY(shuffle_reader_open(s, 0, &reader, err));
    recut_status status;
    do {
        status = step(context, reader, err);
    } while (status == RECUT_OK);
    shuffle_reader_close(reader);
    return status == RECUT_END ? RECUT_OK : status;
}
