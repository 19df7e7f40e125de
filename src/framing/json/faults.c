#include "framing/json/faults.h"

#include "base/escape.h"
#include "framing/json/damage.h"

recut_status json_describe(const scan *s, size_t begin, json_extent fault, bad_stretch *bad) {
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
                                         escaped_excerpt(s->bytes + token, end - token, CONTEXT).text);
    *bad = bad_on_line(*bad, fault.end);
    bad->code = fault.fault == json_too_deep ? RECUT_LIMIT : bad->code;
    return end < s->length || s->final ? RECUT_OK : RECUT_END;
}

recut_status json_take_bad_record(json_scan *j, bad_stretch bad, size_t wasted, recut_error *err) {
    json_place *p = &j->place;
    if (!scan_recovers(j->f, j->s)) {
        return scan_halt(j->s, bad, err);
    }
    json_update_indent(j);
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
    json_pass_record(j);
    p->after_damage = damage.among_elements;
    if (ending == DAMAGE_ENDS_FILE || (ending == DAMAGE_BREAKS_OFF && !damage.among_elements)) {
        json_leave_top_value(j);
    }
    return scan_set_aside(j->f, j->s, bad, resume, err);
}

recut_status json_take_bad_surroundings(json_scan *j, bad_stretch bad, bool stray, recut_error *err) {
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
        json_leave_top_value(j);
    }
    return scan_set_aside(j->f, j->s, bad, resume, err);
}
