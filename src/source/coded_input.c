#include "source/coded_input.h"

static recut_status read_in_order(stream *under, fetch_mode mode, uint8_t *bytes, size_t capacity,
                                  size_t *got, recut_error *err) {
    if (mode == FETCH_WAITING) {
        return under->read(under, bytes, capacity, got, err);
    }
    *got = under->read_ready != NULL ? under->read_ready(under, bytes, capacity) : 0;
    return RECUT_OK;
}

static recut_status load(coded_input *in, fetch_mode mode, size_t *got, recut_error *err) {
    if (in->backlog.first == NULL || in->backlog.last->length == PAGE_BYTES) {
        page *added = page_take(&in->spares);
        if (added == NULL) {
            return FAIL_MEMORY(err);
        }
        pthread_mutex_lock(&in->lock);
        page_list_push(&in->backlog, added);
        pthread_mutex_unlock(&in->lock);
    }
    page *last = in->backlog.last;
    TRY(read_in_order(in->under, mode, last->bytes + last->length, PAGE_BYTES - last->length, got, err));
    last->length += *got;
    pthread_mutex_lock(&in->lock);
    in->end += *got;
    pthread_mutex_unlock(&in->lock);
    return RECUT_OK;
}

static size_t copy_from_backlog(coded_input *in, uint64_t offset, uint8_t *bytes, size_t capacity) {
    pthread_mutex_lock(&in->lock);
    size_t length = offset >= in->begin && offset < in->end ? min_size(capacity, in->end - offset) : 0;
    uint64_t at = offset - in->begin;
    size_t copied = 0;
    for (const page *p = in->backlog.first; copied < length; p = p->next) {
        size_t from = min_size(at, PAGE_BYTES);
        size_t part = min_size(PAGE_BYTES - from, length - copied);
        memcpy(bytes + copied, p->bytes + from, part);
        copied += part;
        at -= from;
    }
    pthread_mutex_unlock(&in->lock);
    return length;
}

recut_status coded_input_fetch(coded_input *in, fetch_mode mode, uint64_t offset, uint8_t *bytes,
                               size_t capacity, size_t *got, bool *ended, recut_error *err) {
    stream *under = in->under;
    *got = 0;
    *ended = false;
    if (under->read_at != NULL) {
        size_t length = min_size(capacity, under->size - min_size(offset, under->size));
        TRY(length > 0 ? under->read_at(under, offset, bytes, length, err) : RECUT_OK);
        *got = length;
        *ended = length == 0;
        return RECUT_OK;
    }
    if (!in->keeps_backlog) {
        TRY(read_in_order(under, mode, bytes, capacity, got, err));
    } else {
        size_t loaded = 0;
        TRY(mode != FETCH_AHEAD && offset == in->end ? load(in, mode, &loaded, err) : RECUT_OK);
        *got = copy_from_backlog(in, offset, bytes, capacity);
    }
    *ended = mode == FETCH_WAITING && *got == 0;
    return RECUT_OK;
}

void coded_input_share(coded_input *in, uint64_t offset) {
    in->keeps_backlog = in->under->read_at == NULL;
    in->begin = in->end = offset;
}

/* A failure to load is met again when the leader needs those bytes. */
void coded_input_slide(coded_input *in, uint64_t needed, uint64_t wanted) {
    if (!in->keeps_backlog) {
        return;
    }
    pthread_mutex_lock(&in->lock);
    for (; in->begin + PAGE_BYTES <= min_size(needed, in->end); in->begin += PAGE_BYTES) {
        page_give(&in->spares, page_list_pop(&in->backlog));
    }
    pthread_mutex_unlock(&in->lock);
    recut_error ignored;
    for (size_t got = 1; got > 0 && in->end < wanted && load(in, FETCH_READY, &got, &ignored) == RECUT_OK;) {
    }
}

void coded_input_close(coded_input *in) {
    stream_close(in->under);
    page_list_free(&in->backlog);
    page_list_free(&in->spares);
    pthread_mutex_destroy(&in->lock);
}
