/* Gathers short texts for a query's output. */
#ifndef RECUT_VERBS_OUTPUT_BUFFER_H
#define RECUT_VERBS_OUTPUT_BUFFER_H

#include "verbs/verbs.h"

/* Append to TEXT, and free it at the end. */
typedef struct {
    query_output to;
    buffer text;
} outbox;

static inline recut_status outbox_flush(outbox *o, recut_error *err) {
    slice text = buffer_slice(&o->text);
    o->text.length = 0;
    return o->to.write(o->to.context, NULL, text, err);
}

static inline recut_status outbox_flush_if_full(outbox *o, recut_error *err) {
    return o->text.length < 128 * KIB ? RECUT_OK : outbox_flush(o, err);
}

#endif
