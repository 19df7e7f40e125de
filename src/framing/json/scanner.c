#include "framing/json/scanner.h"

void json_leave_top_value(json_scan *j) {
    j->s->found->stats.values_without_path += !j->place.found && json_seeks_path(j->f);
    j->place = (json_place){.indent = j->place.indent};
}

bool json_is_on_path(const json_scan *j) {
    const json_place *p = &j->place;
    if (p->nesting.depth != p->matched || p->nesting.expect > EXPECT_FIRST_ELEMENT) {
        return false;
    }
    if (p->matched == 0 || json_in_object(&p->nesting)) {
        return p->matched == 0 || p->members == 1;
    }
    return p->members != JSON_NO_INDEX && p->members == json_path(j->f)->steps[p->matched - 1].index;
}

void json_count_member(const json_scan *j, json_place *p, bool on_path) {
    if (p->matched == 0 || p->matched > json_path(j->f)->count || p->nesting.depth != p->matched) {
        return;
    }
    bool counts =
        !json_in_object(&p->nesting) && json_path(j->f)->steps[p->matched - 1].index != JSON_NO_INDEX;
    p->members = !counts ? 0 : on_path || p->members == JSON_NO_INDEX ? JSON_NO_INDEX : p->members + 1;
}

void json_pass_record(json_scan *j) {
    json_place *p = &j->place;
    json_count_member(j, p, true);
    p->nesting.expect = p->nesting.depth > 0 ? EXPECT_COMMA : EXPECT_VALUE;
    p->found = p->nesting.depth > 0;
    p->after_damage = false;
    j->s->found->stats.found = 1;
}
