#include "plan/boundary.h"

static void stop_cursor(const boundary_finder *f) {
    if (f->found && f->cursor != NULL) {
        cursor_set_stop(f->cursor, f->point.decoded + f->lead);
    }
}

static recut_status take_point(void *context, const restart_point *point, const uint8_t *window,
                               recut_error *err) {
    (void)window;
    (void)err;
    boundary_finder *f = context;
    if (!f->found) {
        f->found = true;
        f->point = *point;
        stop_cursor(f);
    }
    return RECUT_OK;
}

void boundary_listen(boundary_finder *f, stream *bytes, uint64_t stored_offset) {
    *f = (boundary_finder){0};
    restart_listener listener = {
        .from = stored_offset, .spacing = stored_offset, .take = take_point, .context = f};
    stream_listen(bytes, stored_offset != CURSOR_TO_THE_END ? &listener : NULL);
}

recut_status boundary_read_to(boundary_finder *f, cursor *c, stream *bytes, const checkpoint *from,
                              uint64_t stored_offset, uint64_t lead, recut_error *err) {
    boundary_listen(f, bytes, stored_offset);
    f->cursor = c;
    f->lead = lead;
    TRY(cursor_restart(c, &from->point, NULL, &from->at, CURSOR_TO_THE_END, err));
    stop_cursor(f); /* the point may lie before FROM's cut */
    return RECUT_OK;
}

checkpoint boundary_reached(const boundary_finder *f, const checkpoint *from) {
    const cut *at = cursor_position(f->cursor);
    bool passed = f->found && f->point.decoded <= at->offset;
    return (checkpoint){.at = *at, .decoded = true, .point = passed ? f->point : from->point};
}
