#include "base/os.h"
#include "shuffle/prefetcher.h"

#include <stdlib.h>

struct shuffle_reader {
    prefetcher *prefetcher;
    progress *progress;
    sorted_block block;
    shuffle_counts counts;
    /* For pairs: */
    size_t next;       /* in the block's text */
    bool key_is_taken; /* that of the next pair, if it has one */
    buffer key;
};

recut_status shuffle_reader_open(shuffle *s, size_t partition, shuffle_reader **opened, recut_error *err) {
    shuffle_reader *r = *opened = os_calloc(1, sizeof *r);
    if (r == NULL) {
        return FAIL_MEMORY(err);
    }
    r->progress = s->plan.progress;
    recut_status status = prefetcher_open(s, partition, &r->prefetcher, err);
    if (status != RECUT_OK) {
        shuffle_reader_close(r);
        *opened = NULL;
    }
    return status;
}

static recut_status next_block(shuffle_reader *r, recut_error *err) {
    r->next = 0;
    do {
        TRY(prefetcher_next(r->prefetcher, &r->block, err));
        r->counts.pairs += r->block.counts.pairs;
        r->counts.keys += r->block.counts.keys;
        progress_advance(r->progress, r->block.bytes, r->block.counts.pairs);
    } while (r->block.text.length == 0);
    return RECUT_OK;
}

recut_status shuffle_next_text(shuffle_reader *r, slice *text, recut_error *err) {
    TRY(next_block(r, err));
    *text = buffer_slice(&r->block.text);
    return RECUT_OK;
}

static inline recut_status peek(shuffle_reader *r, pair *next, recut_error *err) {
    if (r->next == r->block.text.length) {
        TRY(next_block(r, err));
    }
    *next = pair_read(r->block.text.data + r->next);
    return RECUT_OK;
}

recut_status shuffle_next_value(shuffle_reader *r, slice *value, recut_error *err) {
    pair next;
    TRY(peek(r, &next, err));
    if (next.tag != 0 && !r->key_is_taken) {
        return RECUT_END;
    }
    r->key_is_taken = false;
    r->next = (size_t)(pair_end(next) - r->block.text.data);
    *value = pair_value(next);
    return RECUT_OK;
}

recut_status shuffle_next_key(shuffle_reader *r, slice *key, recut_error *err) {
    recut_status status;
    slice passed;
    do {
        status = shuffle_next_value(r, &passed, err);
    } while (status == RECUT_OK);
    pair next;
    TRY(status == RECUT_END ? peek(r, &next, err) : status);
    r->key.length = 0;
    TRY(buffer_append(&r->key, next.key, next.key_length, err));
    r->key_is_taken = true;
    *key = buffer_slice(&r->key);
    return RECUT_OK;
}

shuffle_counts shuffle_reader_counts(const shuffle_reader *r) {
    return r->counts;
}

void shuffle_reader_close(shuffle_reader *r) {
    if (r != NULL) {
        prefetcher_close(r->prefetcher);
        buffer_free(&r->block.text);
        buffer_free(&r->key);
        free(r);
    }
}
