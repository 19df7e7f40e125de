/* Gives what lies around the records of a file before they are read: first from its head, which the reading
 * then takes up as usual, and as far as need be from a second reading. */
#ifndef RECUT_READER_SURROUNDINGS_H
#define RECUT_READER_SURROUNDINGS_H

#include "reader/open_file.h"

typedef enum { PIECE_BETWEEN, PIECE_RECORD, PIECE_BAD } piece_kind;

/* Takes the pieces of a file in order, each once. RECUT_END says that it has had enough. */
typedef struct {
    recut_status (*take)(void *context, piece_kind kind, uint64_t offset, slice bytes, recut_error *err);
    void *context;
} piece_taker;

/* Returns RECUT_OK once TAKER has had enough or the file has ended, and RECUT_END if that would need a second
 * reading and the file allows none. */
recut_status surroundings_read(const unread_file *file, piece_taker taker, recut_error *err);

#endif
