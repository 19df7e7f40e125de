/* The large arrays and the objects of records in a sample of JSON. The walk is loose, so that damage or the
 * end of the sample hides nothing that comes before it. */
#ifndef RECUT_INSPECT_DETECT_JSON_SURVEY_H
#define RECUT_INSPECT_DETECT_JSON_SURVEY_H

#include "framing/json/loose.h"
#include "inspect/detect/proposal.h"

enum { MOST_ARRAYS = 16 };

/* An array in the first top-level value, or an object of records, whose members count as its elements. */
typedef struct {
    char pointer[LONGEST_PROPOSED_VALUE + 1];
    size_t bytes, elements, objects, arrays;

    bool is_in_array; /* a step of the pointer is an index */
    bool is_object;
} container_summary;

typedef struct {
    slice bytes;
    loose_text text;
    loose_token token; /* the next */
    bool has_nan;
    size_t lines_above;
    size_t top_values, top_arrays;
    size_t top_lines; /* top-level values that are on one line */
    char pointer[LONGEST_PROPOSED_VALUE + 1];
    container_summary top, arrays[MOST_ARRAYS];
    size_t array_count;
    uint64_t names; /* of the last object walked, each as a bit; 0 if it is an object of records */
} survey;

survey survey_of(slice bytes);

/* Each returns where the token or value that it passes ends. */
size_t survey_advance(survey *w);
size_t survey_pass_value(survey *w);

/* Walks all that is left, and fills in the summaries. */
void survey_top_values(survey *w);

bool lies_within(const container_summary *inner, const container_summary *outer);

#endif
