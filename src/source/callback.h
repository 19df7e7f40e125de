/* A stream of stored bytes that a function of the library's caller supplies. */
#ifndef RECUT_SOURCE_CALLBACK_H
#define RECUT_SOURCE_CALLBACK_H

#include "base/cancel_token.h"
#include "source/stream.h"

#include <recut/source.h>

typedef struct {
    recut_read_function *read;
    void *context;
    recut_access access;
    uint64_t size; /* under RECUT_ACCESS_RANDOM */
} read_callback;

/* Borrows NAME and STOPPING, which may be NULL. Once that is cancelled, the function is called no more. */
recut_status callback_stream_open(read_callback callback, const char *name, const cancel_token *stopping,
                                  stream **opened, recut_error *err);

#endif
