/* The list that `check` prints. Problems are found by several threads and in several passes; they come out
 * in the order of their places, then notes and warnings, however many there are. */
#ifndef RECUT_VERBS_PROBLEM_LIST_H
#define RECUT_VERBS_PROBLEM_LIST_H

#include "shuffle/shuffle.h"
#include "verbs/verbs.h"

#include <pthread.h>

/* At one place they are listed in this order. */
typedef enum { PROBLEM_BAD, PROBLEM_FIELDS, PROBLEM_DUPLICATE, PROBLEM_WARNING, PROBLEM_KINDS } problem_kind;

typedef struct {
    uint64_t ordinal, offset, line;
} problem_place;

typedef struct {
    shuffle *lines;
    pthread_mutex_t lock; /* guards all below */
    shuffle_writer writer;
    buffer line;
    uint64_t counts[PROBLEM_KINDS];
    recut_error failure; /* to add a warning */
} problem_list;

/* *R is to be closed even if this fails. */
recut_status problem_list_open(const shuffle_plan *plan, problem_list *r, recut_error *err);

/* TEXT is fit for a message. */
recut_status problem_list_add(problem_list *r, problem_kind kind, const char *file, problem_place place,
                              const char *text, recut_error *err);

/* Adds to the totals alone. */
void problem_list_count(problem_list *r, problem_kind kind, uint64_t count);

/* A note is listed, but not counted. */
void problem_list_warning(problem_list *r, const recut_diagnostic *warning);

recut_status problem_list_write(problem_list *r, verb_output out, recut_error *err);

void problem_list_close(problem_list *r);

#endif
