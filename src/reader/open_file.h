/* One open file: its head is read once, and the rest is handed out as ranges. */
#ifndef RECUT_READER_OPEN_FILE_H
#define RECUT_READER_OPEN_FILE_H

#include "reader/edges/rows.h"
#include "reader/hints.h"
#include "reader/range.h"
#include "source/stream.h"

typedef struct {
    input input;
    stream *bytes;
    uint64_t next;   /* the offset of the next range */
    buffer ahead;    /* what reading the head took from the stream */
    size_t consumed; /* of that */
    bool drained;    /* the stream has nothing more */
    hint_sample hints;
    edge_rows edges;
} open_file;

/* Reads the head. It takes over BYTES and borrows NAME. Close F even if this fails. */
recut_status open_file_init(const read_config *config, const char *name, stream *bytes, open_file *f,
                            recut_error *err);

/* A file whose head has been read, and what a second reading of it would need. */
typedef struct unread_file {
    open_file *file;
    const read_config *config;
    size_t threads;
    const cancel_token *stopping; /* NULL, or a child of the options' cancel token */
} unread_file;

/* Does what the validator's settle_root asks, if anything. */
recut_status open_file_settle_root(const unread_file *file, recut_error *err);

/* Until the first range, these give the bytes after the head that have been taken from the stream, take up to
 * MOST more, and drop those that can be read again. */
slice open_file_ahead(const open_file *f);
recut_status open_file_look_ahead(open_file *f, size_t most, recut_error *err);
void open_file_drop_ahead(open_file *f);

/* The next range is to start at OFFSET. A stream without random access is the caller's to restart there. */
void open_file_move(open_file *f, uint64_t offset);

/* Makes R the next range. Without random access, that reads it; if the read fails, R is empty and broken and
 * ERR describes why, so that the records before the failure can still be given. */
recut_status open_file_next_range(open_file *f, size_t most, range *r, recut_error *err);

/* Reads a range that was handed out, if that did not. Any thread may call it. If its text is not
 * all valid, R ends before the fault and is broken, and ERR describes why. */
recut_status open_file_load_range(const open_file *f, range *r, recut_error *err);

/* Takes the accepted results in order, for the hints and the warnings that rest on a few rows. */
recut_status open_file_take_samples(open_file *f, const read_config *config, const scan_result *accepted,
                                    recut_error *err);

/* ERR describes a failure to read F. If F has been overwritten, which would explain it, says that instead.
 * Returns the code. */
recut_status open_file_explain_failure(const open_file *f, recut_error *err);

/* Makes the checks at the end of a file that was read whole, up to END. */
recut_status open_file_finish(const open_file *f, const read_config *config, uint64_t end, scan_stats stats,
                              recut_error *err);

void open_file_close(open_file *f);

#endif
