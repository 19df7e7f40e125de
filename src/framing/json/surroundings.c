#include "framing/json/surroundings.h"

#include "base/diagnostic.h"
#include "framing/json/faults.h"

static recut_status take_fault(json_scan *j, json_extent fault, recut_error *err) {
    bad_stretch bad;
    TRY(json_describe(j, j->s->at, fault, &bad));
    return json_take_bad_surroundings(j, bad, err);
}

recut_status json_pass_string(json_scan *j, recut_error *err) {
    scan *s = j->s;
    json_extent string = json_read_string(scan_window(s), s->at, s->stop);
    s->at = string.end;
    if (string.fault != NULL) {
        return take_fault(j, string, err);
    }
    if (!string.whole) {
        s->at = s->final && s->at < s->stop ? s->length : s->at;
        return scan_goes_on(s) ? RECUT_END : RECUT_OK;
    }
    j->place.in_string = false;
    if (j->place.nesting.depth == 0) {
        json_leave_top_value(j);
    }
    return RECUT_OK;
}

/* Compares a key with the path's next step. One too long to match is passed like any other string. */
static recut_status look_at_key(const json_scan *j, uint32_t *matches) {
    enum { LONGEST_ESCAPE = 6 };
    const scan *s = j->s;
    slice step = json_path(j->f)->steps[j->place.matched - 1].name;
    view v = scan_view(s, s->at, LONGEST_ESCAPE * step.length + 2);
    json_extent key = json_read_string(v.bytes, s->at + 1, SIZE_MAX);
    *matches = key.whole && json_string_equals((slice){s->bytes + s->at + 1, key.end - s->at - 2}, step);
    return key.whole || key.fault != NULL || v.limited || v.final ? RECUT_OK : RECUT_END;
}

/* Follows the path into or out of the level whose bracket was just taken. */
static void follow_path(const json_scan *j, json_place *p, bool entered) {
    if (entered) {
        p->matched++;
        p->members = 0;
        p->found |= json_among_elements(j->f, p);
        j->s->found->stats.found |= p->found;
    } else if (p->matched > p->nesting.depth) {
        p->matched--;
        json_count_member(j, p, true);
    }
}

recut_status json_take_token(json_scan *j, recut_error *err) {
    scan *s = j->s;
    uint8_t byte = s->bytes[s->at];
    json_place next = j->place;
    uint32_t expected = next.nesting.expect;
    bool begins_value = expected <= EXPECT_FIRST_ELEMENT && !json_is_punctuation(byte);
    bool on_path = begins_value && json_is_on_path(j);
    if (begins_value) {
        json_count_member(j, &next, on_path);
    }
    json_extent token = {true, s->at + 1, json_nesting_take(&next.nesting, byte, MOST_NESTING)};
    if (token.fault != NULL) {
        return take_fault(j, (json_extent){false, s->at, token.fault}, err);
    }
    if (!json_ends_scalar(byte)) {
        view v = scan_view(s, s->at, j->f->max_lookahead);
        token = json_read_scalar(v.bytes, s->at, v.final, j->f->options->allow_nan);
        if (token.fault != NULL) {
            return take_fault(j, token, err);
        }
        if (!token.whole) {
            bad_stretch cut_off = BAD_RECORD(JSON_CUT_OFF, s->at, s->length, "value");
            return v.final     ? json_take_bad_surroundings(j, cut_off, err)
                   : v.limited ? scan_halt(s, bad_too_long(j->f, s->at), err)
                               : RECUT_END;
        }
    } else if (byte == '"' && !begins_value && next.matched == next.nesting.depth) {
        TRY(look_at_key(j, &next.members));
    }
    if (j->f->makes_parts && begins_value && !on_path && j->place.nesting.depth == j->place.matched) {
        scan_stats_note(&s->found->stats, ANOMALY_OFF_PATH, s->at);
    }
    bool needs_object = json_reads_members(j->f) && next.matched == json_path(j->f)->count;
    follow_path(j, &next, on_path && (needs_object ? byte == '{' : json_is_opener(byte)));
    next.in_string = byte == '"';
    next.after_damage = false;
    j->place = next;
    s->at = token.end;
    if (next.nesting.depth == 0 && !next.in_string) {
        json_leave_top_value(j);
    }
    return RECUT_OK;
}
