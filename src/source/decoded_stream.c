#include "source/decoded_stream.h"

#include "base/escape.h"

#include <inttypes.h>

static void pop_pending(decoded_stream *d) {
    pending_point *first = d->first_pending;
    d->first_pending = first->next;
    free(first);
}

void decoded_stream_forget_pending(decoded_stream *d) {
    while (d->first_pending != NULL) {
        pop_pending(d);
    }
}

/* Each point of the stream underneath stands for the first of the transcoder's after it. */
static recut_status tell_pending(decoded_stream *d, recut_error *err) {
    decoder *leader = d->leader;
    while (d->first_pending != NULL &&
           d->first_pending->point.decompressed + d->coding->sync_unit <= leader->arrived_bit / 8) {
        d->first_pending->point.decoded = leader->decoded;
        TRY(d->listener.take(d->listener.context, &d->first_pending->point, d->first_pending->window, err));
        pop_pending(d);
    }
    leader->stop_bit = d->first_pending != NULL ? 8 * d->first_pending->point.decompressed : NO_BIT;
    return RECUT_OK;
}

static recut_status tell_listener(decoded_stream *d, recut_error *err) {
    if (stream_is_decoded(d->input.under)) {
        return tell_pending(d, err);
    }
    uint8_t window[RESTART_WINDOW_BYTES];
    restart_point here = decoder_describe(d->leader, window);
    uint64_t spacing = max_size(d->listener.spacing, 1);
    uint64_t passed = here.stored_bit / 8 - d->coding->sync_unit;
    uint64_t next = passed - passed % spacing + min_size(spacing, NO_BIT / 16);
    d->leader->stop_bit = 8 * next;
    return d->listener.take(d->listener.context, &here, window, err);
}

/* The points are in order, but nothing here relies on it for more than speed. */
void decoded_stream_expect_listed(decoded_stream *d, uint64_t after_bit) {
    const restart_list *list = &d->guarded_list;
    decoder *leader = d->leader;
    size_t low = d->next_listed;
    size_t high = list->count;
    leader->limit_bit = NO_BIT;
    for (size_t at = low; low < high; at = low + (high - low) / 2) {
        restart_point point;
        recut_status status = list->get(list->context, at, &point, NULL, &leader->failure);
        if (status != RECUT_OK) {
            leader->outcome = status;
            return;
        }
        if (point.stored_bit > after_bit) {
            high = at;
            d->expected = point;
            leader->limit_bit = point.stored_bit;
        } else {
            low = at + 1;
        }
    }
    d->next_listed = low;
}

/* A chunk that takes the lead was given the next listed point as its limit. */
static void pass_listed_point(decoded_stream *d) {
    const restart_point here = decoder_describe(d->leader, NULL);
    const restart_point *expected = &d->expected;
    bool fits = restart_points_coincide(&here, expected) && here.check == expected->check &&
                here.member_length == expected->member_length;
    if (fits) {
        /* Only several threads are given a list to decode ahead by, and they are to stop where one would. */
        d->leader->checked = d->chunks == NULL ? here.decoded : d->leader->checked;
        if (d->chunks == NULL || !chunk_queue_pass(d->chunks, &d->leader, &here)) {
            d->leader->arrived = NOT_ARRIVED;
        }
        d->next_listed++;
        decoded_stream_expect_listed(d, 0);
    } else if (d->chunks != NULL) {
        chunk_queue_give_up(d->chunks);
        d->leader->arrived = NOT_ARRIVED;
        d->leader->limit_bit = NO_BIT;
    } else {
        d->leader->outcome =
            FAIL(&d->leader->failure, RECUT_IO,
                 "%s: the gzip data before stored byte %" PRIu64
                 " is corrupt, or has changed since it was indexed\n  renew or delete its index",
                 ESCAPED(d->coding->name), expected->stored_bit / 8);
    }
}

static void pass_arrival(decoded_stream *d) {
    decoder *leader = d->leader;
    if (leader->arrived == ARRIVED_AT_LIMIT) {
        pass_listed_point(d);
    } else if (d->chunks != NULL) {
        restart_point here = decoder_describe(leader, NULL);
        chunk_queue_pass(d->chunks, &d->leader, &here);
    } else {
        leader->outcome = tell_listener(d, &leader->failure);
        leader->arrived = NOT_ARRIVED;
    }
}

static size_t give_waiting_bytes(decoded_stream *d, uint8_t *bytes, size_t capacity) {
    if (d->unread.length == 0) {
        return d->chunks != NULL ? chunk_queue_drain(d->chunks, bytes, capacity) : 0;
    }
    size_t length = min_size(d->unread.length, capacity);
    memcpy(bytes, d->unread.data, length);
    d->unread = (slice){d->unread.data + length, d->unread.length - length};
    return length;
}

static size_t give(decoded_stream *d, fetch_mode mode, uint8_t *bytes, size_t capacity) {
    if (d->chunks != NULL) {
        chunk_queue_supply(d->chunks, d->leader);
    }
    size_t got = 0;
    for (bool goes_on = true; goes_on && got < capacity;) {
        size_t waiting = give_waiting_bytes(d, bytes + got, capacity - got);
        got += waiting;
        if (waiting == 0 && d->leader->outcome == RECUT_OK && d->leader->arrived != NOT_ARRIVED) {
            pass_arrival(d);
        } else if (waiting == 0) {
            got +=
                decoder_run(d->leader, &d->input, got > 0 ? FETCH_READY : mode, bytes + got, capacity - got);
            goes_on = d->leader->outcome == RECUT_OK && d->leader->arrived != NOT_ARRIVED;
        }
    }
    uint64_t position = max_size(decoder_position(d->leader), d->counted);
    progress_advance(d->progress, position - d->counted, 0);
    d->counted = position;
    return got;
}

static recut_status decoded_read(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    decoded_stream *d = (decoded_stream *)s;
    *got = give(d, FETCH_WAITING, bytes, capacity);
    if (*got > 0 || d->leader->outcome == RECUT_END) {
        return RECUT_OK;
    }
    *err = d->leader->failure;
    return d->leader->outcome;
}

static size_t decoded_read_ready(stream *s, uint8_t *bytes, size_t capacity) {
    return give((decoded_stream *)s, FETCH_READY, bytes, capacity);
}

static stream_checks decoded_checks(stream *s) {
    const decoded_stream *d = (decoded_stream *)s;
    return d->coding->has_checksums
               ? (stream_checks){.passed = d->leader->checked}
               : (stream_checks){stream_checks_of(d->input.under).passed, decoder_position(d->leader)};
}

static void decoded_close(stream *s) {
    decoded_stream *d = (decoded_stream *)s;
    chunk_queue_close(d->chunks);
    decoder_close(d->leader);
    decoded_stream_forget_pending(d);
    if (d->list.free != NULL) {
        d->list.free(d->list.context);
    }
    pthread_mutex_destroy(&d->list_lock);
    coded_input_close(&d->input);
    free(d->coding);
    free(d);
}

recut_status decoded_stream_push(stream **s, coding *c, progress *bytes_read, recut_error *err) {
    decoded_stream *d = os_malloc(sizeof *d);
    if (d == NULL) {
        free(c);
        return FAIL_MEMORY(err);
    }
    *d = (decoded_stream){.stream = {.read = decoded_read,
                                     .read_ready = decoded_read_ready,
                                     .checks = decoded_checks,
                                     .close = decoded_close},
                          .coding = c,
                          .input = {.under = *s, .lock = PTHREAD_MUTEX_INITIALIZER},
                          .progress = (*s)->read_at != NULL ? bytes_read : NULL,
                          .list_lock = PTHREAD_MUTEX_INITIALIZER};
    *s = &d->stream;
    TRY(decoder_open(c, &d->leader, err));
    decoder_start(d->leader, &(restart_point){0}, NULL, false);
    return RECUT_OK;
}

bool stream_is_decoded(const stream *s) {
    return s->read == decoded_read;
}

void decoded_stream_unread(stream *s, slice head) {
    decoded_stream *d = (decoded_stream *)s;
    memcpy(d->head, head.data, head.length);
    d->unread = (slice){d->head, head.length};
}
