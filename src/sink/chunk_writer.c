#include "sink/chunk_writer.h"

#include "base/os.h"
#include "base/pipeline.h"

#include <stdlib.h>

enum { CHUNKS_PER_THREAD = 2 };

typedef struct {
    side_task task; /* first, so that it can be taken for the whole */
    const compressor *codec;
    packed_chunk chunk;
    bool failed; /* for lack of memory */
} slot;

/* Chunks are numbered from 0, and TAKEN <= FULL <= TAKEN + the slot count. Chunk FULL is being filled. */
struct chunk_writer {
    const compressor *codec;
    packed_taker *take;
    void *context;
    size_t threads;
    slot *ring; /* made by the first write */
    uint64_t taken, full;
    packed_stream stream;
};

static size_t slot_count(const chunk_writer *w) {
    return w->threads * CHUNKS_PER_THREAD;
}

static slot *slot_of(const chunk_writer *w, uint64_t number) {
    return &w->ring[number % slot_count(w)];
}

chunk_writer *chunk_writer_new(const compressor *codec, packed_taker *take, void *context) {
    chunk_writer *w = os_malloc(sizeof *w);
    if (w != NULL) {
        *w = (chunk_writer){.codec = codec, .take = take, .context = context, .threads = 1};
    }
    return w;
}

void chunk_writer_use_threads(chunk_writer *w, size_t threads, uint64_t memory) {
    size_t each = w->codec->working_bytes + w->codec->chunk_bytes * 2 * CHUNKS_PER_THREAD;
    w->threads = max_size(1, min_size(threads, memory / each));
}

static void compress_slot(side_task *task) {
    slot *s = (slot *)task;
    recut_error ignored;
    s->failed = s->codec->compress(&s->chunk, &ignored) != RECUT_OK;
}

static side_task *pending_task(void *owner, size_t index) {
    const chunk_writer *w = owner;
    return &slot_of(w, w->taken + index)->task;
}

static recut_status take_oldest(chunk_writer *w, recut_error *err) {
    slot *s = slot_of(w, w->taken);
    TRY(side_task_await_first(w->threads, w->full - w->taken, pending_task, w, err));
    if (s->failed) {
        return FAIL_MEMORY(err);
    }
    TRY(w->codec->join != NULL ? w->codec->join(&w->stream, &s->chunk, err) : RECUT_OK);
    TRY(w->take(w->context, buffer_slice(&s->chunk.packed), err));
    w->stream.length += s->chunk.plain.length;
    s->chunk.plain.length = s->chunk.packed.length = 0;
    w->taken++;
    return RECUT_OK;
}

static void submit(chunk_writer *w) {
    slot *s = slot_of(w, w->full++);
    s->codec = w->codec;
    side_task_offer(&s->task, compress_slot);
}

static recut_status begin(chunk_writer *w, recut_error *err) {
    if (w->ring != NULL) {
        return RECUT_OK;
    }
    w->ring = os_calloc(slot_count(w), sizeof(slot));
    if (w->ring == NULL) {
        return FAIL_MEMORY(err);
    }
    return w->take(w->context, w->codec->header, err);
}

recut_status chunk_writer_write(chunk_writer *w, slice text, recut_error *err) {
    TRY(begin(w, err));
    while (text.length > 0) {
        if (w->full - w->taken == slot_count(w)) {
            TRY(take_oldest(w, err));
        }
        buffer *plain = &slot_of(w, w->full)->chunk.plain;
        size_t length = min_size(text.length, w->codec->chunk_bytes - plain->length);
        TRY(buffer_reserve(plain, w->codec->chunk_bytes - plain->length, err));
        TRY(buffer_append(plain, text.data, length, err));
        text = (slice){text.data + length, text.length - length};
        if (plain->length == w->codec->chunk_bytes) {
            submit(w);
        }
    }
    return RECUT_OK;
}

recut_status chunk_writer_finish(chunk_writer *w, recut_error *err) {
    TRY(begin(w, err));
    if (w->full - w->taken < slot_count(w) && slot_of(w, w->full)->chunk.plain.length > 0) {
        submit(w);
    }
    while (w->taken < w->full) {
        TRY(take_oldest(w, err));
    }
    buffer trailer = {0};
    recut_status status = w->codec->end(&w->stream, &trailer, err);
    status = status == RECUT_OK ? w->take(w->context, buffer_slice(&trailer), err) : status;
    buffer_free(&trailer);
    return status;
}

void chunk_writer_free(chunk_writer *w) {
    if (w == NULL) {
        return;
    }
    for (size_t i = 0; w->ring != NULL && i < slot_count(w); i++) {
        side_task_withdraw(&w->ring[i].task);
        buffer_free(&w->ring[i].chunk.plain);
        buffer_free(&w->ring[i].chunk.packed);
    }
    buffer_free(&w->stream.index);
    free(w->ring);
    free(w);
}
