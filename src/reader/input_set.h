/* The inputs of one run: their files, their framing and their rejects file, read in parallel. */
#ifndef RECUT_READER_INPUT_SET_H
#define RECUT_READER_INPUT_SET_H

#include "reader/read_config.h"
#include "sink/sink.h"
#include "source/listing.h"
#include "source/restart.h"

/* Opens the stored bytes of file INDEX, or leaves *STORED NULL to have its path opened. */
typedef struct {
    recut_status (*open)(void *context, size_t index, const cancel_token *stopping, stream **stored,
                         recut_error *err);
    void *context;
    bool (*is_read_once)(void *context, size_t index); /* needed only by reader/replay.h */
} stored_opener;

struct consumer;
struct input_set;

/* Reads IN in place of input_set_read, and gives USE only some of the records. IN is a copy with no chooser.
 */
typedef struct {
    recut_status (*read)(void *context, struct input_set *in, const struct consumer *use, recut_error *err);
    void *context;
} record_chooser;

typedef struct input_set {
    listing files;
    stored_opener opener;   /* zeros if all the files are paths */
    slice directory;        /* that was put before relative paths, and that their names leave out; or empty */
    record_chooser chooser; /* zeros for all the records */
    read_config config;
    sink *rejects;              /* NULL without the option */
    struct input_set *original; /* whose rejects these are, in a copy that is read in another way too */
    reject_limit limit;
    uint64_t rejected_bytes;
    buffer reject_line;
    bool finished;
    bool ignores_index; /* else a gzip file is decoded ahead from the restart points in its index */
} input_set;

/* What records and messages call file INDEX. */
static inline const char *input_set_name(const input_set *in, size_t index) {
    const char *path = in->files.paths[index];
    return path + (in->directory.length > 0 && starts_with(slice_of(path), in->directory)
                       ? in->directory.length
                       : 0);
}

/* Fails if the output and the rejects would go to one file, however it is spelled. */
recut_status refuse_shared_output(const recut_options *options, recut_error *err);

/* Borrows OPTIONS, and refuses an "output" or "rejects" that is one of the inputs. *IN must not move.
 * Set in->config.validator afterwards if need be. */
recut_status input_set_open(const recut_options *options, const char *const *inputs, size_t input_count,
                            input_set *in, recut_error *err);

/* The same for an *IN that is zeros but for its files and its opener. */
recut_status input_set_open_listed(const recut_options *options, input_set *in, recut_error *err);

/* The same with no files, for bytes that the caller reads with a cursor. NAME chooses the framing. */
recut_status input_set_open_unlisted(const recut_options *options, const char *name, input_set *in,
                                     recut_error *err);

/* As source_open, for file INDEX. *BYTES starts as NULL. */
recut_status input_set_open_file(const input_set *in, size_t index, const cancel_token *stopping,
                                 stream **bytes, recut_error *err);

/* Publishes the rejects file and gives its count as a warning. Fails if there are too many; the file is then
 * published too, since it says why. */
recut_status input_set_finish(input_set *in, recut_error *err);

/* For a reading that has come to the end of every file: fails in that way now, before any result is made. */
recut_status input_set_judge_rejects(const input_set *in, recut_error *err);

/* Publishes them if STATUS says that a pipe was closed. That ends a run quietly, yet what was printed lacks
 * the bad records. Returns STATUS, or a new failure. */
recut_status input_set_finish_if_cut_off(input_set *in, recut_status status, recut_error *err);

/* Safe on all zeros and after a failed open. */
void input_set_close(input_set *in);

/* What is done with accepted batches. Each passes through WORK and then COMMIT with the same SCRATCH, which
 * starts as zeros and is reused as it was left, or freed and zeroed after a long batch. Either may be NULL. A
 * batch and its input last until COMMIT returns. RECUT_END from COMMIT ends the reading early, as a success.
 */
typedef struct consumer {
    void *context;
    /* On several threads at once, in any order. It may run for a batch that is never committed. */
    recut_status (*work)(void *context, const batch *b, void *scratch, recut_error *err);
    /* One at a time, in the order of the files and of their bytes. */
    recut_status (*commit)(void *context, const batch *b, void *scratch, recut_error *err);
    size_t scratch_size;
    void (*free_scratch)(void *context, void *scratch); /* or NULL */
    const cancel_token
        *stopping; /* NULL, or a child of the options' cancel token: cancelling it ends the reading too */
    /* NULL, or where the bytes that were used end, once COMMIT has given RECUT_END; see early_stop.h. */
    const uint64_t *used_end;
    size_t threads; /* 0 for the options' */
} consumer;

/* The ranges that are under way at once, each with two scratches. */
enum { RANGES_PER_THREAD = 4 };

/* Reads every file. A failure comes after all the batches before it were committed.
 * It begins the phase "reading" of the options' progress, and advances it. */
recut_status input_set_read(const input_set *in, const consumer *use, recut_error *err);

#endif
