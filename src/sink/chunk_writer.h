/* Compresses a stream of bytes a chunk at a time. Within a stage of the worker pool, that pool's threads do
 * the work while the caller goes on. Elsewhere, chunks are gathered and then compressed together. */
#ifndef RECUT_SINK_CHUNK_WRITER_H
#define RECUT_SINK_CHUNK_WRITER_H

#include "codec/compressor.h"

typedef struct chunk_writer chunk_writer; /* one thread at a time */

/* Takes the compressed bytes in order, on the thread that writes. */
typedef recut_status packed_taker(void *context, slice bytes, recut_error *err);

/* NULL for lack of memory. */
chunk_writer *chunk_writer_new(const compressor *codec, packed_taker *take, void *context);

/* Before the first write. Fewer threads are used where MEMORY would not hold their chunks. */
void chunk_writer_use_threads(chunk_writer *w, size_t threads, uint64_t memory);

recut_status chunk_writer_write(chunk_writer *w, slice text, recut_error *err);
recut_status chunk_writer_finish(chunk_writer *w, recut_error *err);

/* Accepts NULL. */
void chunk_writer_free(chunk_writer *w);

#endif
