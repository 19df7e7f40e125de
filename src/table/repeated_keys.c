#include "table/repeated_keys.h"

#include <stdlib.h>
#include <xxhash.h>

/* Keys are told apart by hashes of 128 bits, so that none need be kept. */
recut_status object_has_sound_keys(field_decoder *d, const field *object, bool *are_sound, recut_error *err) {
    buffer *hashes = &d->markup;
    hashes->length = 0;
    member_walk w;
    members_begin(&w, d->framing, object);
    recut_status status = RECUT_OK;
    while ((status = members_next(&w, d, err)) == RECUT_OK && is_valid_name(w.name)) {
        const XXH128_hash_t hash = XXH3_128bits(w.name.data, w.name.length);
        TRY(buffer_append(hashes, &hash, sizeof hash, err));
    }
    *are_sound = status == RECUT_END;
    const size_t size = sizeof(XXH128_hash_t);
    if (hashes->length > size) {
        qsort(hashes->data, hashes->length / size, size, XXH128_cmp);
    }
    for (size_t at = size; *are_sound && at < hashes->length; at += size) {
        *are_sound = memcmp(hashes->data + at - size, hashes->data + at, size) != 0;
    }
    return status == RECUT_END || status == RECUT_BAD_RECORD ? RECUT_OK : status;
}
