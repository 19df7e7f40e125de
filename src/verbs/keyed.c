#include "verbs/keyed.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "record/fields.h"
#include "source/file.h"

/* A batch under way is held as it was read, with its spans, as formatted text, and in a writer. */
#define READING_BYTES_PER_THREAD ((size_t)RANGES_PER_THREAD * RANGE_BYTES * 4)

/* A message lists no more of a header than this. */
enum { MOST_NAMES_TEXT = 2000, MOST_NAME_BYTES = 80 };

typedef struct {
    const keyed_input *plan;
    record_key key;
    /* Changed only by commits: */
    bool saw_records, saw_key, saw_name;
    buffer names, lacking_file; /* the first header that lacks the name, and its file */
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

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    const keyed *k = context;
    keyed_scratch *tools = scratch;
    if (k->plan->key != NULL) {
        tools->key = &k->key;
        TRY(key_finder_begin(&k->key, b->input, &tools->finder, err));
    }
    if (b->count == 0) {
        return RECUT_OK;
    }
    shuffle_begin(k->plan->into, (shuffle_place){b->input->ordinal, b->start.number}, &tools->writer);
    TRY(k->plan->work(k->plan->context, b, tools, err));
    return shuffle_flush(&tools->writer, err);
}

static recut_status list_names(const input *in, buffer *scratch, buffer *names, recut_error *err) {
    field_walk walk = fields_of(&in->framing, buffer_slice(&in->header));
    for (field next; fields_next(&walk, &next);) {
        if (names->length > MOST_NAMES_TEXT) {
            return buffer_printf(names, err, ", ...");
        }
        slice name;
        TRY(field_value(&in->framing, next, scratch, &name, err));
        TRY(buffer_printf(names, err, "%s'%s'", names->length > 0 ? ", " : "",
                          escaped_excerpt(name.data, name.length, MOST_NAME_BYTES).text));
    }
    return RECUT_OK;
}

static recut_status refuse_name(const keyed *k, recut_error *err) {
    return FAIL(err, RECUT_USAGE, "%s: the header has no '%s'\n  its names are %s",
                (const char *)k->lacking_file.data, ESCAPED(k->key.name), (const char *)k->names.data);
}

/* A name that no header has is refused as soon as the last header is known. */
static recut_status note_header(keyed *k, const input *in, key_finder *finder, recut_error *err) {
    if (finder->column != KEY_NO_COLUMN) {
        k->saw_name = true;
        return RECUT_OK;
    }
    if (k->names.length == 0) {
        TRY(buffer_printf(&k->lacking_file, err, "%s", ESCAPED(name_of_path(in->name))));
        TRY(list_names(in, &finder->scratch, &k->names, err));
        if (!utf8_is_valid(in->header.data, in->header.length)) {
            TRY(buffer_printf(&k->names, err,
                              "\n  the header is not UTF-8; name its encoding with --encoding"));
        }
    }
    return k->saw_name || in->ordinal + 1 < k->plan->in->files.count ? RECUT_OK : refuse_name(k, err);
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    keyed *k = context;
    keyed_scratch *tools = scratch;
    k->saw_records |= b->count > 0;
    k->saw_key |= tools->finder.found;
    if (tools->key != NULL && k->key.kind == KEY_NAME && b->first && b->input->has_header) {
        TRY(note_header(k, b->input, &tools->finder, err));
    }
    if (k->plan->commit != NULL) {
        TRY(k->plan->commit(k->plan->context, b, tools, err));
    }
    for (size_t i = 0; i < COUNT_OF(tools->buffers); i++) {
        buffer_recycle(&tools->buffers[i]);
    }
    return RECUT_OK;
}

static void free_tools(void *context, void *scratch) {
    (void)context;
    keyed_scratch *tools = scratch;
    key_finder_free(&tools->finder);
    formatted_records_free(&tools->formatted);
    shuffle_writer_free(&tools->writer);
    for (size_t i = 0; i < COUNT_OF(tools->buffers); i++) {
        buffer_free(&tools->buffers[i]);
    }
}

static recut_status check_key_was_found(const keyed *k, recut_error *err) {
    static const char *const advice[] = {
        [KEY_FIELD] = "none has that many fields; check the separator, which --sep sets",
        [KEY_NAME] = "the header has it, but every row is too short",
        [KEY_POINTER] = "a JSON Pointer starts at the record, and letter case counts",
        [KEY_PATTERN] = "the pattern matches in none of them"};
    if (k->names.length > 0 && !k->saw_name) {
        return refuse_name(k, err);
    }
    if (k->saw_records && !k->saw_key) {
        return FAIL(err, RECUT_USAGE, "no record has the key '%s'\n  %s", ESCAPED(k->key.text),
                    advice[k->key.kind]);
    }
    if (k->names.length > 0) {
        options_warn(k->plan->in->config.options, "%s: the header has no '%s', so its rows have no key",
                     (const char *)k->lacking_file.data, ESCAPED(k->key.name));
    }
    return RECUT_OK;
}

static recut_status read_and_check(keyed *k, recut_error *err) {
    const input_set *in = k->plan->in;
    consumer use = {.context = k,
                    .work = work,
                    .commit = commit,
                    .scratch_size = sizeof(keyed_scratch),
                    .free_scratch = free_tools,
                    .threads = reading_threads(in->config.options)};
    if (k->plan->key == NULL) {
        return input_set_read(in, &use, err);
    }
    TRY(key_parse(k->plan->key, &in->config.framing, &k->key, err));
    TRY(input_set_read(in, &use, err));
    return check_key_was_found(k, err);
}

recut_status keyed_read(const keyed_input *plan, recut_error *err) {
    keyed k = {.plan = plan};
    recut_status status = read_and_check(&k, err);
    key_free(&k.key);
    buffer_free(&k.names);
    buffer_free(&k.lacking_file);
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
