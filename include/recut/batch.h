/* recut: records in batches, framed and formatted on several threads. */
#ifndef RECUT_BATCH_H
#define RECUT_BATCH_H

#include <recut/source.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It reads ahead on as many threads as the option "jobs" says. One thread may use it at a time. */
typedef struct recut_batch_reader recut_batch_reader;

/* Records of one file, in order. Each file gives at least one batch, and only its first may be empty.
 * Only the library makes these; later releases may add members at the end. */
typedef struct {
    const recut_record *const *records; /* each as recut_reader_next would give it */
    size_t count;
    const char *file;
    const char *framing; /* the name of the option that would choose it, such as "csv"; it lasts for good */
    /* The file's header row, without its end and in the form of the records; NULL if there is none, or the
     * form has none. Not NUL-terminated. */
    const char *header;
    size_t header_length;
} recut_batch;

/* Checks the options and lists the files; reading starts at the first recut_batch_reader_next. OPTIONS may be
 * NULL. On failure *READER is NULL. */
RECUT_API recut_status recut_batch_reader_open(const recut_options *options, recut_source *source,
                                               recut_batch_reader **reader, recut_error *error);

/* Returns RECUT_OK, RECUT_END or a failure, which comes after all the records before it. Once it is not
 * RECUT_OK, the reader's threads have ended and later calls return the same. *NEXT and what it points to
 * last until the next call on READER. The "rejects" file is there by the time of RECUT_END. */
RECUT_API recut_status recut_batch_reader_next(recut_batch_reader *reader, const recut_batch **next,
                                               recut_error *error);

/* May be called at any point: it stops the threads, and waits for them. */
RECUT_API void recut_batch_reader_close(recut_batch_reader *reader);

#ifdef __cplusplus
}
#endif

#endif
