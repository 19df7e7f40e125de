#include "reader/replay.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/temp_file.h"
#include "source/file.h"
#include "source/file_facts.h"

#include <stdlib.h>

/* A table's sample fits, with what is read ahead of it. */
#define KEPT_IN_MEMORY (64 * MIB)
#define KEPT_IF_SPOOLED_SOON (8 * MIB)

typedef struct replayed_file {
    stream pass;
    stream *stored;
    cancel_token stopping; /* for that to borrow */
    buffer kept;
    size_t most_kept;
    temp_file spooled; /* the bytes after those */
    uint64_t at;       /* in both */
    bool keeps, has_ended;
} replayed_file;

static void drop_kept(replayed_file *r) {
    buffer_free(&r->kept);
    temp_file_close(&r->spooled);
    r->at = 0;
}

static void close_replayed(replayed_file *r) {
    stream_close(r->stored);
    r->stored = NULL;
    drop_kept(r);
}

static recut_status read_and_keep(replayed_file *r, uint8_t *bytes, size_t capacity, size_t *got,
                                  recut_error *err) {
    const bool has_room = r->kept.length < r->most_kept;
    TRY(has_room ? buffer_reserve(&r->kept, capacity, err) : RECUT_OK);
    TRY(r->stored->read(r->stored, bytes, capacity, got, err));
    r->has_ended = *got == 0;
    r->at += *got;
    return has_room ? buffer_append(&r->kept, bytes, *got, err)
                    : temp_file_append(&r->spooled, bytes, *got, err);
}

static recut_status read_pass(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    replayed_file *r = (replayed_file *)s;
    const uint64_t at = r->at;
    if (at < r->kept.length) {
        r->at += *got = min_size(capacity, r->kept.length - at);
        memcpy(bytes, r->kept.data + at, *got);
        return RECUT_OK;
    }
    *got = min_size(capacity, r->kept.length + r->spooled.size - at);
    if (*got > 0) {
        r->at += *got;
        return temp_file_read(&r->spooled, at - r->kept.length, bytes, *got, err);
    }
    if (r->keeps) {
        return r->has_ended ? RECUT_OK : read_and_keep(r, bytes, capacity, got, err);
    }
    drop_kept(r);
    return r->has_ended ? RECUT_OK : r->stored->read(r->stored, bytes, capacity, got, err);
}

static void end_pass(stream *s) {
    replayed_file *r = (replayed_file *)s;
    r->stopping.parent = NULL;
    if (!r->keeps) {
        close_replayed(r);
    }
}

static recut_status open_for_pass(void *context, size_t index, const cancel_token *stopping, stream **stored,
                                  recut_error *err) {
    const replay_pass *pass = context;
    const stored_opener *own = &pass->opener;
    if (!pass->set->read_once[index]) {
        return own->open != NULL ? own->open(own->context, index, stopping, stored, err) : RECUT_OK;
    }
    replayed_file *r = &pass->set->replays[index];
    r->stopping.parent = stopping;
    if (r->stored == NULL) {
        TRY(own->open != NULL
                ? own->open(own->context, index, &r->stopping, &r->stored, err)
                : file_open(pass->set->files.paths[index], NULL, &r->stopping, &r->stored, err));
    }
    r->pass = (stream){.read = read_pass, .close = end_pass};
    r->keeps = !pass->is_last;
    r->at = 0;
    *stored = &r->pass;
    return RECUT_OK;
}

recut_status replay_set_open(replay_set *s, const input_set *in, const char *tmp, recut_error *err) {
    const size_t count = in->files.count;
    if ((s->read_once = os_calloc(count + 1, sizeof *s->read_once)) == NULL) {
        return FAIL_MEMORY(err);
    }
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        any |= s->read_once[i] = in->opener.open != NULL ? in->opener.is_read_once(in->opener.context, i)
                                                         : file_is_read_once(in->files.paths[i]);
    }
    if (!any) {
        return RECUT_OK;
    }
    if ((s->replays = os_calloc(count, sizeof *s->replays)) == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < count; i++) {
        s->replays[i].spooled.folder = tmp;
        s->replays[i].most_kept = s->spools_soon ? KEPT_IF_SPOOLED_SOON : KEPT_IN_MEMORY;
    }
    return listing_of_names((const char *const *)in->files.paths, count, &s->files, err);
}

recut_status replay_set_serve(replay_set *s, input_set *in, bool is_last, replay_pass *pass,
                              recut_error *err) {
    if (s->replays == NULL) {
        return RECUT_OK;
    }
    size_t first = 0;
    while (!s->read_once[first]) {
        first++;
    }
    const char *name = name_of_path(s->files.paths[first]);
    if (in->files.count != s->files.count) {
        return FAIL(err, RECUT_IO, "the files beside %s have changed since they were first read",
                    ESCAPED(name));
    }
    if (is_last && atomic_exchange(&s->is_claimed, true)) {
        return FAIL(err, RECUT_USAGE, "%s: can be read only once, and has been", ESCAPED(name));
    }
    *pass = (replay_pass){s, in->opener, is_last};
    in->opener = (stored_opener){.open = open_for_pass, .context = pass};
    return RECUT_OK;
}

void replay_set_free(replay_set *s) {
    for (size_t i = 0; i < s->files.count; i++) {
        close_replayed(&s->replays[i]);
    }
    free(s->replays);
    free(s->read_once);
    listing_free(&s->files);
}
