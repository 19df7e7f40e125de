#include "base/deferred_write.h"

static _Thread_local deferred_write *in_use;

deferred_write *deferred_write_use(deferred_write *w) {
    deferred_write *before = in_use;
    in_use = w;
    return before;
}

static recut_status write_now(offset_writer to, uint64_t offset, slice head, buffer *body, recut_error *err) {
    TRY(head.length > 0 ? to.write(to.context, offset, head, err) : RECUT_OK);
    TRY(to.write(to.context, offset + head.length, buffer_slice(body), err));
    buffer_recycle(body);
    return RECUT_OK;
}

recut_status deferred_write_finish(deferred_write *w, recut_error *err) {
    if (!deferred_write_waits(w)) {
        return RECUT_OK;
    }
    offset_writer to = w->to;
    w->to = (offset_writer){0};
    return write_now(to, w->offset, buffer_slice(&w->head), &w->body, err);
}

recut_status write_after_turn(offset_writer to, uint64_t offset, slice head, buffer *body, recut_error *err) {
    deferred_write *w = in_use;
    if (w == NULL) {
        return write_now(to, offset, head, body, err);
    }
    TRY(deferred_write_finish(w, err));
    w->head.length = w->body.length = 0;
    TRY(head.length > 0 ? buffer_append(&w->head, head.data, head.length, err) : RECUT_OK);
    buffer spare = w->body;
    w->body = *body;
    *body = spare;
    w->to = to;
    w->offset = offset;
    return RECUT_OK;
}

recut_status write_before_turn_ends(recut_error *err) {
    return in_use != NULL ? deferred_write_finish(in_use, err) : RECUT_OK;
}

void deferred_write_free(deferred_write *w) {
    buffer_free(&w->head);
    buffer_free(&w->body);
}
