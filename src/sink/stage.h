/* A private, hidden directory beside an output, where that is made. Its name cannot be predicted. It is
 * locked while its process lives, so that a later run can tell what a killed one has left. */
#ifndef RECUT_SINK_STAGE_H
#define RECUT_SINK_STAGE_H

#include "base/bytes.h"

/* All zeros is no stage. */
typedef struct {
    buffer folder;
    buffer content; /* the path in it at which the caller makes the output */
    bool exists, is_locked;
    int lock;
} stage;

/* TARGET does not end in a slash. Returns false with errno set. Free *S even after a failure. */
bool stage_make(const char *target, stage *s);

/* Removes the stages that killed runs left for the same target. */
void stage_remove_abandoned(const stage *s);

static inline const char *stage_content(const stage *s) {
    return (const char *)s->content.data;
}

/* Removes it and all that it holds. */
void stage_free(stage *s);

#endif
