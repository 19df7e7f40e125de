#include "options/sampled_names.h"

#include <xxhash.h>

static bool has_hash(const sampled_names *names, uint64_t hash) {
    for (size_t i = 0; i < names->count; i++) {
        if (names->hashes[i] == hash) {
            return true;
        }
    }
    return false;
}

bool sampled_names_add(sampled_names *names, slice name) {
    const uint64_t hash = XXH3_64bits(name.data, name.length);
    if (!has_hash(names, hash) && names->count < COUNT_OF(names->hashes)) {
        names->hashes[names->count++] = hash;
    }
    return has_hash(names, hash);
}

bool sampled_names_allow(const sampled_names *names, slice name) {
    return !names->is_exhaustive || has_hash(names, XXH3_64bits(name.data, name.length));
}
