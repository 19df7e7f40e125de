/* The steps of a scan of JSON. Each returns RECUT_END, having changed nothing, if the window ends too soon to
 * settle it. */
#ifndef RECUT_FRAMING_JSON_STEPS_H
#define RECUT_FRAMING_JSON_STEPS_H

#include "framing/json/place.h"
#include "framing/scan.h"

typedef struct {
    const framing *f;
    scan *s;
    json_place place;
    size_t indent_at;    /* the place's indent is that of here */
    bool kernel_doubted; /* the record after the last one it gave */
} json_scan;

static inline void json_update_indent(json_scan *j) {
    if (j->f->recovers) {
        json_indent_advance(&j->place.indent, (slice){j->s->bytes + j->indent_at, j->s->at - j->indent_at});
        j->indent_at = j->s->at;
    }
}

/* records.c */

recut_status json_take_records(json_scan *j, recut_error *err);

/* Takes a comma or the closing bracket of the array of records. */
recut_status json_take_punctuation(json_scan *j, recut_error *err);

/* surroundings.c */

/* Takes a token that is no part of a record; of a string, only the opening quote. */
recut_status json_take_token(json_scan *j, recut_error *err);
recut_status json_pass_string(json_scan *j, recut_error *err);

/* Whether the value that comes next lies on the path. */
bool json_is_on_path(const json_scan *j);

/* A record, good or bad, has been passed. */
void json_pass_record(json_scan *j);
void json_leave_top_value(json_scan *j);

/* faults.c */

/* Shows the bytes around the fault, from the start of its word. */
recut_status json_describe(const scan *s, size_t begin, json_extent fault, bad_stretch *bad);

recut_status json_take_bad_record(json_scan *j, bad_stretch bad, size_t wasted, recut_error *err);

/* The rest of the top-level value is given up, unless the damage is a STRAY part of none. */
recut_status json_take_bad_surroundings(json_scan *j, bad_stretch bad, bool stray, recut_error *err);

#endif
