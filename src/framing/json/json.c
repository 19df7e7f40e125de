/* JSON values, the elements of arrays, and those at a path. */
#include "base/shown.h"
#include "framing/json/damage.h"
#include "framing/json/place.h"
#include "framing/json/values_kernel.h"

#include <inttypes.h>

/* Each step below returns RECUT_END, having changed nothing, if the window ends too soon to settle it. */
typedef struct {
    const framing *f;
    scan *s;
    json_place place;
    size_t indent_at;    /* the place's indent is that of here */
    bool kernel_doubted; /* the record after the last one it gave */
} json_scan;

static void update_indent(json_scan *j) {
    if (j->f->recovers) {
        json_indent_advance(&j->place.indent, (slice){j->s->bytes + j->indent_at, j->s->at - j->indent_at});
        j->indent_at = j->s->at;
    }
}

static void leave_top_value(json_scan *j) {
    j->s->found->tally.lacking += !j->place.found && j->f->path.count > 0;
    j->place = (json_place){.indent = j->place.indent};
}

/* Whether the value that comes next lies on the path. */
static bool is_on_path(const json_scan *j) {
    const json_place *p = &j->place;
    if (p->nesting.depth != p->matched || p->nesting.expect > EXPECT_FIRST_ELEMENT) {
        return false;
    }
    if (p->matched == 0 || json_in_object(&p->nesting)) {
        return p->matched == 0 || p->members == 1;
    }
    return p->members != JSON_NO_INDEX && p->members == j->f->path.steps[p->matched - 1].index;
}

/* Counts a value that has begun in a level on the path. Elements are counted only up to the one sought, and
 * then marked as past it, so that equal places have equal states. */
static void count_member(const json_scan *j, json_place *p, bool on_path) {
    if (p->matched == 0 || p->matched > j->f->path.count || p->nesting.depth != p->matched) {
        return;
    }
    bool counts = !json_in_object(&p->nesting) && j->f->path.steps[p->matched - 1].index != JSON_NO_INDEX;
    p->members = !counts ? 0 : on_path || p->members == JSON_NO_INDEX ? JSON_NO_INDEX : p->members + 1;
}

/* A record, good or bad, has been passed. */
static void pass_record(json_scan *j) {
    json_place *p = &j->place;
    count_member(j, p, true);
    p->nesting.expect = p->nesting.depth > 0 ? EXPECT_COMMA : EXPECT_VALUE;
    p->found = p->nesting.depth > 0;
    p->after_damage = false;
    j->s->found->tally.found = 1;
}

/* Shows the bytes around the fault, from the start of its word. */
static recut_status describe(const scan *s, size_t begin, json_extent fault, bad_stretch *bad) {
    enum { CONTEXT = 16 };
    size_t end = fault.end;
    while (end < s->length && end - fault.end < CONTEXT && !is_line_end(s->bytes[end])) {
        end++;
    }
    size_t token = fault.end;
    while (token > begin && fault.end - token < CONTEXT && !json_ends_scalar(s->bytes[token - 1]) &&
           s->bytes[token - 1] < 0x80) {
        token--;
    }
    *bad = end == fault.end ? bad_record(begin, end, "%s at the end of", fault.fault)
                            : bad_record(begin, end, "%s at '%s' on", fault.fault,
                                         shown_excerpt(s->bytes + token, end - token, CONTEXT).text);
    *bad = bad_on_line(*bad, fault.end);
    bad->code = fault.fault == json_too_deep ? RECUT_LIMIT : bad->code;
    return end < s->length || s->final ? RECUT_OK : RECUT_END;
}

static recut_status take_bad_record(json_scan *j, bad_stretch bad, size_t wasted, recut_error *err) {
    json_place *p = &j->place;
    if (!scan_recovers(j->f, j->s)) {
        return scan_halt(j->s, bad, err);
    }
    update_indent(j);
    json_damage damage = {.begin = bad.begin,
                          .indent = p->indent.blanks,
                          .closer = p->nesting.depth == 0         ? 0
                                    : json_in_object(&p->nesting) ? '}'
                                                                  : ']',
                          .among_elements = json_among_elements(j->f, p)};
    resumption resume = {.wasted = wasted};
    damage_ending ending = json_find_damage_end(j->f, j->s, damage, &resume);
    if (ending == DAMAGE_UNSETTLED) {
        return RECUT_END;
    }
    pass_record(j);
    p->after_damage = damage.among_elements;
    if (ending == DAMAGE_ENDS_FILE || (ending == DAMAGE_BREAKS_OFF && !damage.among_elements)) {
        leave_top_value(j);
    }
    return scan_set_aside(j->f, j->s, bad, resume, err);
}

/* Damage outside records: the rest of the top-level value is given up, unless it is a STRAY part of none. */
static recut_status take_bad_surroundings(json_scan *j, bad_stretch bad, bool stray, recut_error *err) {
    const json_place *p = &j->place;
    if (!scan_recovers(j->f, j->s)) {
        return scan_halt(j->s, bad, err);
    }
    json_damage damage = {.begin = bad.begin, .depth = p->nesting.depth, .in_string = p->in_string};
    resumption resume = {0};
    if ((stray ? json_find_punctuation_end(j->f, j->s, bad.begin, &resume)
               : json_find_damage_end(j->f, j->s, damage, &resume)) == DAMAGE_UNSETTLED) {
        return RECUT_END;
    }
    if (!stray) {
        leave_top_value(j);
    }
    return scan_set_aside(j->f, j->s, bad, resume, err);
}

static recut_status take_fault(json_scan *j, json_extent fault, recut_error *err) {
    bad_stretch bad;
    TRY(describe(j->s, j->s->at, fault, &bad));
    bool stray =
        j->place.nesting.depth == 0 && !j->place.in_string && json_is_punctuation(j->s->bytes[bad.begin]);
    return take_bad_surroundings(j, bad, stray, err);
}

/* Reads one record a byte at a time. */
static recut_status take_record(json_scan *j, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    size_t begin = s->at;
    bad_stretch bad;
    bool lacks_comma = j->place.nesting.expect == EXPECT_COMMA && !j->place.after_damage;
    if (lacks_comma && (!scan_recovers(f, s) || !json_is_opener(s->bytes[begin]))) {
        TRY(describe(s, begin, (json_extent){.end = begin, .fault = "expected , or ]"}, &bad));
        return take_bad_record(j, bad, 0, err);
    }
    view v = scan_view(s, begin, f->max_record + 1);
    json_extent value = json_read_value(v.bytes, begin, v.final, MOST_NESTING - j->place.nesting.depth);
    bool may_be_key = s->bytes[begin] == '"' && j->place.nesting.depth == 0;
    bool may_go_on =
        j->place.nesting.depth > 0 && value.whole && (uint8_t)(s->bytes[value.end - 1] - '0') < 10;
    value.whole &= value.end < s->length || !(may_go_on || (may_be_key && !s->final));
    if (value.whole && may_be_key && value.end < v.bytes.length && s->bytes[value.end] == ':') {
        TRY(describe(s, begin, (json_extent){.end = value.end, .fault = "key stands outside any object"},
                     &bad));
        return take_bad_surroundings(j, bad, true, err);
    }
    bool open = !value.whole && value.fault == NULL;
    if (open && !v.limited && !v.final) {
        return RECUT_END;
    }
    if (value.whole && value.end - begin <= f->max_record) {
        if (lacks_comma) {
            TRY(scan_pass_bad(f, s, bad_record(begin, begin, "expected , or ] before this element"), err));
        }
        pass_record(j);
        return scan_add(s, begin, value.end, value.end, err);
    }
    if (value.fault != NULL && value.end - begin < f->max_record) {
        TRY(describe(s, begin, value, &bad));
    } else if (open && s->length - begin <= f->max_record) {
        bad = bad_record(begin, s->length, "value is cut off at the end of the file");
    } else {
        bad = bad_still_open(f, begin);
    }
    return take_bad_record(j, bad, value.end - begin, err);
}

static recut_status take_records(json_scan *j, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    const json_place *p = &j->place;
    bool among_elements = json_among_elements(f, p);
    if (j->kernel_doubted || (p->nesting.expect == EXPECT_COMMA && !p->after_damage) ||
        (!among_elements && p->nesting.depth > 0)) {
        j->kernel_doubted = false;
        return take_record(j, err);
    }
    kernel_run run;
    TRY(kernel_run_open(&run, f, s, min_size(s->stop, s->length - 1) + 1, err));
    json_setting setting = among_elements             ? AMONG_ELEMENTS
                           : f->type == &framing_json ? AMONG_VALUES_BUT_ARRAYS
                                                      : AMONG_VALUES;
    kernel_outcome outcome = find_json_values[f->isa](&run, setting, MOST_NESTING - p->nesting.depth);
    if (outcome.records > 0) {
        s->at = kernel_run_take(&run, outcome, s->found);
        j->kernel_doubted = outcome.doubts;
        pass_record(j);
        return RECUT_OK;
    }
    bool merely_open =
        !outcome.doubts && run.to == s->length && !s->final && s->length - s->at <= f->max_record;
    return merely_open ? RECUT_END : take_record(j, err);
}

static recut_status pass_string(json_scan *j, recut_error *err) {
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
        leave_top_value(j);
    }
    return RECUT_OK;
}

/* Compares a key with the path's next step. One too long to match is passed like any other string. */
static recut_status look_at_key(const json_scan *j, uint32_t *matches) {
    enum { LONGEST_ESCAPE = 6 };
    const scan *s = j->s;
    slice step = j->f->path.steps[j->place.matched - 1].name;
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
        j->s->found->tally.found |= p->found;
    } else if (p->matched > p->nesting.depth) {
        p->matched--;
        count_member(j, p, true);
    }
}

/* Takes a token that is no part of a record. */
static recut_status take_token(json_scan *j, recut_error *err) {
    scan *s = j->s;
    uint8_t byte = s->bytes[s->at];
    json_place next = j->place;
    uint32_t expected = next.nesting.expect;
    bool begins_value = expected <= EXPECT_FIRST_ELEMENT && !json_is_punctuation(byte);
    bool on_path = begins_value && is_on_path(j);
    if (begins_value) {
        count_member(j, &next, on_path);
    }
    json_extent token = {true, s->at + 1, json_nesting_take(&next.nesting, byte, MOST_NESTING)};
    if (token.fault != NULL) {
        return take_fault(j, (json_extent){false, s->at, token.fault}, err);
    }
    if (!json_ends_scalar(byte)) {
        view v = scan_view(s, s->at, j->f->max_lookahead);
        token = json_read_scalar(v.bytes, s->at, v.final);
        if (token.fault != NULL) {
            return take_fault(j, token, err);
        }
        if (!token.whole) {
            bad_stretch cut_off = bad_record(s->at, s->length, "value is cut off at the end of the file");
            return v.final     ? take_bad_surroundings(j, cut_off, false, err)
                   : v.limited ? scan_halt(s, bad_too_long(j->f, s->at), err)
                               : RECUT_END;
        }
    } else if (byte == '"' && !begins_value && next.matched == next.nesting.depth) {
        TRY(look_at_key(j, &next.members));
    }
    follow_path(j, &next, on_path && json_is_opener(byte));
    next.in_string = byte == '"';
    next.after_damage = false;
    j->place = next;
    s->at = token.end;
    if (next.nesting.depth == 0 && !next.in_string) {
        leave_top_value(j);
    }
    return RECUT_OK;
}

/* Takes a comma or the closing bracket of the array of records. */
static recut_status take_punctuation(json_scan *j, recut_error *err) {
    scan *s = j->s;
    json_place *p = &j->place;
    bool comma = s->bytes[s->at] == ',';
    if (p->nesting.expect == EXPECT_COMMA && comma) {
        p->nesting.expect = EXPECT_VALUE;
        p->after_damage = false;
        s->at++;
        return RECUT_OK;
    }
    if (p->nesting.expect != EXPECT_VALUE && !comma) {
        return take_token(j, err);
    }
    bad_stretch bad = bad_record(s->at, s->at + 1, "array has a comma too many");
    p->nesting.expect = EXPECT_COMMA;
    p->after_damage = true;
    TRY(comma ? RECUT_OK : take_token(j, err));
    return scan_pass_bad(j->f, s, bad, err);
}

static recut_status take_next(json_scan *j, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    uint8_t byte = s->bytes[s->at];
    if (j->place.in_string) {
        return pass_string(j, err);
    }
    if (json_is_space(byte)) {
        s->at = json_skip_space((slice){s->bytes, min_size(s->length, s->stop)}, s->at);
        return RECUT_OK;
    }
    if (json_among_elements(f, &j->place)) {
        return byte == ',' || byte == ']' ? take_punctuation(j, err) : take_records(j, err);
    }
    bool is_record = j->place.matched == f->path.count && !json_is_punctuation(byte) &&
                     (byte != '[' || f->type == &framing_json_values) && is_on_path(j);
    return is_record ? take_records(j, err) : take_token(j, err);
}

static recut_status scan_json(const framing *f, scan *s, recut_error *err) {
    json_scan j = {f, s, json_place_of(f, &s->state), s->at, false};
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && scan_goes_on(s)) {
        status = take_next(&j, err);
    }
    if (status == RECUT_OK && scan_is_at_end(s) && (j.place.nesting.depth > 0 || j.place.in_string)) {
        const char *open = j.place.in_string                  ? "string"
                           : json_in_object(&j.place.nesting) ? "object"
                                                              : "array";
        leave_top_value(&j);
        status =
            scan_pass_bad(f, s, bad_record(s->at, s->at, "%s is cut off at the end of the file", open), err);
    }
    update_indent(&j);
    memcpy(&s->state, &j.place, sizeof j.place);
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status prepare_json(framing *f, recut_error *err) {
    const char *path = option_string(&f->options->path);
    return path != NULL ? json_pointer_parse(path, &f->path, err) : RECUT_OK;
}

static recut_status judge_json(const framing *f, framing_tally tally, const char *file, recut_error *err) {
    const char *path = option_string(&f->options->path);
    if (tally.lacking > 0 && tally.found == 0) {
        return FAIL(err, RECUT_USAGE, "%s: nothing is at --path %s", SHOWN(file), SHOWN(path));
    }
    if (tally.lacking > 0) {
        options_warn(f->options, "%s: %" PRIu64 " top-level %s nothing at --path %s", SHOWN(file),
                     tally.lacking, tally.lacking == 1 ? "value has" : "values have", SHOWN(path));
    }
    return RECUT_OK;
}

const framing_type framing_json = {.name = "json",
                                   .extension = "json",
                                   .prepare = prepare_json,
                                   .scan = scan_json,
                                   .guess = json_guess,
                                   .verdict = judge_json};

const framing_type framing_json_values = {
    .name = "json-values", .extension = "jsonl", .scan = scan_json, .guess = json_guess};
