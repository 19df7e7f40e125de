/* The elements around XML records that a file's start showed, where that alone chose the records. Any other
 * may be a further kind of record, which the choice would lose. */
#ifndef RECUT_OPTIONS_SAMPLED_NAMES_H
#define RECUT_OPTIONS_SAMPLED_NAMES_H

#include "base/bytes.h"

/* Plain, so that it is copied with the options. All zeros allows every name. */
typedef struct {
    bool is_exhaustive;
    size_t count;
    uint64_t hashes[64];
} sampled_names;

/* False if there is no room. */
bool sampled_names_add(sampled_names *names, slice name);

bool sampled_names_allow(const sampled_names *names, slice name);

#endif
