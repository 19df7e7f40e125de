#include "source/callback.h"

#include "base/escape.h"
#include "base/os.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    stream stream;
    read_callback callback;
    const char *name;
    const cancel_token *stopping;
    uint64_t position; /* of read */
    bool ended;
} callback_stream;

static recut_status call(const callback_stream *c, uint64_t offset, uint8_t *bytes, size_t capacity,
                         size_t *got, recut_error *err) {
    *got = 0;
    if (is_cancelled(c->stopping)) {
        return FAIL_CANCELLED(err);
    }
    size_t length = 0;
    int fault = c->callback.read(c->callback.context, offset, bytes, capacity, &length);
    if (fault != 0) {
        return is_cancelled(c->stopping) ? FAIL_CANCELLED(err)
                                         : FAIL_OS(err, fault, "%s: cannot read", ESCAPED(c->name));
    }
    if (length > capacity) {
        return FAIL(err, RECUT_USAGE, "%s: the read function gave %zu bytes where there is room for %zu",
                    ESCAPED(c->name), length, capacity);
    }
    *got = length;
    return RECUT_OK;
}

static recut_status read_at(stream *s, uint64_t offset, uint8_t *bytes, size_t length, recut_error *err) {
    const callback_stream *c = (callback_stream *)s;
    for (size_t done = 0, got = 0; done < length; done += got) {
        TRY(call(c, offset + done, bytes + done, length - done, &got, err));
        if (got == 0) {
            return FAIL(err, RECUT_IO, "%s: has no byte %" PRIu64 ", though its size was given as %" PRIu64,
                        ESCAPED(c->name), offset + done, s->size);
        }
    }
    return RECUT_OK;
}

static recut_status read_in_order(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    callback_stream *c = (callback_stream *)s;
    *got = 0;
    if (s->read_at != NULL) {
        size_t length = min_size(capacity, s->size - c->position);
        TRY(read_at(s, c->position, bytes, length, err));
        *got = length;
    } else if (!c->ended) {
        TRY(call(c, c->position, bytes, capacity, got, err));
        c->ended = *got == 0;
    }
    c->position += *got;
    return RECUT_OK;
}

static recut_status open_again(stream *s, const cancel_token *stopping, stream **opened, recut_error *err) {
    const callback_stream *c = (callback_stream *)s;
    return callback_stream_open(c->callback, c->name, stopping, opened, err);
}

static void close_callback(stream *s) {
    free(s);
}

recut_status callback_stream_open(read_callback callback, const char *name, const cancel_token *stopping,
                                  stream **opened, recut_error *err) {
    *opened = NULL;
    callback_stream *c = os_malloc(sizeof *c);
    if (c == NULL) {
        return FAIL_MEMORY(err);
    }
    *c = (callback_stream){.stream = {.read = read_in_order, .close = close_callback},
                           .callback = callback,
                           .name = name,
                           .stopping = stopping};
    c->stream.open_again = callback.access != RECUT_ACCESS_ONCE ? open_again : NULL;
    if (callback.access == RECUT_ACCESS_RANDOM) {
        c->stream.read_at = read_at;
        c->stream.size = callback.size;
    }
    *opened = &c->stream;
    return RECUT_OK;
}
