#include "source/peek.h"

#include "base/os.h"

#include <stdlib.h>

/* The head is taken in a read of the usual size, so that what follows comes in whole ranges too. */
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

recut_status stream_peek(stream **s, stream_head *head, recut_error *err) {
    stream *under = *s;
    if (under->read_at != NULL) {
        head->length = min_size(under->size, sizeof head->bytes);
        return under->read_at(under, 0, head->bytes, head->length, err);
    }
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
    } while (got > 0 && signature_is_undecided((slice){r->taken, r->length}));
    head->length = min_size(r->length, sizeof head->bytes);
    memcpy(head->bytes, r->taken, head->length);
    return RECUT_OK;
}
