/* The list that `check` prints. Problems are found by several threads and in several passes; they come out
 * in the order of their places, then notes and warnings, however many there are. */
#ifndef RECUT_VERBS_PROBLEM_LIST_H
#define RECUT_VERBS_PROBLEM_LIST_H

#include "shuffle/shuffle.h"
#include "verbs/output_buffer.h"

#include <pthread.h>

/* At one place they are listed in this order. */
typedef enum { PROBLEM_BAD, PROBLEM_FIELDS, PROBLEM_DUPLICATE, PROBLEM_WARNING, PROBLEM_KINDS } problem_kind;

typedef struct {
    uint64_t ordinal, offset, line;
} problem_place;

/* Appends the line for what was given to problem_list_add_facts. PLACE lacks its line. */
typedef struct {
    recut_status (*describe)(void *context, problem_place place, slice facts, buffer *out, recut_error *err);
    void *context;
} problem_describer;

typedef struct {
    shuffle *lines;
    pthread_mutex_t lock; /* guards all below */
    shuffle_writer writer;
    buffer line;
    uint64_t counts[PROBLEM_KINDS];
    recut_error failure; /* to add a warning */
} problem_list;

/* PLAN is for pairs. *R is to be closed even if this fails. */
recut_status problem_list_open(const shuffle_plan *plan, problem_list *r, recut_error *err);

/* TEXT is fit for a message. */
recut_status problem_list_add(problem_list *r, problem_kind kind, const char *file, problem_place place,
                              const char *text, recut_error *err);

/* For problems that come by the million, whose FACTS are far shorter than their lines. */
recut_status problem_list_add_facts(problem_list *r, problem_kind kind, problem_place place, slice facts,
                                    recut_error *err);

/* Appends how a line opens. */
recut_status problem_append_place(const char *file, problem_place place, buffer *out, recut_error *err);

/* Adds to the totals alone. */
void problem_list_count(problem_list *r, problem_kind kind, uint64_t count);

/* A note is listed, but not counted. */
void problem_list_warning(problem_list *r, const recut_diagnostic *warning);

recut_status problem_list_write(problem_list *r, problem_describer facts, output_buffer *out,
                                recut_error *err);

void problem_list_close(problem_list *r);

#endif
