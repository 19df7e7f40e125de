/* A check over the blocks of a member, of the kind that bzip2 stores: each block's value is folded into the
 * rotated sum. That is linear, so a decoder can begin in the middle and be given the true start afterwards.
 */
#ifndef RECUT_CODEC_RUNNING_CHECK_H
#define RECUT_CODEC_RUNNING_CHECK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t value;
    bool is_known;   /* else VALUE takes what came before the decoder's start for 0 */
    uint32_t blocks; /* since that start */
    bool has_demand; /* the first member ended, and was right only if DEMAND came before */
    uint32_t demand;
} running_check;

static inline uint32_t rotate_left(uint32_t value, uint32_t by) {
    return value << (by & 31) | value >> (-by & 31);
}

static inline void running_check_add(running_check *c, uint32_t block_value) {
    c->value = rotate_left(c->value, 1) ^ block_value;
    c->blocks++;
}

/* At the end of a member: false if it is known to differ from STORED. */
static inline bool running_check_end(running_check *c, uint32_t stored) {
    bool may_be_right = !c->is_known || c->value == stored;
    if (!c->is_known) {
        c->has_demand = true;
        c->demand = rotate_left(c->value ^ stored, -c->blocks);
    }
    c->is_known = true;
    c->value = 0;
    return may_be_right;
}

/* False if the first member has ended, and BEFORE makes it wrong. */
static inline bool running_check_follow(running_check *c, uint32_t before) {
    if (!c->is_known) {
        c->value ^= rotate_left(before, c->blocks);
        c->is_known = true;
    }
    return !c->has_demand || c->demand == before;
}

#endif
