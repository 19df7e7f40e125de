/* Damage among the members of the object of records. A member inside a record looks like a record, so one
 * counts as such only if its layout or the run of members after it bears that out. */
#ifndef RECUT_FRAMING_JSON_MEMBER_DAMAGE_H
#define RECUT_FRAMING_JSON_MEMBER_DAMAGE_H

#include "framing/json/damage.h"

/* Whether the object of records goes on after the } at AT, which is then a stray one. */
bool json_object_goes_on(json_lookahead *l, size_t at);

/* A member that two more valid ones follow is always a record, unless its value is an object and the next
 * one's is none. */
value_verdict json_judge_member(json_lookahead *l, span member);

/* FIRST starts the damage. Sets *NEXT to where reading resumes. */
damage_ending json_find_member_damage_end(json_lookahead *l, loose_token first, json_damage damage,
                                          size_t *next);

#endif
