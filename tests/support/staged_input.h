/* Bytes in memory that the reader takes for a file, or for a pipe whose reads are short at chosen places. */
#ifndef RECUT_TESTS_SUPPORT_STAGED_INPUT_H
#define RECUT_TESTS_SUPPORT_STAGED_INPUT_H

#include "source/stream.h"

/* With a READ_SIZE of 0 it has random access; otherwise no read gives more than that. It borrows BYTES. */
stream *staged_stream(slice bytes, size_t read_size);

/* Until this is called with NULL, source_open gives a staged stream of *BYTES for any path. */
void stage_input(const slice *bytes, size_t read_size);

#endif
