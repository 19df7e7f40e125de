#include "plan/input_split.h"

#include "base/escape.h"

#include <inttypes.h>

static recut_status fail_changed(const input *in, uint64_t offset, recut_error *err) {
    return FAIL(err, RECUT_IO,
                "%s: byte %" PRIu64 ": the file has changed since it was indexed or its splits were planned\n"
                "  renew or delete its index, if it has one, and run the job again",
                ESCAPED(in->name), offset);
}

recut_status input_split_enter(const input_split *s, cursor *c, stream *bytes, recut_error *err) {
    const input *in = cursor_input(c);
    if (!in->random_access || framing_signature(&in->framing) != s->signature) {
        return fail_changed(in, 0, err);
    }
    uint64_t hash = 0;
    TRY(checkpoint_hash(bytes, s->from.at.offset, &hash, err));
    if (hash != s->from.hash) {
        return fail_changed(in, s->from.at.offset, err);
    }
    cursor_seek(c, &s->from.at, s->to.offset);
    return RECUT_OK;
}

recut_status input_split_leave(const input_split *s, const cursor *c, recut_error *err) {
    const input *in = cursor_input(c);
    if (s->to.offset != CURSOR_TO_THE_END) {
        return cuts_coincide(cursor_position(c), &s->to) ? RECUT_OK : fail_changed(in, s->to.offset, err);
    }
    if (!s->checks_at_end) {
        return RECUT_OK;
    }
    scan_stats stats = cursor_stats(c);
    stats.found++; /* or no probe would have proved a cut */
    if (s->from.at.offset > in->start.offset) {
        stats.sep = SEP_NOT_SOUGHT; /* it may divide the records of other splits */
    }
    return framing_check_at_end(&in->framing, stats, in->name, err);
}
