#include "verbs/problem_list.h"

#include "base/escape.h"
#include "base/platform/byte_order.h"
#include "source/file.h"
#include "verbs/keyed.h"

#include <inttypes.h>

/* A problem's key is its file's ordinal and its offset, and then two bytes. */
enum { AT_KIND = 2 * sizeof(uint64_t), AT_IS_FACTS, KEY_BYTES };

recut_status problem_list_open(const shuffle_plan *plan, problem_list *r, recut_error *err) {
    *r = (problem_list){.lock = PTHREAD_MUTEX_INITIALIZER};
    TRY(shuffle_open(plan, &r->lines, err));
    shuffle_begin(r->lines, (shuffle_place){0, 0}, &r->writer);
    return RECUT_OK;
}

recut_status problem_append_place(const char *file, problem_place place, buffer *out, recut_error *err) {
    return place.line == 0 ? buffer_printf(out, err, "%s: ", ESCAPED(name_of_path(file)))
                           : buffer_printf(out, err, "%s: line %" PRIu64 " (byte %" PRIu64 "): ",
                                           ESCAPED(name_of_path(file)), place.line, place.offset);
}

/* The lock is held. */
static recut_status add(problem_list *r, problem_kind kind, problem_place place, bool is_facts, slice value,
                        recut_error *err) {
    const uint64_t where[] = {big_endian64(place.ordinal), big_endian64(place.offset)};
    uint8_t key[KEY_BYTES] = {[AT_KIND] = (uint8_t)kind, [AT_IS_FACTS] = is_facts};
    memcpy(key, where, sizeof where);
    r->counts[kind]++;
    return shuffle_add(&r->writer, 0, (slice){key, sizeof key}, value, err);
}

static recut_status add_line(problem_list *r, problem_kind kind, const char *file, problem_place place,
                             const char *text, recut_error *err) {
    r->line.length = 0;
    TRY(problem_append_place(file, place, &r->line, err));
    TRY(buffer_printf(&r->line, err, "%s\n", text));
    return add(r, kind, place, false, buffer_slice(&r->line), err);
}

recut_status problem_list_add(problem_list *r, problem_kind kind, const char *file, problem_place place,
                              const char *text, recut_error *err) {
    pthread_mutex_lock(&r->lock);
    recut_status status = add_line(r, kind, file, place, text, err);
    pthread_mutex_unlock(&r->lock);
    return status;
}

recut_status problem_list_add_facts(problem_list *r, problem_kind kind, problem_place place, slice facts,
                                    recut_error *err) {
    pthread_mutex_lock(&r->lock);
    recut_status status = add(r, kind, place, true, facts, err);
    pthread_mutex_unlock(&r->lock);
    return status;
}

void problem_list_count(problem_list *r, problem_kind kind, uint64_t count) {
    pthread_mutex_lock(&r->lock);
    r->counts[kind] += count;
    pthread_mutex_unlock(&r->lock);
}

/* Such a line is its own key: its first letter is above the top byte of any ordinal. */
void problem_list_warning(problem_list *r, const recut_diagnostic *warning) {
    bool is_warning = warning->severity == RECUT_WARNING;
    pthread_mutex_lock(&r->lock);
    r->counts[PROBLEM_WARNING] += is_warning;
    r->line.length = 0;
    if (buffer_printf(&r->line, &r->failure, "%s: %s\n", is_warning ? "warning" : "note", warning->text) ==
        RECUT_OK) {
        shuffle_add(&r->writer, 0, buffer_slice(&r->line), buffer_slice(&r->line), &r->failure);
    }
    pthread_mutex_unlock(&r->lock);
}

typedef struct {
    problem_describer facts;
    output_buffer *out;
} line_writer;

static recut_status write_lines(void *context, shuffle_reader *r, recut_error *err) {
    const line_writer *l = context;
    slice key;
    slice value;
    uint64_t where[2] = {0, 0};
    TRY(shuffle_next_key(r, &key, err));
    /* No warning's line holds this control code. */
    bool is_facts = key.length == KEY_BYTES && key.data[AT_IS_FACTS] == true;
    memcpy(where, key.data, is_facts ? sizeof where : 0);
    problem_place place = {big_endian64(where[0]), big_endian64(where[1]), 0};
    recut_status status;
    while ((status = shuffle_next_value(r, &value, err)) == RECUT_OK) {
        TRY(is_facts ? l->facts.describe(l->facts.context, place, value, &l->out->text, err)
                     : buffer_append(&l->out->text, value.data, value.length, err));
        TRY(output_buffer_flush_if_full(l->out, err));
    }
    return status == RECUT_END ? RECUT_OK : status;
}

recut_status problem_list_write(problem_list *r, problem_describer facts, output_buffer *out,
                                recut_error *err) {
    if (r->failure.code != RECUT_OK) {
        *err = r->failure;
        return r->failure.code;
    }
    TRY(shuffle_flush(&r->writer, err));
    TRY(keyed_drain(r->lines, write_lines, &(line_writer){facts, out}, err));
    return output_buffer_flush(out, err);
}

void problem_list_close(problem_list *r) {
    shuffle_writer_free(&r->writer);
    shuffle_close(r->lines);
    buffer_free(&r->line);
    pthread_mutex_destroy(&r->lock);
}
