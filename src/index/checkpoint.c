#include "index/checkpoint.h"

#include "source/restart.h"

#include <xxhash.h>

enum { HASH_REACH = 128 };

bool checkpoints_coincide(const checkpoint *a, const checkpoint *b) {
    bool same_place =
        a->decoded ? restart_points_coincide(&a->point, &b->point) && checkpoint_lead(a) == checkpoint_lead(b)
                   : a->at.offset == b->at.offset;
    return same_place && a->at.after_cr == b->at.after_cr &&
           memcmp(&a->at.state, &b->at.state, sizeof a->at.state) == 0;
}

bool checkpoint_suits(const checkpoint *mark, stream *bytes) {
    return bytes->read_at != NULL ? !mark->decoded : mark->decoded && stream_can_restart(bytes);
}

recut_status checkpoint_hash(stream *bytes, const checkpoint *mark, uint64_t *hash, recut_error *err) {
    stream *stored = mark->decoded ? stream_stored(bytes) : bytes;
    uint8_t around[2 * HASH_REACH];
    uint64_t address = checkpoint_address(mark);
    uint64_t begin = address - min_size(address, HASH_REACH);
    size_t length = min_size(address + HASH_REACH, stored->size) - min_size(begin, stored->size);
    if (length > 0) {
        TRY(stored->read_at(stored, begin, around, length, err));
    }
    *hash = XXH64(around, length, 0);
    return RECUT_OK;
}
