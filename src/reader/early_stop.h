/* A compressed file gives its bytes before the checksum that covers them. So a reading that stops early goes
 * on to that checksum, unless it is far away. */
#ifndef RECUT_READER_EARLY_STOP_H
#define RECUT_READER_EARLY_STOP_H

#include "reader/range.h"

#define CHECKSUM_REACH (64 * MIB)

typedef struct {
    uint64_t end;    /* of the bytes that were used */
    uint64_t needed; /* the same among those that the checksums cover */
} early_stop;

/* LAST is the range with which the bytes up to END were accepted. */
static inline early_stop early_stop_at(uint64_t end, const range *last) {
    return (early_stop){end, last->checks.transcoded > 0 ? last->checks.transcoded : end};
}

/* For that range and then each next one: whether the reading may end, even if R is broken. */
static inline bool early_stop_is_due(early_stop stop, const range *r) {
    return r->checks.passed >= stop.needed || r->final || r->offset > stop.end + CHECKSUM_REACH;
}

#endif
