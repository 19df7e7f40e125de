#include "table/replay.h"

static recut_status read_stored(replay *r, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    TRY(r->keeps ? buffer_reserve(&r->kept, capacity, err) : RECUT_OK);
    TRY(r->stored->read(r->stored, bytes, capacity, got, err));
    r->has_ended = *got == 0;
    if (!r->keeps) {
        return RECUT_OK;
    }
    r->at += *got;
    return buffer_append(&r->kept, bytes, *got, err);
}

static recut_status read_pass(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    replay *r = (replay *)s;
    *got = min_size(capacity, r->kept.length - r->at);
    if (*got > 0) {
        memcpy(bytes, r->kept.data + r->at, *got);
        r->at += *got;
        return RECUT_OK;
    }
    if (!r->keeps) {
        buffer_free(&r->kept);
        r->at = 0;
    }
    return r->has_ended ? RECUT_OK : read_stored(r, bytes, capacity, got, err);
}

static void end_pass(stream *s) {
    replay *r = (replay *)s;
    r->stopping.parent = NULL;
    if (!r->keeps) {
        replay_free(r);
    }
}

stream *replay_begin(replay *r, bool is_last, const cancel_token *stopping) {
    r->pass = (stream){.read = read_pass, .close = end_pass};
    r->stopping.parent = stopping;
    r->keeps = !is_last;
    r->at = 0;
    return &r->pass;
}

void replay_free(replay *r) {
    stream_close(r->stored);
    r->stored = NULL;
    buffer_free(&r->kept);
}
