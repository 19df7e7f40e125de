#include "plan/index_in_order.h"

#include "base/escape.h"
#include "framing/footer/trailer.h"
#include "index/window.h"
#include "source/source.h"

/* A checkpoint is taken at the first chance once this much is decoded, if the index can afford it. */
enum { CHANCE_SPACING = 64 * 1024, DECODED_SPACING = 2 * 1024 * 1024 };

/* An index takes at most 1% of the file. Every reading loads it whole, so its windows are bounded too. */
enum { STORED_PER_INDEX_BYTE = 100, MOST_WINDOW_BYTES = 32 << 20, ENTRY_BYTES = 256 };

typedef struct {
    cut_index *index;
    bool dense;   /* a small split size was asked for, and outweighs the spacing and the 1% */
    bool waiting; /* for a cut after NEXT's point */
    checkpoint next;
    size_t window_size; /* of the last that was deflated: a good guess at the next */
} builder;

static const checkpoint *last_of(const cut_index *index) {
    return &index->checkpoints.items[index_length(index) - 1];
}

static bool affords(const builder *b, const restart_point *point, size_t window_bytes) {
    const cut_index *index = b->index;
    uint64_t rate = max_size(b->dense ? 0 : STORED_PER_INDEX_BYTE, index->file.size / MOST_WINDOW_BYTES);
    uint64_t bytes = window_bytes + (index_length(index) + 1) * ENTRY_BYTES;
    return bytes * rate <= point->stored_bit / 8 && bytes <= MOST_WINDOW_BYTES;
}

static recut_status take_point(void *context, const restart_point *point, const uint8_t *window,
                               recut_error *err) {
    builder *b = context;
    buffer *windows = &b->index->windows;
    const checkpoint *last = last_of(b->index);
    if (b->waiting || point->decoded <= last->at.offset ||
        (!b->dense && point->decoded - last->point.decoded < DECODED_SPACING) ||
        !affords(b, point, windows->length + b->window_size)) {
        return RECUT_OK;
    }
    b->next = (checkpoint){.decoded = true, .point = *point};
    TRY(window_deflate(window, &b->next, windows, err));
    b->window_size = b->next.window_size;
    b->waiting = affords(b, point, windows->length);
    windows->length -= b->waiting ? 0 : b->window_size;
    return RECUT_OK;
}

static recut_status add_next(builder *b, const plan_task_file *file, recut_error *err) {
    b->next.at = *cursor_position(file->cursor);
    b->waiting = false;
    TRY(checkpoint_hash(file->bytes, &b->next, &b->next.hash, err));
    return ARRAY_APPEND(b->index->checkpoints, &b->next, err);
}

static recut_status read_all(builder *b, const plan_task_file *file, recut_error *err) {
    cursor *c = file->cursor;
    TRY(add_next(b, file, err));
    TRY(cursor_restart(c, &b->next.point, NULL, &cursor_input(c)->start, CURSOR_TO_THE_END, err));
    for (const batch *read = NULL;;) {
        TRY(cursor_next(c, &read, err));
        progress_advance(file->quiet.options->progress, 0, read->count);
        if (b->waiting && !read->last && cursor_position(c)->offset >= b->next.point.decoded) {
            TRY(add_next(b, file, err));
        }
    }
}

recut_status index_in_order(plan_task_file *file, cut_index *index, recut_error *err) {
    const input *in = cursor_input(file->cursor);
    const recut_options *options = file->quiet.options;
    builder b = {.index = index, .dense = options->split_size < MIB, .next.decoded = true};
    if (!checkpoint_suits(&b.next, file->bytes)) {
        return FAIL(err, RECUT_USAGE,
                    "%s: a file of this kind can only be read from its start, so it takes no index",
                    ESCAPED(in->name));
    }
    index->file.signature = framing_signature(&in->framing);
    index->file.decoding = index_decoding(options);
    index->interval = min_size(options->split_size, CHANCE_SPACING);
    stream_listen(file->bytes, &(restart_listener){index->interval, index->interval, true, take_point, &b});
    recut_status status = read_all(&b, file, err);
    stream_listen(file->bytes, NULL);
    TRY(status == RECUT_END ? RECUT_OK : status);
    TRY(source_check_at_end(file->bytes, options, in->name, err));
    index->stats = cursor_stats(file->cursor);
    index->text_size = cursor_position(file->cursor)->offset;
    if (index->text_size > in->start.offset) {
        TRY(framing_check_at_end(&in->framing, index->stats, in->name, err));
    }
    return trailer_check(&in->framing, &index->stats, in->name, err);
}
