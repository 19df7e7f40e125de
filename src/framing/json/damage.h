/* Where damaged JSON ends. If its brackets still pair up, that is where they close. If not, it is the first
 * place that what follows bears out as the start of a record. Each byte is read only a few times for that. */
#ifndef RECUT_FRAMING_JSON_DAMAGE_H
#define RECUT_FRAMING_JSON_DAMAGE_H

#include "framing/json/lookahead.h"

typedef struct {
    size_t begin;
    bool is_record;    /* else it is in the surroundings, and the rest of its top-level value is given up */
    size_t miscut_end; /* of the valid value that it starts with, if that is VALUE_IS_MISCUT; else 0 */
} json_damage;

typedef enum {
    DAMAGE_UNSETTLED,     /* the window ends too soon to tell */
    DAMAGE_ENDS_IN_PLACE, /* reading goes on as after a record */
    DAMAGE_ENDS_AT_TOP    /* it goes on at the top level */
} damage_ending;

/* PLACE is that of the damage's start. Sets RESUME's end and next, and adds to its waste. */
damage_ending json_find_damage_end(const framing *f, const scan *s, const json_place *place,
                                   json_damage damage, resumption *resume);

#endif
