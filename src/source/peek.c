#include "source/peek.h"

#include "base/os.h"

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

static recut_status replay_read(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    replay *r = (replay *)s;
    if (r->given == r->length) {
        return r->under->read(r->under, bytes, capacity, got, err);
    }
    *got = min_size(capacity, r->length - r->given);
    memcpy(bytes, r->taken + r->given, *got);
    r->given += *got;
    return RECUT_OK;
}

static void replay_close(stream *s) {
    stream_close(((replay *)s)->under);
    free(s);
}

static recut_status replay_push(stream **s, recut_error *err) {
    stream *under = *s;
    replay *r = os_malloc(sizeof *r + FIRST_READ);
    if (r == NULL) {
        return FAIL_MEMORY(err);
    }
    *r = (replay){.stream = {.read = replay_read, .close = replay_close}, .under = under};
    *s = &r->stream;
    size_t got = 0;
    do {
        TRY(under->read(under, r->taken + r->length, FIRST_READ - r->length, &got, err));
        r->length += got;
    } while (got > 0 && magic_is_undecided((slice){r->taken, r->length}));
    return RECUT_OK;
}

recut_status stream_peek(stream **s, stream_head *head, recut_error *err) {
    uint8_t copy[MAGIC_REACH];
    slice first = {copy, min_size((*s)->size, sizeof copy)};
    if ((*s)->read_at != NULL) {
        TRY((*s)->read_at(*s, 0, copy, first.length, err));
    } else {
        if ((*s)->read != replay_read) {
            TRY(replay_push(s, err));
        }
        const replay *r = (replay *)*s;
        first = (slice){r->taken, r->length};
    }
    *head = (stream_head){codec_of_head(first), magic_find(first), first.length == 0};
    return RECUT_OK;
}
