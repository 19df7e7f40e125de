/* A file that is both compressed and transcoded has the restart points of its compression. From each, the
 * bytes up to the transcoder's first restart point are passed over. */
#include "source/restart.h"

#include "base/escape.h"
#include "source/decoded_stream.h"

/* The transcoded stream has the decompressed one under it, or else this is NULL. */
static decoded_stream *layer_under(const decoded_stream *d) {
    return stream_is_decoded(d->input.under) ? (decoded_stream *)d->input.under : NULL;
}

static decoded_stream *lowest_layer(stream *s) {
    decoded_stream *d = (decoded_stream *)s;
    return layer_under(d) != NULL ? layer_under(d) : d;
}

stream *stream_stored(stream *s) {
    return stream_is_decoded(s) ? lowest_layer(s)->input.under : s;
}

bool stream_can_restart(stream *s) {
    return stream_is_decoded(s) && stream_stored(s)->read_at != NULL;
}

restart_kind stream_restart_kind(stream *s) {
    const coding *top = ((decoded_stream *)s)->coding;
    const coding *lowest = lowest_layer(s)->coding;
    restart_kind most = top != lowest && top->sync_unit > 1 ? RESTARTS_RECORDED : RESTARTS_SEARCHED;
    most = top->restarts < most ? top->restarts : most;
    return lowest->restarts < most ? lowest->restarts : most;
}

static recut_status hold_pending(void *context, const restart_point *point, const uint8_t *window,
                                 recut_error *err) {
    decoded_stream *d = context;
    pending_point *p = os_malloc(sizeof *p + point->window_length);
    if (p == NULL) {
        return FAIL_MEMORY(err);
    }
    *p = (pending_point){.point = *point};
    memcpy(p->window, window, point->window_length);
    *(d->first_pending != NULL ? &d->last_pending->next : &d->first_pending) = p;
    d->last_pending = p;
    d->leader->stop_bit = min_size(d->leader->stop_bit, 8 * point->decompressed);
    return RECUT_OK;
}

void stream_listen(stream *s, const restart_listener *listener) {
    bool has_points = listener != NULL && stream_restart_kind(s) != RESTARTS_NONE;
    ((decoded_stream *)s)->next_listener = has_points ? *listener : (restart_listener){0};
}

static void start_layer(decoded_stream *d, const restart_point *point, const uint8_t *window,
                        const restart_listener *listener) {
    d->listener = *listener;
    d->unread.length = 0;
    d->progress = NULL;
    decoded_stream_forget_pending(d);
    decoder_start(d->leader, point, window, listener->makes_checkpoints);
    if (listener->take != NULL && layer_under(d) == NULL) {
        d->leader->stop_bit = max_size(8 * min_size(listener->from, NO_BIT / 8),
                                       point->stored_bit + (d->coding->sync_unit == 0));
    }
    d->next_listed = 0;
    decoded_stream_expect_listed(d, point->stored_bit);
}

static void start_layers(decoded_stream *d, const restart_point *point, const uint8_t *window,
                         const restart_listener *listener) {
    decoded_stream *under = layer_under(d);
    if (under == NULL) {
        start_layer(d, point, window, listener);
        return;
    }
    restart_point compressed = *point;
    compressed.decoded = point->decompressed;
    restart_listener holder = {listener->from, listener->spacing, listener->makes_checkpoints,
                               listener->take != NULL ? hold_pending : NULL, d};
    start_layer(under, &compressed, window, &holder);
    start_layer(d, &(restart_point){.stored_bit = 8 * point->decompressed, .decoded = point->decoded}, NULL,
                listener);
    if (point->stored_bit > 0) {
        d->leader->stop_bit = 8 * point->decompressed;
        d->leader->drops_input = true;
    }
}

/* Leaves in *COUNT how many were not there. */
static recut_status drop_bytes(stream *s, uint64_t *count, uint8_t *scratch, recut_error *err) {
    for (size_t got = 1; *count > 0 && got > 0; *count -= got) {
        TRY(s->read(s, scratch, min_size(*count, DECODER_INPUT_BYTES), &got, err));
    }
    return RECUT_OK;
}

recut_status stream_restart(stream *s, const restart_point *point, const uint8_t *window, uint64_t offset,
                            recut_error *err) {
    decoded_stream *d = (decoded_stream *)s;
    start_layers(d, point, window, &d->next_listener);
    uint64_t missing = offset - point->decoded;
    if (missing > 0) {
        buffer scratch = {0};
        TRY(buffer_reserve(&scratch, DECODER_INPUT_BYTES, err));
        recut_status status = drop_bytes(s, &missing, scratch.data, err);
        buffer_free(&scratch);
        TRY(status);
    }
    return missing == 0 ? RECUT_OK
                        : FAIL(err, RECUT_IO,
                               "%s: the file has changed since it was indexed or its splits were planned",
                               ESCAPED(d->coding->name));
}

/* A failure to read the file is not told from damage here, and is met again by whoever reads that part. */
static recut_status try_point(decoded_stream *d, const restart_point *point, uint8_t *scratch, bool *decodes,
                              recut_error *err) {
    decoded_stream *lowest = lowest_layer(&d->stream);
    uint64_t count = DECODER_INPUT_BYTES / 2;
    start_layer(lowest, point, NULL, &(restart_listener){0});
    recut_status status =
        lowest->coding->sync_unit > 0 ? RECUT_OK : drop_bytes(&lowest->stream, &count, scratch, err);
    *decodes = status == RECUT_OK;
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}

static recut_status search(decoded_stream *d, uint64_t from, uint64_t before, uint8_t *scratch,
                           restart_point *point, bool *found, recut_error *err) {
    /* A trial may take a whole block of bzip2. */
    enum { MOST_TRIALS = 64 };
    decoded_stream *lowest = lowest_layer(&d->stream);
    for (size_t trials = 0; from < before && trials < MOST_TRIALS && !*found;) {
        TRY(coding_search(lowest->coding, &lowest->input, FETCH_WAITING, scratch, &from, point, found, err));
        if (*found) {
            from = point->stored_bit / 8 + 1;
            *found = from <= before;
            TRY(*found ? try_point(d, point, scratch, found, err) : RECUT_OK);
            trials++;
        }
    }
    return RECUT_OK;
}

recut_status stream_find_restart(stream *s, uint64_t from, uint64_t before, restart_point *point, bool *found,
                                 recut_error *err) {
    const decoded_stream *d = (decoded_stream *)s;
    *found = false;
    if (stream_restart_kind(s) == RESTARTS_NONE || (layer_under(d) != NULL && d->coding->sync_unit > 1)) {
        return RECUT_OK;
    }
    buffer scratch = {0};
    TRY(buffer_reserve(&scratch, DECODER_INPUT_BYTES, err));
    recut_status status = search((decoded_stream *)s, from, before, scratch.data, point, found, err);
    buffer_free(&scratch);
    return status;
}

static recut_status get_under_lock(void *context, size_t index, restart_point *point, uint8_t *window,
                                   recut_error *err) {
    decoded_stream *d = context;
    pthread_mutex_lock(&d->list_lock);
    recut_status status = d->list.get(d->list.context, index, point, window, err);
    pthread_mutex_unlock(&d->list_lock);
    return status;
}

void stream_use_restarts(stream *s, const restart_list *list) {
    decoded_stream *d = lowest_layer(s);
    if (d->list.free != NULL) {
        d->list.free(d->list.context);
    }
    d->list = *list;
    size_t count = d->coding->restarts == RESTARTS_RECORDED ? list->count : 0;
    d->guarded_list = (restart_list){.count = count, .get = get_under_lock, .context = d};
    d->next_listed = 0;
    decoded_stream_expect_listed(d, 8 * decoder_position(d->leader));
}
