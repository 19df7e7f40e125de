#include "framing/json/faults.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/json/damage.h"

/* Names what other dialects allow. WORD starts with the word that holds the fault, and REST at the fault. */
static const char *cause_of(const framing *f, slice word, slice rest) {
    if (starts_with(rest, slice_of("//")) || starts_with(rest, slice_of("/*")) ||
        starts_with(rest, slice_of("#"))) {
        return " (JSON allows no comments)";
    }
    bool is_nan = starts_with(word, slice_of("NaN")) || starts_with(word, slice_of("Infinity")) ||
                  starts_with(word, slice_of("-Infinity"));
    return is_nan && !f->options->allow_nan ? " (NaN and Infinity need " OPTION("allow-nan") ")" : "";
}

recut_status json_describe(const json_scan *j, size_t begin, json_extent fault, bad_stretch *bad) {
    enum { CONTEXT = 16 };
    const scan *s = j->s;
    size_t end = fault.end;
    while (end < s->length && end - fault.end < CONTEXT && !is_line_end(s->bytes[end])) {
        end++;
    }
    size_t token = fault.end;
    while (token > begin && fault.end - token < CONTEXT && !json_ends_scalar(s->bytes[token - 1]) &&
           s->bytes[token - 1] < 0x80) {
        token--;
    }
    const char *cause = cause_of(j->f, (slice){s->bytes + token, end - token},
                                 (slice){s->bytes + fault.end, end - fault.end});
    escaped_text shown = escaped_excerpt(s->bytes + token, end - token, CONTEXT);
    *bad = json_fault_blames_encoding(fault.fault)
               ? BAD_RECORD(JSON_ENCODING, begin, end, fault.fault, shown.text)
           : end == fault.end ? BAD_RECORD(JSON_FAULT_AT_END, begin, end, fault.fault)
                              : BAD_RECORD(JSON_FAULT, begin, end, fault.fault, cause, shown.text);
    *bad = bad_on_line(*bad, fault.end);
    bad->code = fault.fault == json_too_deep ? RECUT_LIMIT : bad->code;
    return end < s->length || s->final ? RECUT_OK : RECUT_END;
}

static recut_status set_aside(json_scan *j, bad_stretch bad, json_damage damage, size_t wasted,
                              recut_error *err) {
    json_place *p = &j->place;
    if (!scan_recovers(j->f, j->s)) {
        return scan_halt(j->s, bad, err);
    }
    json_update_indent(j);
    resumption resume = {.wasted = wasted};
    damage_ending ending = json_find_damage_end(j->f, j->s, p, damage, &resume);
    if (ending == DAMAGE_UNSETTLED) {
        return RECUT_END;
    }
    bool is_stray = p->nesting.depth == 0 && !p->in_string && json_is_punctuation(j->s->bytes[bad.begin]);
    if (damage.is_record) {
        json_pass_record(j);
        p->after_damage = json_among_elements(j->f, p);
    }
    if (ending == DAMAGE_ENDS_AT_TOP && !is_stray) {
        json_leave_top_value(j);
    }
    return scan_set_aside(j->f, j->s, bad, resume, err);
}

recut_status json_take_bad_record(json_scan *j, bad_stretch bad, size_t wasted, recut_error *err) {
    return set_aside(j, bad, (json_damage){.begin = bad.begin, .is_record = true}, wasted, err);
}

recut_status json_take_false_record(json_scan *j, value_verdict verdict, size_t end, recut_error *err) {
    scan *s = j->s;
    if (verdict == VALUE_IS_DOCUMENT) {
        json_leave_top_value(j);
        return scan_pass_bad(j->f, s, BAD_RECORD(JSON_ARRAY_CUT_OFF, s->at, s->at), err);
    }
    const char *fault =
        verdict == VALUE_HOLDS_RECORDS ? "array is not closed: it takes the ] of the one around it,"
        : s->bytes[s->at] == '"' && !json_reads_members(j->f) && end < s->length && s->bytes[end] == ':'
            ? "key stands outside any object"
            : "what follows this value shows a bracket or quote to be wrong; the value ends";
    bad_stretch bad = bad_on_line(BAD_RECORD(JSON_STRAY, s->at, end, fault), end - 1);
    return set_aside(j, bad, (json_damage){s->at, true, verdict == VALUE_IS_MISCUT ? end : 0}, end - s->at,
                     err);
}

recut_status json_take_bad_surroundings(json_scan *j, bad_stretch bad, recut_error *err) {
    return set_aside(j, bad, (json_damage){.begin = bad.begin}, 0, err);
}

recut_status json_take_comment(json_scan *j, bool *taken, recut_error *err) {
    const framing *f = j->f;
    scan *s = j->s;
    *taken = false;
    if (!scan_recovers(f, s)) {
        return RECUT_OK;
    }
    json_update_indent(j);
    loose_text text = loose_text_of(f, s, s->at, f->max_record + 1);
    size_t end = loose_comment_end(&text, s->at, !j->place.indent.complete);
    if (!loose_is_settled(&text)) {
        return RECUT_END;
    }
    *taken = end > s->at;
    return *taken ? scan_pass_bad(f, s, BAD_RECORD(JSON_COMMENT, s->at, end), err) : RECUT_OK;
}
