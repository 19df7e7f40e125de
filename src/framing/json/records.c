#include "framing/json/records.h"

#include "base/diagnostic.h"
#include "framing/json/faults.h"
#include "framing/json/member_damage.h"
#include "framing/json/surroundings.h"
#include "framing/json/values_kernel.h"

/* At the end of the bytes a string may yet turn out to be a key, and a number inside brackets was cut short.
 */
static json_extent read_record(const json_scan *j, view v, size_t begin) {
    size_t depth = j->place.nesting.depth;
    json_extent value = (json_reads_members(j->f) ? json_read_member : json_read_value)(
        v.bytes, begin, v.final, MOST_NESTING - depth, j->f->options->allow_nan);
    if (value.whole && value.end == j->s->length) {
        uint8_t last = v.bytes.data[value.end - 1];
        value.whole = depth > 0 ? !is_digit(last) : last != '"' || j->s->final;
    }
    return value;
}

static bool is_stray_key(const json_scan *j, view v, json_extent value) {
    return value.whole && j->place.nesting.depth == 0 && v.bytes.data[value.end - 1] == '"' &&
           value.end < v.bytes.length && v.bytes.data[value.end] == ':';
}

static recut_status take_faulty(json_scan *j, json_extent value, recut_error *err) {
    const scan *s = j->s;
    bad_stretch bad;
    if (value.fault != NULL && value.end - s->at < j->f->max_record) {
        TRY(json_describe(j, s->at, value, &bad));
    } else if (s->length - s->at <= j->f->max_record) {
        bad = BAD_RECORD(JSON_CUT_OFF, s->at, s->length, "value");
    } else {
        bad = bad_still_open(j->f, s->at);
    }
    return json_take_bad_record(j, bad, value.end - s->at, err);
}

static bool is_alone_at_path(const json_scan *j) {
    return j->place.nesting.depth > 0 && !json_among_elements(j->f, &j->place);
}

static bool lacks_comma(const json_place *p) {
    return p->nesting.expect == EXPECT_COMMA && !p->after_damage;
}

/* Only a reading that goes on after damage looks beyond a record: any other ends at the damage itself. */
static recut_status judge(const json_scan *j, span value, value_verdict *verdict) {
    enum { REACH = 64 * KIB };
    *verdict = VALUE_IS_RECORD;
    if (!j->f->recovers) {
        return RECUT_OK;
    }
    json_lookahead l = {loose_text_of(j->f, j->s, value.end, REACH), j->f, &j->place};
    *verdict = (json_reads_members(j->f) ? json_judge_member : json_judge_value)(&l, value);
    if (l.text.v.limited && l.text.furthest > l.text.v.bytes.length) {
        *verdict = VALUE_IS_RECORD; /* a token that the reach cuts off is no evidence */
    }
    return loose_is_settled(&l.text) ? RECUT_OK : RECUT_END;
}

static recut_status take_record(json_scan *j, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    size_t begin = s->at;
    bad_stretch bad;
    const bool is_member = json_reads_members(f);
    const bool may_be_record = is_member ? s->bytes[begin] == '"' : json_is_opener(s->bytes[begin]);
    if (lacks_comma(&j->place) && (!scan_recovers(f, s) || !may_be_record)) {
        json_extent no_comma = {.end = begin, .fault = is_member ? "expected , or }" : "expected , or ]"};
        TRY(json_describe(j, begin, no_comma, &bad));
        return json_take_bad_record(j, bad, 0, err);
    }
    view v = scan_view(s, begin, f->max_record + 1);
    json_extent value = read_record(j, v, begin);
    if (is_stray_key(j, v, value)) {
        value.fault = "key stands outside any object";
        TRY(json_describe(j, begin, value, &bad));
        return json_take_bad_record(j, bad, 0, err);
    }
    if (!value.whole && value.fault == NULL && !v.limited && !v.final) {
        return RECUT_END;
    }
    if (!value.whole || value.end - begin > f->max_record) {
        return take_faulty(j, value, err);
    }
    value_verdict verdict;
    TRY(judge(j, (span){(uint32_t)begin, (uint32_t)value.end}, &verdict));
    if (verdict != VALUE_IS_RECORD) {
        return json_take_false_record(j, verdict, value.end, err);
    }
    if (lacks_comma(&j->place)) {
        TRY(scan_pass_bad(f, s,
                          BAD_RECORD(JSON_NO_COMMA, begin, begin,
                                     is_member ? "} before this member" : "] before this element"),
                          err));
    }
    if (f->makes_parts && is_alone_at_path(j)) {
        scan_stats_note(&s->found->stats, ANOMALY_NO_ARRAY, begin);
    }
    json_pass_record(j);
    return scan_add(s, begin, value.end, value.end, err);
}

static kernel_outcome run_kernel(const json_scan *j, const kernel_run *run) {
    json_setting setting = json_reads_members(j->f)               ? AMONG_MEMBERS
                           : json_among_elements(j->f, &j->place) ? AMONG_ELEMENTS
                           : j->f->type == &framing_json          ? AMONG_VALUES_BUT_ARRAYS
                                                                  : AMONG_VALUES;
    return find_json_values[j->f->isa](run, setting, MOST_NESTING - j->place.nesting.depth);
}

/* Whether RECORD needs no judging, given that NEXT and another valid one follow it. */
static bool is_borne_out(const json_scan *j, span record, span next) {
    const uint8_t *bytes = j->s->bytes;
    return json_reads_members(j->f) ? bytes[record.end - 1] != '}' || bytes[next.end - 1] == '}'
                                    : bytes[record.begin] != '[' || bytes[next.begin] == '[';
}

/* Takes back the kernel's records from the first on which what follows casts doubt. RECUT_END if that leaves
 * none, for want of a longer window. */
static recut_status judge_run(const json_scan *j, const kernel_run *run, kernel_outcome *outcome) {
    for (size_t i = 0; j->f->recovers && i < outcome->records; i++) {
        if (i + 2 < outcome->records && is_borne_out(j, run->spans[i], run->spans[i + 1])) {
            continue;
        }
        value_verdict verdict;
        recut_status status = judge(j, run->spans[i], &verdict);
        if (status != RECUT_OK || verdict != VALUE_IS_RECORD) {
            *outcome = (kernel_outcome){i, status == RECUT_OK};
            return i == 0 ? status : RECUT_OK;
        }
    }
    return RECUT_OK;
}

recut_status json_take_records(json_scan *j, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    if (j->kernel_doubted || is_alone_at_path(j) || lacks_comma(&j->place) || !kernel_pace_allows(&j->pace)) {
        j->kernel_doubted = false;
        return take_record(j, err);
    }
    kernel_run run;
    TRY(kernel_run_open(&run, f, s, min_size(s->stop, s->length - 1) + 1, err));
    kernel_outcome outcome = run_kernel(j, &run);
    if (outcome.records == 0 && !outcome.doubts && s->stop < s->length) {
        /* The first record runs past the stop, and is the only one wanted. */
        TRY(kernel_run_open(&run, f, s, s->length, err));
        run.room = KERNEL_LEAST_ROOM;
        outcome = run_kernel(j, &run);
        outcome.records = min_size(outcome.records, 1);
    }
    kernel_pace_note(&j->pace, outcome);
    TRY(judge_run(j, &run, &outcome));
    if (outcome.records > 0) {
        s->at = kernel_run_take(&run, outcome, s->found);
        j->kernel_doubted = outcome.doubts;
        json_pass_record(j);
        return RECUT_OK;
    }
    bool merely_open =
        !outcome.doubts && run.to == s->length && !s->final && s->length - s->at <= f->max_record;
    return merely_open ? RECUT_END : take_record(j, err);
}

/* A guess that lies one level inside a record meets no fault: that record's } ends the object, and the
 * records after it pass for the wrapper's members. So a guess is given up where more follows the }. */
static bool refutes_guess(const json_scan *j) {
    size_t next = json_skip_space(scan_window(j->s), j->s->at + 1);
    return j->depth_is_guessed && next < j->s->length && j->s->bytes[next] == ',';
}

/* A stray } right after a member may be the true end of a record that an earlier one closed too soon. Its
 * last fields have then been taken for records, and nothing shows how many. */
static recut_status stop_after_doubtful_members(scan *s, bad_stretch bad, recut_error *err) {
    bad.code = RECUT_LIMIT;
    bad.advice =
        "this } or an earlier one is too many, so the members before it may be fields and not records; "
        "that cannot be set aside, so correct the file";
    return scan_halt(s, bad, err);
}

recut_status json_take_punctuation(json_scan *j, recut_error *err) {
    scan *s = j->s;
    json_place *p = &j->place;
    const uint8_t byte = s->bytes[s->at];
    const bool comma = byte == ',';
    const bool is_object = json_reads_members(j->f);
    const char *container = is_object ? "object" : "array";
    if (p->nesting.expect == EXPECT_COMMA && comma) {
        p->nesting.expect = json_record_start(j->f);
        p->after_damage = false;
        s->at++;
        return RECUT_OK;
    }
    if (!comma && refutes_guess(j)) {
        return scan_halt(s, BAD_RECORD(JSON_EARLY_BRACKET, s->at, s->at + 1, container, byte), err);
    }
    j->depth_is_guessed &= comma;
    if (!comma && j->f->recovers) {
        json_lookahead l = {loose_text_of(j->f, s, s->at, j->f->max_lookahead), j->f, p};
        bool is_stray = (is_object ? json_object_goes_on : json_array_goes_on)(&l, s->at);
        if (!loose_is_settled(&l.text)) {
            return RECUT_END;
        }
        if (is_stray) {
            bad_stretch bad = BAD_RECORD(JSON_EARLY_BRACKET, s->at, s->at + 1, container, byte);
            return is_object && lacks_comma(p) ? stop_after_doubtful_members(s, bad, err)
                                               : json_take_bad_record(j, bad, l.text.furthest - s->at, err);
        }
    }
    if (p->nesting.expect != json_record_start(j->f) && !comma) {
        return json_take_token(j, err);
    }
    bad_stretch bad = BAD_RECORD(JSON_EXTRA_COMMA, s->at, s->at + 1, container,
                                 comma ? "comma too many" : "trailing comma");
    p->nesting.expect = EXPECT_COMMA;
    p->after_damage = true;
    TRY(comma ? RECUT_OK : json_take_token(j, err));
    return scan_pass_bad(j->f, s, bad, err);
}
