/* JSON values, the elements of arrays, those at a path, and the members of an object. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/document_root.h"
#include "framing/json/documents.h"
#include "framing/json/faults.h"
#include "framing/json/records.h"
#include "framing/json/surroundings.h"
#include "options/warn.h"

#include <inttypes.h>

/* Where an early } is too far from the end of its document to be seen through, the members after it have
 * passed for the wrapper's. What is left over at the end is the only sign of that, so it cannot be set aside.
 */
static bool may_follow_lost_members(const json_scan *j, uint8_t byte) {
    return j->place.nesting.depth == 0 && (byte == '}' || byte == ',') && json_reads_members(j->f) &&
           json_path(j->f)->count > 0 && j->f->recovers;
}

/* Whether the records from here on would have another root than the one that was settled. */
static bool leaves_root(const json_scan *j, uint8_t byte) {
    const bool is_inside = j->place.nesting.depth > 0;
    return j->f->root->is_record ? is_inside
                                 : !is_inside && json_is_opener(byte) && document_root_is_passed(j->f, j->s);
}

/* Likewise, a member that lacks its } holds those after it, and the file ends one level short. */
static bool may_follow_merged_members(const json_scan *j) {
    const json_place *p = &j->place;
    return p->nesting.depth == 1 && p->nesting.expect == EXPECT_COMMA && !p->in_string && p->found &&
           json_reads_members(j->f) && json_path(j->f)->count > 0 && j->f->recovers;
}

static recut_status take_next(json_scan *j, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    uint8_t byte = s->bytes[s->at];
    if (j->place.in_string) {
        return json_pass_string(j, err);
    }
    if (is_white_space(byte)) {
        s->at = json_skip_space((slice){s->bytes, min_size(s->length, s->stop)}, s->at);
        return RECUT_OK;
    }
    if (byte == '/' || byte == '#') {
        bool taken = false;
        recut_status status = json_take_comment(j, &taken, err);
        if (taken || status != RECUT_OK) {
            return status;
        }
    }
    if (f->root != NULL && leaves_root(j, byte)) {
        return scan_halt(s, BAD_RECORD(LATER_JSON_DOCUMENT, s->at, s->at + 1), err);
    }
    if (json_among_elements(f, &j->place)) {
        const uint8_t closer = json_reads_members(f) ? '}' : ']';
        return byte == ',' || byte == closer ? json_take_punctuation(j, err) : json_take_records(j, err);
    }
    if (may_follow_lost_members(j, byte)) {
        return scan_halt(s, BAD_RECORD(JSON_CLOSED_EARLY, s->at, s->at + 1), err);
    }
    bool is_record = !json_reads_members(f) && j->place.matched == json_path(f)->count &&
                     !json_is_punctuation(byte) && (byte != '[' || f->type == &framing_json_values) &&
                     json_is_on_path(j);
    if (is_record) {
        return json_take_records(j, err);
    }
    size_t at = s->at;
    json_pass_off_path(j);
    TRY(j->place.nesting.depth == 0 && json_is_opener(byte) ? json_take_documents(j, err) : RECUT_OK);
    return s->at == at ? json_take_token(j, err) : RECUT_OK;
}

static recut_status scan_json(const framing *f, scan *s, recut_error *err) {
    json_scan j = {.f = f, .s = s, .place = json_place_of(f, &s->state), .indent_at = s->at};
    j.depth_is_guessed = s->speculative && json_reads_members(f) && json_among_elements(f, &j.place);
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && scan_goes_on(s)) {
        status = take_next(&j, err);
    }
    if (status == RECUT_OK && scan_is_at_end(s) && (j.place.nesting.depth > 0 || j.place.in_string)) {
        const char *open = j.place.in_string                  ? "string"
                           : json_in_object(&j.place.nesting) ? "object"
                                                              : "array";
        const bool halts = may_follow_merged_members(&j);
        json_leave_top_value(&j);
        status = halts ? scan_halt(s, BAD_RECORD(JSON_CLOSED_LATE, s->at, s->at), err)
                       : scan_pass_bad(f, s, BAD_RECORD(JSON_CUT_OFF, s->at, s->at, open), err);
    }
    json_update_indent(&j);
    memcpy(&s->state, &j.place, sizeof j.place);
    return status == RECUT_END ? RECUT_OK : status;
}

/* NULL without the option. */
static const char *pointer_text(const framing *f) {
    return option_string(json_reads_members(f) ? &f->options->members : &f->options->path);
}

static recut_status prepare_json(framing *f, recut_error *err) {
    const char *path = pointer_text(f);
    return path != NULL ? json_pointer_parse(path, f->own, err) : RECUT_OK;
}

static recut_status check_json_at_end(const framing *f, scan_stats stats, const char *file,
                                      recut_error *err) {
    const char *path = pointer_text(f);
    const uint64_t lacking = stats.values_without_path;
    const char *have = lacking == 1 ? "value has" : "values have";
    if (lacking > 0 && stats.found == 0) {
        return json_reads_members(f) ? FAIL_AS(err, NO_OBJECT_AT_PATH, file, ESCAPED(path))
                                     : FAIL_AS(err, NOTHING_AT_PATH, file, ESCAPED(path));
    }
    if (lacking > 0 && json_reads_members(f)) {
        WARN(f->options, VALUES_LACK_OBJECT, file, lacking, have, ESCAPED(path));
    } else if (lacking > 0) {
        WARN(f->options, VALUES_LACK_PATH, file, lacking, have, ESCAPED(path));
    }
    anomaly off_path = stats.anomalies[ANOMALY_OFF_PATH];
    if (off_path.count > 0) {
        WARN(f->options, MEMBERS_LEFT_OUT, file, off_path.count, off_path.count == 1 ? "member" : "members",
             json_reads_members(f) ? "members" : "path", ESCAPED(path), anomaly_place(off_path).text);
    }
    anomaly alone = stats.anomalies[ANOMALY_NO_ARRAY];
    if (alone.count > 0) {
        WARN(f->options, PATH_VALUE_WRAPPED, file, ESCAPED(path), anomaly_place(alone).text);
    }
    return RECUT_OK;
}

static void release_json(void *own) {
    json_pointer_free(own);
}

static size_t white_space_length(const framing *f, slice gap) {
    (void)f;
    return json_skip_space(gap, 0);
}

/* The first value says whether parts are arrays; either kind of part can hold any record. */
static part_layout layout_of(const framing *f, slice bytes) {
    size_t first = json_skip_space(bytes, 0);
    if (!json_seeks_path(f) && first == bytes.length) {
        return LAYOUT_UNDECIDED;
    }
    return json_seeks_path(f) || bytes.data[first] == '[' ? LAYOUT_JSON_CONTAINER : LAYOUT_FLAT;
}

const framing_type framing_json = {.name = "json",
                                   .extensions = NAMES("json"),
                                   .bound_options = NAMES("path", "allow-nan"),
                                   .part_extension = "json",
                                   .own_size = sizeof(json_pointer),
                                   .prepare = prepare_json,
                                   .release = release_json,
                                   .scan = scan_json,
                                   .guess = json_guess,
                                   .check_at_end = check_json_at_end,
                                   .ending_length = white_space_length,
                                   .parts = {.layout = layout_of, .wraps_arrays = true}};

const framing_type framing_json_values = {.name = "json-values",
                                          .extensions = NAMES("jsonl", "ndjson"),
                                          .bound_options = NAMES("allow-nan"),
                                          .part_extension = "jsonl",
                                          .own_size = sizeof(json_pointer),
                                          .scan = scan_json,
                                          .guess = json_guess,
                                          .ending_length = white_space_length};

const framing_type framing_members = {.name = "members",
                                      .bound_options = NAMES("allow-nan"),
                                      .part_extension = "json",
                                      .own_size = sizeof(json_pointer),
                                      .prepare = prepare_json,
                                      .release = release_json,
                                      .scan = scan_json,
                                      .guess = json_guess,
                                      .check_at_end = check_json_at_end,
                                      .ending_length = white_space_length,
                                      .parts = {.layout = layout_of}};
