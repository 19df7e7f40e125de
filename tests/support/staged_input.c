#include "support/staged_input.h"

#include "source/source.h"

#include <stdlib.h>

typedef struct {
    stream base;
    slice bytes;
    size_t at, read_size;
} staged;

static void copy_out(const staged *s, size_t offset, uint8_t *bytes, size_t length) {
    if (offset > s->bytes.length || length > s->bytes.length - offset) {
        abort();
    }
    if (length > 0) {
        memcpy(bytes, s->bytes.data + offset, length);
    }
}

static recut_status staged_read(stream *base, uint8_t *bytes, size_t capacity, size_t *got,
                                recut_error *err) {
    (void)err;
    staged *s = (staged *)base;
    *got = min_size(min_size(capacity, s->read_size != 0 ? s->read_size : SIZE_MAX), s->bytes.length - s->at);
    copy_out(s, s->at, bytes, *got);
    s->at += *got;
    return RECUT_OK;
}

static recut_status staged_read_at(stream *base, uint64_t offset, uint8_t *bytes, size_t length,
                                   recut_error *err) {
    (void)err;
    copy_out((staged *)base, offset, bytes, length);
    return RECUT_OK;
}

static void staged_close(stream *base) {
    free(base);
}

stream *staged_stream(slice bytes, size_t read_size) {
    staged *s = malloc(sizeof *s);
    if (s == NULL) {
        abort();
    }
    *s = (staged){
        .base = {.read = staged_read, .close = staged_close}, .bytes = bytes, .read_size = read_size};
    if (read_size == 0) {
        s->base.read_at = staged_read_at;
        s->base.size = bytes.length;
    }
    return &s->base;
}

static const slice *staged_bytes;
static size_t staged_read_size;

void stage_input(const slice *bytes, size_t read_size) {
    staged_bytes = bytes;
    staged_read_size = read_size;
}

/* The linker's --wrap sends the library's calls here. */
__typeof__(source_open_listed) __real_source_open_listed, __wrap_source_open_listed;

recut_status __wrap_source_open_listed(const recut_options *options, const listing *files, size_t index,
                                       const cancel_token *stopping, stream **opened, recut_error *err) {
    if (staged_bytes == NULL) {
        return __real_source_open_listed(options, files, index, stopping, opened, err);
    }
    *opened = staged_stream(*staged_bytes, staged_read_size);
    return RECUT_OK;
}
