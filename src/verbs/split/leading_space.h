/* The white space just before a JSON element or an XML tag, kept so that parts are laid out as their input.
 */
#ifndef RECUT_VERBS_SPLIT_LEADING_SPACE_H
#define RECUT_VERBS_SPLIT_LEADING_SPACE_H

#include "base/bytes.h"

/* Of a longer run, its end. */
typedef struct {
    uint8_t bytes[256];
    size_t length;
} leading_space;

static inline slice leading_space_slice(const leading_space *m) {
    return (slice){m->bytes, m->length};
}

/* PASSED follows what was passed before. */
void leading_space_follow(leading_space *m, slice passed);

/* The last line end in it; empty if there is none. */
slice leading_space_line_end(const leading_space *m);

#endif
