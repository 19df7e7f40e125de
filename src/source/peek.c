#include "source/peek.h"

#include "base/os.h"
#include "source/decoded_stream.h"

#include <stdlib.h>

/* Enough that the first read is not a uselessly short one. */
enum { FIRST_READ = 64 * 1024 };

/* Gives again what was taken from the stream under it, and then the rest. */
typedef struct {
    stream stream;
    stream *under;
    size_t given, length;
    uint8_t taken[];
} replay;

static size_t give_again(replay *r, uint8_t *bytes, size_t capacity) {
    size_t length = min_size(capacity, r->length - r->given);
    memcpy(bytes, r->taken + r->given, length);
    r->given += length;
    return length;
}

static recut_status replay_read(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    replay *r = (replay *)s;
    *got = give_again(r, bytes, capacity);
    return *got > 0 ? RECUT_OK : r->under->read(r->under, bytes, capacity, got, err);
}

static size_t replay_read_ready(stream *s, uint8_t *bytes, size_t capacity) {
    replay *r = (replay *)s;
    size_t got = give_again(r, bytes, capacity);
    return got > 0 || r->under->read_ready == NULL ? got : r->under->read_ready(r->under, bytes, capacity);
}

static stream_checks replay_checks(stream *s) {
    return stream_checks_of(((replay *)s)->under);
}

static recut_status replay_open_again(stream *s, const cancel_token *stopping, stream **opened,
                                      recut_error *err) {
    stream *under = ((replay *)s)->under;
    return under->open_again(under, stopping, opened, err);
}

static void replay_close(stream *s) {
    stream_close(((replay *)s)->under);
    free(s);
}

static recut_status read_magic(stream *s, uint8_t *bytes, size_t capacity, size_t *length, recut_error *err) {
    size_t got = 0;
    *length = 0;
    do {
        TRY(s->read(s, bytes + *length, capacity - *length, &got, err));
        *length += got;
    } while (got > 0 && magic_is_undecided((slice){bytes, *length}));
    return RECUT_OK;
}

static recut_status replay_push(stream **s, recut_error *err) {
    stream *under = *s;
    replay *r = os_malloc(sizeof *r + FIRST_READ);
    if (r == NULL) {
        return FAIL_MEMORY(err);
    }
    *r = (replay){.stream = {.read = replay_read,
                             .read_ready = replay_read_ready,
                             .checks = replay_checks,
                             .open_again = under->open_again != NULL ? replay_open_again : NULL,
                             .close = replay_close},
                  .under = under};
    *s = &r->stream;
    return read_magic(under, r->taken, FIRST_READ, &r->length, err);
}

recut_status stream_peek(stream **s, stream_head *head, recut_error *err) {
    if ((*s)->read_at != NULL) {
        head->length = min_size((*s)->size, sizeof head->bytes);
        TRY((*s)->read_at(*s, 0, head->bytes, head->length, err));
    } else if (stream_is_decoded(*s)) {
        TRY(read_magic(*s, head->bytes, sizeof head->bytes, &head->length, err));
        decoded_stream_unread(*s, stream_head_bytes(head));
    } else {
        if ((*s)->read != replay_read) {
            TRY(replay_push(s, err));
        }
        const replay *r = (replay *)*s;
        head->length = min_size(r->length, sizeof head->bytes);
        memcpy(head->bytes, r->taken, head->length);
    }
    head->codec = codec_of_head(stream_head_bytes(head));
    head->magic = magic_find(stream_head_bytes(head));
    return RECUT_OK;
}
