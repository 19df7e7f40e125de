/* Gathers short texts for a verb's output. */
#ifndef RECUT_VERBS_OUTPUT_BUFFER_H
#define RECUT_VERBS_OUTPUT_BUFFER_H

#include "verbs/verbs.h"

/* Append to TEXT, and free it at the end. */
typedef struct {
    verb_output to;
    buffer text;
} output_buffer;

static inline recut_status output_buffer_flush(output_buffer *o, recut_error *err) {
    slice text = buffer_slice(&o->text);
    o->text.length = 0;
    return o->to.write(o->to.context, text, err);
}

static inline recut_status output_buffer_flush_if_full(output_buffer *o, recut_error *err) {
    return o->text.length < 128 * KIB ? RECUT_OK : output_buffer_flush(o, err);
}

#endif
