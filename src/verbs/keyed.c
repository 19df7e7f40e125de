#include "verbs/keyed.h"

#include "shuffle/key_order.h"
#include "verbs/consumer_scratch.h"

/* A batch under way is held as it was read, with its spans, as formatted text, and in a writer. */
#define READING_BYTES_PER_THREAD ((size_t)RANGES_PER_THREAD * RANGE_BYTES * 4)

typedef struct {
    const keyed_input *plan;
    key_list list;
    key_census *census;
    bool has_ended_early;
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
    scratch->census = k->census;
    TRY(k->list.count > 0 ? selector_begin(&scratch->keys, &k->list, b->input, err) : RECUT_OK);
    if (k->plan->into == NULL || b->count == 0) {
        return k->plan->into == NULL ? k->plan->work(k->plan->context, b, scratch, err) : RECUT_OK;
    }
    shuffle_begin(k->plan->into, (shuffle_place){b->input->ordinal, b->start.number}, &scratch->writer);
    TRY(k->plan->work(k->plan->context, b, scratch, err));
    return shuffle_flush(&scratch->writer, err);
}

static recut_status commit(void *context, const batch *b, void *item, recut_error *err) {
    keyed *k = context;
    keyed_scratch *scratch = item;
    TRY(k->list.count > 0 && b->first ? key_census_add_file(k->census, &scratch->keys, err) : RECUT_OK);
    buffer_recycle(&scratch->text);
    buffer_recycle(&scratch->key);
    recut_status status =
        k->plan->commit != NULL ? k->plan->commit(k->plan->context, b, scratch, err) : RECUT_OK;
    k->has_ended_early = status == RECUT_END;
    return status;
}

static void free_scratch(void *context, void *item) {
    const keyed *k = context;
    keyed_scratch *scratch = item;
    selector_free(&scratch->keys);
    buffer_free(&scratch->text);
    buffer_free(&scratch->key);
    shuffle_writer_free(&scratch->writer);
    if (k->plan->free_scratch != NULL) {
        k->plan->free_scratch(item);
    }
}

static bool joins_keys(const key_list *list) {
    return ARRAY_COUNT(list->keys) > 1;
}

static recut_status read_and_check(keyed *k, keyed_input *plan, recut_error *err) {
    input_set in = *plan->in;
    if (plan->keys != NULL) {
        TRY(key_list_parse(plan->keys, plan->use, &in.config.framing, &k->list, err));
    }
    TRY(key_census_open(&k->list, &k->census, err));
    plan->joins_keys = joins_keys(&k->list);
    record_validator for_keys = selector_validator(&k->list);
    in.config.validator.next =
        k->list.may_fail || for_keys.root_keys != NULL ? &for_keys : in.config.validator.next;
    in.config.validator.takes_apart |= for_keys.takes_apart || ARRAY_COUNT(k->list.paths.nodes) > 0;
    in.config.validator.uses_fields |= k->list.has_columns;
    consumer use = {.context = k,
                    .work = work,
                    .commit = commit,
                    .scratch_size = max_size(plan->scratch_size, sizeof(keyed_scratch)),
                    .free_scratch = free_scratch,
                    .threads = plan->into != NULL ? reading_threads(in.config.options) : 0};
    consumer_follow(&use, plan->serves);
    TRY(input_set_read(&in, &use, err));
    return k->has_ended_early ? RECUT_OK : key_census_finish(k->census, &in.config.framing, err);
}

recut_status keyed_read(keyed_input *plan, recut_error *err) {
    keyed k = {.plan = plan};
    recut_status status = read_and_check(&k, plan, err);
    key_list_free(&k.list);
    key_census_close(k.census);
    return status;
}

recut_status keyed_find(keyed_scratch *scratch, const batch *b, size_t index, bool *has_all,
                        recut_error *err) {
    const selector *keys = &scratch->keys;
    TRY(selector_find_in(&scratch->keys, b, index, err));
    key_census_add_record(scratch->census, keys->fields, keys->first, keys->count);
    bool all = true;
    for (size_t i = 0; i < keys->count; i++) {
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
