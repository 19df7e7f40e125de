#include "base/handoff.h"
#include "base/os.h"
#include "shuffle/block_source.h"

#include <stdlib.h>

struct shuffle_reader {
    block_source source;
    handoff ahead;
    sorted_block ready; /* its slot */
    sorted_block block;
    shuffle_counts counts;
    /* For pairs: */
    size_t next;       /* in the block's text */
    bool key_is_taken; /* that of the next pair, if it has one */
    buffer key;
};

static void count_block(const shuffle *s, const sorted_block *block, shuffle_counts *counts) {
    counts->pairs += block->counts.pairs;
    counts->keys += block->counts.keys;
    progress_advance(s->plan.progress, block->bytes, block->counts.pairs);
}

typedef struct {
    const shuffle *from;
    text_taker to;
    shuffle_counts *counts;
} giving;

static recut_status give_text(void *context, sorted_block *block, recut_error *err) {
    const giving *g = context;
    count_block(g->from, block, g->counts);
    return block->text.length > 0 ? g->to.take(g->to.context, &block->text, err) : RECUT_OK;
}

recut_status shuffle_give_text(shuffle *s, size_t partition, text_taker to, shuffle_counts *counts,
                               recut_error *err) {
    block_source source = block_source_of(s, partition);
    recut_status status = block_source_run(&source, (block_taker){give_text, &(giving){s, to, counts}}, err);
    block_source_free(&source);
    return status;
}

static recut_status hand_over(void *context, sorted_block *block, recut_error *err) {
    return handoff_put(&((shuffle_reader *)context)->ahead, block, err);
}

static recut_status work_ahead(void *context, recut_error *err) {
    shuffle_reader *r = context;
    return block_source_run(&r->source, (block_taker){hand_over, r}, err);
}

recut_status shuffle_reader_open(shuffle *s, size_t partition, shuffle_reader **opened, recut_error *err) {
    shuffle_reader *r = *opened = os_malloc(sizeof *r);
    if (r == NULL) {
        return FAIL_MEMORY(err);
    }
    *r = (shuffle_reader){
        .source = block_source_of(s, partition),
        .ahead = {.produce = work_ahead, .context = r, .slot = &r->ready, .item_size = sizeof r->ready}};
    if (r->source.works_ahead) {
        handoff_start(&r->ahead); /* a thread that cannot start only makes the reading slower */
    }
    return RECUT_OK;
}

static recut_status next_block(shuffle_reader *r, recut_error *err) {
    r->next = 0;
    do {
        block_clear(&r->block);
        TRY(r->ahead.started ? handoff_take(&r->ahead, &r->block, err)
                             : block_source_next(&r->source, &r->block, err));
        count_block(r->source.from, &r->block, &r->counts);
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
        handoff_close(&r->ahead);
        block_source_free(&r->source);
        block_free(&r->ready);
        block_free(&r->block);
        buffer_free(&r->key);
        free(r);
    }
}
