/* What a file's document holds outside its records, for the keys that start at its root. It is settled when
 * the file is opened, so a scan must stop at whatever would prove it wrong for later records. */
#ifndef RECUT_FRAMING_DOCUMENT_ROOT_H
#define RECUT_FRAMING_DOCUMENT_ROOT_H

#include "framing/scan.h"

#include <stdatomic.h>

/* An element that a key would match again. */
typedef struct {
    size_t depth; /* the elements open around it */
    slice name;
    const char *key;
} settled_name;

/* It lasts as long as the last copy of the framing that holds it, and borrows from the keys. */
struct document_root {
    atomic_size_t other_holders;
    bool is_record; /* each record is a document, so the rest is unused */
    buffer outline; /* see fields/outline.h; empty if the file has no document */
    uint64_t settled_at;
    ARRAY_OF(settled_name) names;
};

/* Whether the scan is at bytes that the outline has not seen. One from a guess does not know, and leaves
 * that to the seam. */
static inline bool document_root_is_passed(const framing *f, const scan *s) {
    return !f->root->is_record && (s->speculative || s->offset + s->at >= f->root->settled_at);
}

/* ROOT may be NULL. */
static inline void document_root_hold(document_root *root) {
    if (root != NULL) {
        atomic_fetch_add(&root->other_holders, 1);
    }
}

void document_root_release(document_root *root);

#endif
