/* Reads one stream, or a part of it, batch by batch on the calling thread. */
#ifndef RECUT_READER_CURSOR_H
#define RECUT_READER_CURSOR_H

#include "reader/read_config.h"
#include "source/restart.h"

typedef struct cursor cursor;

#define CURSOR_TO_THE_END UINT64_MAX

/* Reads the head. It takes over BYTES even if it fails, copies NAME and borrows R. */
recut_status cursor_open(const read_config *r, const char *name, stream *bytes, cursor **opened,
                         recut_error *err);

/* The same for a file with random access whose head has been read before. It borrows from KNOWN. */
recut_status cursor_reopen(const read_config *r, const input *known, stream *bytes, cursor **opened,
                           recut_error *err);

const input *cursor_input(const cursor *c);

/* Reads on from FROM up to the first cut at or after STOP. Any cut that another reading of the file passed
 * through, a batch's start for one, is arrived at exactly. It needs random access, and may be called again
 * at any time, even after a failure. The check at the end of the file is then left to the caller. */
void cursor_seek(cursor *c, const cut *from, uint64_t stop);

/* The same for a stream that can restart: FROM lies at or after POINT. */
recut_status cursor_restart(cursor *c, const restart_point *point, const uint8_t *window, const cut *from,
                            uint64_t stop, recut_error *err);

/* Changes the stop to one that the batches have not passed. A restart_listener may call it. */
void cursor_set_stop(cursor *c, uint64_t stop);

/* Returns RECUT_OK, RECUT_END or a failure, which comes after the records before it.
 * *NEXT lasts until the next call on C. Bad records go to the reading's handler before their batch is given.
 */
recut_status cursor_next(cursor *c, const batch **next, recut_error *err);

/* Ends the reading after the last batch, whose bytes up to END were used; see early_stop.h. */
recut_status cursor_stop_early(cursor *c, uint64_t end, recut_error *err);

/* Where the batches given so far end. */
const cut *cursor_position(const cursor *c);

/* Since the last seek. Add these up over a file for framing_type.check_at_end. */
scan_stats cursor_stats(const cursor *c);

/* Empty unless the reading hears of edges. */
const struct edge_rows *cursor_edges(const cursor *c);

/* Proposes a cut at or after OFFSET from at most REACH bytes there, with no line and the number 1. It needs
 * random access and does not move the cursor. LIKE is any true cut before OFFSET, best one after the first
 * record; a framing that counts lines needs LIKE to be at OFFSET, and heeds only its line and after_cr. */
recut_status cursor_guess(cursor *c, uint64_t offset, size_t reach, const cut *like, cut *guessed,
                          guess_quality *quality, recut_error *err);

void cursor_close(cursor *c);

#endif
