/* A scan of JSON. Its steps return RECUT_END, having changed nothing, if the window ends too soon. */
#ifndef RECUT_FRAMING_JSON_SCANNER_H
#define RECUT_FRAMING_JSON_SCANNER_H

#include "framing/json/place.h"
#include "framing/span_writer.h"

/* What parts would leave out, or put in an array. They are counted only for `split`. */
enum { ANOMALY_OFF_PATH = ANOMALY_OWN, ANOMALY_NO_ARRAY };

typedef struct {
    const framing *f;
    scan *s;
    json_place place;
    size_t indent_at;      /* the place's indent is that of here */
    bool kernel_doubted;   /* the record after the last one it gave */
    bool depth_is_guessed; /* it is still in the object of records that a guess put it in */
    kernel_pace pace, off_path_pace;
    size_t documents_from; /* no run of documents is tried before here */
} json_scan;

static inline void json_update_indent(json_scan *j) {
    if (json_keeps_indent(j->f)) {
        json_indent_advance(&j->place.indent, (slice){j->s->bytes + j->indent_at, j->s->at - j->indent_at});
        j->indent_at = j->s->at;
    }
}

/* Whether the value that comes next lies on the path. */
bool json_is_on_path(const json_scan *j);

/* Counts a value that has begun in a level on the path. Elements are counted only up to the one sought, and
 * then marked as past it, so that equal places have equal states. */
void json_count_member(const json_scan *j, json_place *p, bool on_path);

/* A record, good or bad, has been passed. */
void json_pass_record(json_scan *j);
void json_leave_top_value(json_scan *j);

#endif
