#include "plan/input_split.h"

#include "base/escape.h"
#include "framing/footer/scan.h"
#include "index/window.h"
#include "plan/decoded_tasks.h"
#include "source/source.h"

#include <inttypes.h>

/* The most stored bytes that are read again only to tell the offset of a failure. */
#define MOST_REREAD (256 * MIB)

static recut_status fail_changed(const split_reader *r, uint64_t address, recut_error *err) {
    return FAIL(err, RECUT_IO,
                "%s: byte %" PRIu64 ": the file has changed since it was indexed or its splits were planned\n"
                "  renew or delete its index, if it has one, and run the job again",
                ESCAPED(cursor_input(r->cursor)->name), address);
}

static recut_status get_end(void *context, size_t which, restart_point *point, uint8_t *window,
                            recut_error *err) {
    (void)which;
    const split_reader *r = context;
    *point = r->split.to.point;
    /* Only a reading that starts there would need its window. */
    return window == NULL || point->window_length == 0 ? RECUT_OK
                                                       : fail_changed(r, point->stored_bit / 8, err);
}

static recut_status restart(split_reader *r, slice deflated, recut_error *err) {
    const input_split *s = &r->split;
    if (s->unplaced) {
        return boundary_read_to(&r->end, r->cursor, r->bytes, &s->from, s->boundary, checkpoint_lead(&s->to),
                                err);
    }
    uint8_t window[RESTART_WINDOW_BYTES];
    recut_status status = window_inflate(deflated, &s->from.point, window, err);
    TRY(status == RECUT_IO ? fail_changed(r, checkpoint_address(&s->from), err) : status);
    if (s->to.decoded) {
        /* No task sees a whole gzip member, so each checks its part against the checksum kept at its end. */
        stream_use_restarts(r->bytes, &(restart_list){.count = 1, .get = get_end, .context = r});
    }
    return cursor_restart(r->cursor, &s->from.point, window, &s->from.at, s->to.at.offset, err);
}

recut_status split_reader_enter(split_reader *r, slice window, recut_error *err) {
    const input_split *s = &r->split;
    if (!checkpoint_suits(&s->from, r->bytes) ||
        framing_signature(&cursor_input(r->cursor)->framing) != s->signature) {
        return fail_changed(r, 0, err);
    }
    uint64_t hash = 0;
    TRY(checkpoint_hash(r->bytes, &s->from, &hash, err));
    if (hash != s->from.hash) {
        return fail_changed(r, checkpoint_address(&s->from), err);
    }
    if (s->from.decoded) {
        return restart(r, window, err);
    }
    cursor_seek(r->cursor, &s->from.at, s->to.at.offset);
    return RECUT_OK;
}

static recut_status leave(const split_reader *r, recut_error *err) {
    const input_split *s = &r->split;
    if (s->to.at.offset != CURSOR_TO_THE_END) {
        if (r->has_passed_footer) {
            return RECUT_END; /* the next split starts in it, and will find no record */
        }
        checkpoint reached = s->unplaced ? boundary_reached(&r->end, &s->from) : s->to;
        reached.at = *cursor_position(r->cursor);
        reached.at.state = s->checks_state ? reached.at.state : s->to.at.state;
        return checkpoints_coincide(&reached, &s->to) ? RECUT_END
                                                      : fail_changed(r, checkpoint_address(&s->to), err);
    }
    const input *in = cursor_input(r->cursor);
    TRY(s->from.decoded ? source_check_at_end(r->bytes, in->framing.options, in->name, err) : RECUT_OK);
    if (s->checks_at_end) {
        scan_stats stats = cursor_stats(r->cursor);
        stats.found++; /* or no probe would have proved a cut */
        if (s->unplaced || s->from.at.offset > in->start.offset) {
            stats.sep = SEP_NOT_SOUGHT; /* it may divide the records of other splits */
        }
        TRY(framing_check_at_end(&in->framing, stats, in->name, err));
    }
    return RECUT_END;
}

/* The failure in ERR is placed from the split's restart point. Reading from the start tells its true place.
 */
static recut_status place_failure(const split_reader *r, recut_error *err) {
    uint64_t address = checkpoint_address(&r->split.from);
    if (address > MOST_REREAD) {
        error_append(err, "\n  decoded bytes are counted here from stored byte %" PRIu64, address);
        return err->code;
    }
    stream_listen(r->bytes, NULL);
    const cut *start = &cursor_input(r->cursor)->start;
    recut_status status = cursor_restart(r->cursor, &(restart_point){0}, NULL, start, CURSOR_TO_THE_END, err);
    for (const batch *b = NULL; status == RECUT_OK;) {
        status = cursor_next(r->cursor, &b, err);
    }
    return status == RECUT_END ? fail_changed(r, address, err) : status;
}

recut_status split_reader_next(split_reader *r, const batch **next, recut_error *err) {
    recut_status status = cursor_next(r->cursor, next, err);
    if (status == RECUT_END) {
        return leave(r, err);
    }
    r->has_passed_footer =
        status == RECUT_OK && (*next)->last && footer_records(&(*next)->input->framing) > 0;
    bool has_line = r->split.from.at.line != 0; /* as the first split has, whose offsets are true */
    return r->split.unplaced && !has_line && is_damage(status, err) ? place_failure(r, err) : status;
}
