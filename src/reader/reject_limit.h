/* How many bad records a run may set aside: the option "max-rejects". */
#ifndef RECUT_READER_REJECT_LIMIT_H
#define RECUT_READER_REJECT_LIMIT_H

#include "options/options.h"

/* One thread at a time may use it. */
typedef struct {
    uint64_t most; /* UINT64_MAX unless the option is a count */
    uint64_t most_per_million, always_allowed;
    const char *given; /* NULL for the default */
    bool waits_for_end;
    uint64_t accepted, rejected;
    char first_reason[256];
} reject_limit;

/* It borrows from OPTIONS. */
recut_status reject_limit_open(const recut_options *options, reject_limit *limit, recut_error *err);

/* For a run that is to list every bad record: only a limit that was given holds, and only at the end. */
void reject_limit_only_list(reject_limit *limit);

/* Counts a bad record, and fails if it is one too many for a count. */
recut_status reject_limit_add(reject_limit *limit, const char *reason, recut_error *err);

/* A share can be judged only once all is read, since the bad records may all come first. */
recut_status reject_limit_check_at_end(const reject_limit *limit, recut_error *err);

#endif
