/* Input that can be read only once, made to serve several passes: what the early ones take is kept, in memory
 * and then in a temporary file, and the last reads that again before it goes on. */
#ifndef RECUT_READER_REPLAY_H
#define RECUT_READER_REPLAY_H

#include "reader/input_set.h"

/* Starts as zeros, and must not move. One pass uses it at a time. */
typedef struct {
    bool spools_soon; /* so as to leave the memory to others; set it before the opening */
    bool *read_once;  /* for each file */
    /* The rest is zeros if none is. */
    listing files;
    struct replayed_file *replays;
    atomic_bool is_claimed; /* by the last pass */
} replay_set;

typedef struct {
    replay_set *set;
    stored_opener opener; /* that it stands before */
    bool is_last;
} replay_pass;

/* For the files and the opener of IN, none of which has been read. It borrows TMP, the folder. Free S even
 * after a failure. */
recut_status replay_set_open(replay_set *s, const input_set *in, const char *tmp, recut_error *err);

/* Has IN, a set of the same files, read them through S. IN borrows *PASS. Only one pass may be the last. */
recut_status replay_set_serve(replay_set *s, input_set *in, bool is_last, replay_pass *pass,
                              recut_error *err);

void replay_set_free(replay_set *s);

#endif
