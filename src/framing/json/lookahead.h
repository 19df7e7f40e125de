/* What follows a place in JSON shows what the place is: a record's start, or a part of a damaged one. */
#ifndef RECUT_FRAMING_JSON_LOOKAHEAD_H
#define RECUT_FRAMING_JSON_LOOKAHEAD_H

#include "framing/json/loose.h"
#include "framing/json/place.h"

/* An array that goes on for this long is taken to be the array of records, and no part of a bad one. */
#define JSON_HORIZON (8 * MIB)

/* A look ahead from a record that stands at PLACE. */
typedef struct {
    loose_text text;
    const framing *f;
    const json_place *place;
} json_lookahead;

typedef enum {
    RUN_REFUTED,    /* it is inside something else */
    RUN_UNREADABLE, /* its first value is damaged too */
    RUN_UNDIVIDED,  /* another value or the end of the file follows that, with no comma */
    RUN_LIKELY,     /* it holds until more damage comes */
    RUN_CONFIRMED   /* it holds to its proper end, or to the horizon */
} run_verdict;

/* Each of these two tries *T as the start of a run, and moves it to the first token that it has not passed.
 */

/* Of elements of the array of records. *T may also be the ] that ends it. */
run_verdict json_try_elements(json_lookahead *l, loose_token *t);

/* Of top-level values, of which it reads COUNT. */
run_verdict json_try_values(json_lookahead *l, loose_token *t, size_t count);

/* Whether the value at T is no element of the array of records, which was cut off, but a top-level value. */
bool json_starts_document(json_lookahead *l, loose_token t);

/* Whether the array of records goes on after the ] at AT, which is then a stray one. */
bool json_array_goes_on(json_lookahead *l, size_t at);

/* A { for the ] of an empty array leaves [{}, which makes elements of the records after it. Returns the end
 * of that, if the object from BEGIN to END shows it before one like itself; else END. */
size_t json_find_swallowed_records(json_lookahead *l, size_t begin, size_t end);

/* Damage can leave a valid value that was never a record. What follows it tells. */
typedef enum {
    VALUE_IS_RECORD,
    VALUE_IS_MISCUT,     /* its record ends elsewhere */
    VALUE_HOLDS_RECORDS, /* it is an array that took the closing bracket of the array of records */
    VALUE_IS_DOCUMENT    /* as json_starts_document has it */
} value_verdict;

/* A value that two more valid ones follow is always a record, unless it is an array and the next is none. */
value_verdict json_judge_value(json_lookahead *l, span value);

#endif
