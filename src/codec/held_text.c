#include "codec/held_text.h"

#define MOST_PLAIN (2 * MIB)
#define ROOM (32 * KIB)

/* Once PLAIN is full, the room after it serves again and again. */
bool held_text_lend_room(held_text *h, transfer *t) {
    recut_error ignored;
    if (buffer_reserve(&h->plain, ROOM, &ignored) != RECUT_OK) {
        return false;
    }
    t->out = h->plain.data + h->plain.length;
    t->out_left = ROOM;
    return true;
}

static size_t run_length(const uint8_t *bytes, size_t most) {
    size_t length = 1;
    while (length + 8 <= most && memcmp(bytes + length - 1, bytes + length, 8) == 0) {
        length += 8;
    }
    while (length < most && bytes[length] == bytes[0]) {
        length++;
    }
    return length;
}

bool held_text_keep(held_text *h, const transfer *t) {
    size_t written = ROOM - t->out_left;
    if (h->plain.length + ROOM < MOST_PLAIN) {
        h->plain.length += written;
        return true;
    }
    recut_error ignored;
    if (ARRAY_RESERVE(h->runs, written, &ignored) != RECUT_OK) {
        return false;
    }
    byte_run *run = h->runs.items + ARRAY_COUNT(h->runs);
    for (const uint8_t *at = t->out - written; at < t->out; at += run++->length) {
        *run = (byte_run){*at, (uint8_t)run_length(at, min_size((size_t)(t->out - at), UINT8_MAX))};
    }
    h->runs.bytes.length = (size_t)(run - h->runs.items) * sizeof *run;
    return true;
}

bool held_text_give(held_text *h, transfer *t) {
    slice rest = {h->plain.data + h->plain_given, h->plain.length - h->plain_given};
    transfer_give(t, &rest);
    h->plain_given = h->plain.length - rest.length;
    while (t->out_left > 0 && h->runs_given < ARRAY_COUNT(h->runs)) {
        byte_run *run = &h->runs.items[h->runs_given];
        size_t length = min_size(run->length, t->out_left);
        memset(t->out, run->byte, length);
        transfer_leave(t, t->in_left, t->out_left - length);
        run->length -= (uint8_t)length;
        h->runs_given += run->length == 0;
    }
    return rest.length == 0 && h->runs_given == ARRAY_COUNT(h->runs);
}

void held_text_clear(held_text *h) {
    h->plain.length = h->runs.bytes.length = h->plain_given = h->runs_given = 0;
}

void held_text_free(held_text *h) {
    buffer_free(&h->plain);
    buffer_free(&h->runs.bytes);
}
