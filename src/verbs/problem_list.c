#include "verbs/problem_list.h"

#include "base/escape.h"
#include "base/platform/byte_order.h"
#include "source/file.h"
#include "verbs/keyed.h"

#include <inttypes.h>

recut_status problem_list_open(const shuffle_plan *plan, problem_list *r, recut_error *err) {
    *r = (problem_list){.lock = PTHREAD_MUTEX_INITIALIZER};
    TRY(shuffle_open(plan, &r->lines, err));
    shuffle_begin(r->lines, (shuffle_place){0, 0}, &r->writer);
    return RECUT_OK;
}

recut_status problem_list_add(problem_list *r, problem_kind kind, const char *file, problem_place place,
                              const char *text, recut_error *err) {
    const uint64_t key[] = {big_endian64(place.ordinal), big_endian64(place.offset), big_endian64(kind)};
    pthread_mutex_lock(&r->lock);
    r->counts[kind]++;
    r->line.length = 0;
    recut_status status = place.line == 0
                              ? buffer_printf(&r->line, err, "%s: %s\n", ESCAPED(name_of_path(file)), text)
                              : buffer_printf(&r->line, err, "%s: line %" PRIu64 " (byte %" PRIu64 "): %s\n",
                                              ESCAPED(name_of_path(file)), place.line, place.offset, text);
    if (status == RECUT_OK) {
        status = shuffle_add(&r->writer, 0, (slice){(const uint8_t *)key, sizeof key}, buffer_slice(&r->line),
                             err);
    }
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

static recut_status write_lines(void *context, shuffle_reader *r, recut_error *err) {
    const verb_output *out = context;
    slice text;
    TRY(shuffle_next_text(r, &text, err));
    return out->write(out->context, text, err);
}

recut_status problem_list_write(problem_list *r, verb_output out, recut_error *err) {
    if (r->failure.code != RECUT_OK) {
        *err = r->failure;
        return r->failure.code;
    }
    TRY(shuffle_flush(&r->writer, err));
    return keyed_drain(r->lines, write_lines, &out, err);
}

void problem_list_close(problem_list *r) {
    shuffle_writer_free(&r->writer);
    shuffle_close(r->lines);
    buffer_free(&r->line);
    pthread_mutex_destroy(&r->lock);
}
