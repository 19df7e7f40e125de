/* The work of the verbs that print what they find in an input set. */
#ifndef RECUT_VERBS_VERBS_H
#define RECUT_VERBS_VERBS_H

#include "reader/input_set.h"
#include "record/form.h"

/* Takes the output in order, from one thread at a time. */
typedef struct {
    recut_status (*write)(void *context, slice text, recut_error *err);
    /* Leaves TEXT empty, and may exchange it for another buffer. FROM is the file whose records it holds, if
     * they are given as they are read, and then their heading is left to the taker; otherwise it is NULL. */
    recut_status (*take)(void *context, const input *from, buffer *text, recut_error *err);
    void *context;
    /* Or NULL. It takes the records of cat or grep in batches, and then there is no form and no text. */
    const consumer *records;
} verb_output;

/* The numbers of the first and the last record to print. */
typedef struct {
    uint64_t first, last;
} record_range;

/* RANGE is NULL for all records, and otherwise needs one file. */
recut_status cat_records(input_set *in, const form *as, const record_range *range, verb_output out,
                         recut_error *err);

recut_status count_records(input_set *in, uint64_t *total, recut_error *err);

typedef struct {
    const char *keys; /* a list, or NULL for the whole record */
    bool numeric, reverse, unique;
} sort_request;

/* Nothing is written until all is read. */
recut_status sort_records(const input_set *in, const form *as, const sort_request *request, verb_output out,
                          recut_error *err);

recut_status count_by_key(const input_set *in, const char *keys, verb_output out, recut_error *err);

typedef struct {
    const char *pattern;
    const char *keys; /* a list, any of which may match; or NULL for the whole record */
    bool invert, ignore_case, literal;
    bool count_only; /* nothing is written */
} grep_request;

recut_status grep_records(const input_set *in, const form *as, const grep_request *request, verb_output out,
                          uint64_t *chosen, recut_error *err);

typedef struct {
    const char *unique; /* a list of keys, or NULL */
} check_request;

/* OPTIONS are those of IN. Their warnings are diverted meanwhile, and bad records set aside. */
recut_status check_records(input_set *in, recut_options *options, const check_request *request,
                           verb_output out, uint64_t *problems, recut_error *err);

#endif
