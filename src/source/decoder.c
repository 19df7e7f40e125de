#include "source/decoder.h"

#include <assert.h>

/* A step that asks for more input has less than this: the longest header of an xz block. */
enum { MOST_LEFT_OVER = 1024 };

recut_status decoder_open(const coding *c, decoder **opened, recut_error *err) {
    *opened = NULL;
    decoder *d = os_malloc(sizeof *d + MOST_LEFT_OVER + DECODER_INPUT_BYTES);
    if (d == NULL) {
        return FAIL_MEMORY(err);
    }
    d->coding = c;
    recut_status status = c->type->open(c, &d->state, err);
    if (status != RECUT_OK) {
        free(d);
        return status;
    }
    *opened = d;
    return RECUT_OK;
}

void decoder_start(decoder *d, const restart_point *point, const uint8_t *window, bool makes_checkpoints) {
    *d = (decoder){.coding = d->coding,
                   .state = d->state,
                   .stop_bit = NO_BIT,
                   .limit_bit = NO_BIT,
                   .decoded = point->decoded,
                   .fetched = point->stored_bit / 8,
                   .sync_bit = NO_BIT,
                   .transfer = {.in = d->input}};
    d->outcome = d->coding->type->start(d->state, point, window, makes_checkpoints, &d->failure);
}

static uint64_t byte_after(uint64_t bit) {
    return bit / 8 + (bit % 8 != 0);
}

/* False if nothing has come. A file is cut into the same pieces wherever decoding began, since how far a
 * library gets into damaged data can depend on them. */
static bool refill(decoder *d, coded_input *in, fetch_mode mode) {
    transfer *t = &d->transfer;
    assert(t->in_left <= MOST_LEFT_OVER);
    memmove(d->input, t->in, t->in_left);
    t->in = d->input;
    size_t got = 0;
    d->outcome = coded_input_fetch(in, mode, d->fetched, d->input + t->in_left,
                                   DECODER_INPUT_BYTES - d->fetched % DECODER_INPUT_BYTES, &got, &t->last,
                                   &d->failure);
    t->in_left += got;
    d->fetched += got;
    return got > 0 || t->last;
}

/* Seeks the stop's restart point in the input. Returns how far a step may go without passing it. */
static uint64_t seek_sync(decoder *d) {
    uint64_t from = max_size(byte_after(d->stop_bit), decoder_position(d));
    restart_point point;
    if (d->sync_bit == NO_BIT && from < d->fetched) {
        slice rest = {d->transfer.in + (from - decoder_position(d)), d->fetched - from};
        d->sync_bit =
            d->coding->type->find(d->coding, rest, rest.length, from, &point) ? point.stored_bit : NO_BIT;
    }
    return byte_after(d->sync_bit);
}

/* Keeps what may be the start of a code unit. */
static void drop_input(const decoder *d, transfer *t) {
    bool is_all_needless = d->sync_bit != NO_BIT || t->last;
    transfer_leave(t, is_all_needless ? 0 : min_size(t->in_left, d->coding->sync_unit - 1), t->out_left);
}

static void arrive(decoder *d, arrival how, uint64_t bit) {
    d->arrived = how;
    d->arrived_bit = bit;
    d->sync_bit = NO_BIT;
    d->drops_input = false;
}

/* Takes one step, on the input before the limit or the point that was found. False if it needs more input. */
static bool step(decoder *d) {
    transfer *t = &d->transfer;
    uint64_t position = decoder_position(d);
    uint64_t sync = d->coding->sync_unit > 0 ? seek_sync(d) : byte_after(NO_BIT);
    uint64_t bound = max_size(min_size(sync, byte_after(d->limit_bit)), position);
    bool is_bounded = bound <= d->fetched;
    transfer part = {t->in, min_size(t->in_left, bound - position), t->last && !is_bounded, t->out,
                     t->out_left};
    coding_step at = {position, d->decoded, d->stop_bit, NO_BIT, d->checked};
    if (d->drops_input && (part.in_left > 0 || !part.last)) {
        drop_input(d, &part);
    } else {
        d->outcome = d->coding->type->step(d->state, &part, &at, &d->failure);
    }
    bool moved = part.in != t->in || part.out != t->out;
    d->checked = at.checked;
    d->decoded += t->out_left - part.out_left;
    transfer_leave(t, t->in_left - (size_t)(part.in - t->in), part.out_left);
    if (d->outcome != RECUT_OK) {
        return true;
    }
    if (at.arrived_bit != NO_BIT) {
        arrive(d, ARRIVED_AT_STOP, at.arrived_bit);
    } else if (moved || !is_bounded) {
        return moved;
    } else if (bound != sync) {
        arrive(d, ARRIVED_AT_LIMIT, position == byte_after(d->limit_bit) ? d->limit_bit : 8 * position);
    } else if (position == sync) {
        arrive(d, ARRIVED_AT_STOP, d->sync_bit);
    } else {
        /* The bytes before the point are not a whole character, and the step is to see enough to say so. */
        d->stop_bit = d->sync_bit;
        d->sync_bit = NO_BIT;
    }
    return true;
}

size_t decoder_run(decoder *d, coded_input *in, fetch_mode mode, uint8_t *bytes, size_t capacity) {
    transfer *t = &d->transfer;
    t->out = bytes;
    t->out_left = min_size(capacity, TRANSFER_MOST);
    while (decoder_can_run(d) && t->out_left > 0) {
        if (!step(d) && !refill(d, in, mode == FETCH_WAITING && t->out > bytes ? FETCH_READY : mode)) {
            break;
        }
    }
    return (size_t)(t->out - bytes);
}

restart_point decoder_describe(const decoder *d, uint8_t *window) {
    restart_point point = {.stored_bit = d->arrived_bit, .decoded = d->decoded, .decompressed = d->decoded};
    if (d->coding->type->describe != NULL) {
        d->coding->type->describe(d->state, &point, window);
    }
    return point;
}

void decoder_close(decoder *d) {
    if (d != NULL) {
        d->coding->type->close(d->state);
        free(d);
    }
}

recut_status coding_search(const coding *c, coded_input *in, fetch_mode mode, uint8_t *scratch,
                           uint64_t *offset, restart_point *point, bool *found, recut_error *err) {
    slice bytes = {scratch, 0};
    bool ended = false;
    *found = false;
    TRY(coded_input_fetch(in, mode, *offset, scratch, DECODER_INPUT_BYTES, &bytes.length, &ended, err));
    ended |= in->under->read_at != NULL && *offset + bytes.length == in->under->size;
    size_t count = ended ? bytes.length : bytes.length - min_size(bytes.length, RESTART_SEARCH_REACH);
    *found = count > 0 && c->type->find(c, bytes, count, *offset, point);
    if (!*found) {
        *offset = ended ? UINT64_MAX : *offset + count;
    }
    return RECUT_OK;
}
