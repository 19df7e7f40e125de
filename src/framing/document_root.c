#include "framing/document_root.h"

#include <stdlib.h>

void document_root_release(document_root *root) {
    if (root != NULL && atomic_fetch_sub(&root->other_holders, 1) == 0) {
        buffer_free(&root->outline);
        buffer_free(&root->names.bytes);
        free(root);
    }
}
