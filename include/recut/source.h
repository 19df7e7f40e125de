/* recut: the input of a batch reader, a table or an inspection. */
#ifndef RECUT_SOURCE_H
#define RECUT_SOURCE_H

#include <recut/recut.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A list of inputs, which are read in turn: either paths, or bytes and callbacks. Nothing may be added while
 * anything is open on it. Apart from that, threads may share one. */
typedef struct recut_source recut_source;

/* Returns NULL if memory is short. */
RECUT_API recut_source *recut_source_new(void);

/* What is open on SOURCE keeps working. */
RECUT_API void recut_source_free(recut_source *source);

/* PATH is a file, a directory or "-" for standard input. It is copied. */
RECUT_API recut_status recut_source_add_path(recut_source *source, const char *path, recut_error *error);

/* Relative paths are then in DIRECTORY, an absolute path, whatever the current one is when they are read.
 * Records still name them as they were given. It is copied. */
RECUT_API recut_status recut_source_set_directory(recut_source *source, const char *directory,
                                                  recut_error *error);

/* NAME is copied. It serves as a path does: in messages, in records and to choose the framing. NULL stands
 * for "memory". BYTES must stay as they are until all that was opened on SOURCE is closed. */
RECUT_API recut_status recut_source_add_bytes(recut_source *source, const char *name, const void *bytes,
                                              size_t length, recut_error *error);

/* Puts up to CAPACITY bytes, those from OFFSET on, in BYTES, and their number in *LENGTH: 0 only at the end.
 * Returns 0, or an errno that fails the reading with RECUT_IO. It is called on the library's threads, also
 * between calls to the library. Closing and cancelling wait for it to return. */
typedef int recut_read_function(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length);

/* What a read function can be asked for. The values never change. */
typedef enum {
    RECUT_ACCESS_ONCE = 0,     /* each byte once, in order, as from a pipe */
    RECUT_ACCESS_IN_ORDER = 1, /* in order from 0 for each reading; several readings may overlap */
    RECUT_ACCESS_RANDOM = 2    /* any bytes, by several threads at once */
} recut_access;

/* NAME is as above. SIZE is the number of bytes under RECUT_ACCESS_RANDOM, and is otherwise ignored. CONTEXT
 * must last until all that was opened on SOURCE is closed. */
RECUT_API recut_status recut_source_add_callback(recut_source *source, const char *name,
                                                 recut_read_function *read, void *context,
                                                 recut_access access, uint64_t size, recut_error *error);

/* Makes every reading of SOURCE, in hand or later, end with RECUT_CANCELLED. Any thread, or a signal handler,
 * may call it. */
RECUT_API void recut_source_cancel(recut_source *source);

#ifdef __cplusplus
}
#endif

#endif
