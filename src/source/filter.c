#include "source/filter.h"

#include "base/os.h"

#include <stdlib.h>

enum { INPUT_BYTES = 128 * 1024 };

typedef struct {
    stream stream;
    stream *under;
    const filter_type *type;
    void *state;
    transfer transfer;    /* its input lies in INPUT */
    uint64_t taken;       /* from UNDER so far */
    recut_status outcome; /* once it is not RECUT_OK, no further step is taken */
    recut_error failure;
    uint8_t input[];
} filter;

static recut_status refill(filter *f) {
    transfer *t = &f->transfer;
    memmove(f->input, t->in, t->in_left);
    t->in = f->input;
    size_t got = 0;
    TRY(f->under->read(f->under, f->input + t->in_left, INPUT_BYTES - t->in_left, &got, &f->failure));
    t->in_left += got;
    t->last = got == 0;
    f->taken += got;
    return RECUT_OK;
}

static recut_status filter_read(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    filter *f = (filter *)s;
    transfer *t = &f->transfer;
    t->out = bytes;
    t->out_left = min_size(capacity, TRANSFER_MOST);
    while (f->outcome == RECUT_OK && t->out_left > 0) {
        const transfer before = *t;
        f->outcome = f->type->step(f->state, t, f->taken - t->in_left, &f->failure);
        if (f->outcome == RECUT_OK && t->in == before.in && t->out == before.out) {
            bool might_wait = f->under->read_at == NULL;
            if (might_wait && t->out > bytes) {
                break;
            }
            f->outcome = refill(f);
        }
    }
    *got = (size_t)(t->out - bytes);
    if (*got > 0 || f->outcome == RECUT_END) {
        return RECUT_OK;
    }
    *err = f->failure;
    return f->outcome;
}

static void filter_close(stream *s) {
    filter *f = (filter *)s;
    f->type->free(f->state);
    stream_close(f->under);
    free(f);
}

recut_status filter_push(stream **s, const filter_type *type, void *state, recut_error *err) {
    filter *f = os_malloc(sizeof *f + INPUT_BYTES);
    if (f == NULL) {
        type->free(state);
        return FAIL_MEMORY(err);
    }
    *f = (filter){.stream = {.read = filter_read, .close = filter_close},
                  .under = *s,
                  .type = type,
                  .state = state,
                  .transfer = {.in = f->input}};
    *s = &f->stream;
    return RECUT_OK;
}
