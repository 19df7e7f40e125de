/* A file's state lasts as long as the last copy of its framing that holds it. */
#ifndef RECUT_FIELDS_FILE_STATE_H
#define RECUT_FIELDS_FILE_STATE_H

#include "fields/syntax.h"
#include "framing/document_root.h"

#include <stdatomic.h>

/* The first member of a framing's file_state. The file that made it is the first holder. */
typedef struct {
    atomic_size_t other_holders;
} file_state_holders;

/* For a copy F that may outlive its file. */
static inline void file_state_hold(const framing *f) {
    file_state_holders *holders = f->file_state;
    document_root_hold(f->root);
    if (holders != NULL) {
        atomic_fetch_add(&holders->other_holders, 1);
    }
}

static inline void file_state_release(const framing *f) {
    file_state_holders *holders = f->file_state;
    document_root_release(f->root);
    if (holders != NULL && atomic_fetch_sub(&holders->other_holders, 1) == 0) {
        f->syntax->close_file(f->file_state);
    }
}

#endif
