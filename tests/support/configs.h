/* The configurations in which the product can be made to read a sample. None may change the outcome. */
#ifndef RECUT_TESTS_SUPPORT_CONFIGS_H
#define RECUT_TESTS_SUPPORT_CONFIGS_H

#include "reader/cursor.h"
#include "support/outcome.h"
#include "support/sample.h"

typedef enum {
    BY_INPUT_SET,
    BY_COUNTING, /* the same, for the number of records alone */
    BY_CURSOR,
    BY_SEEKING, /* the cursor, and then again between cuts that it passed or that it says are proved */
    ROUTES
} route;

typedef struct {
    route route;
    isa kernel;
    size_t threads, split;
    size_t read_size; /* 0 for a file; for a pipe, the most that one read gives */
} test_config;

void config_describe(test_config w, buffer *text);

/* Takes down what the product reports. A promise of reader/batch.h that it breaks goes to the complaint. */
typedef struct {
    const sample *sample;
    outcome *outcome;
    buffer *complaint;
    uint64_t offset, number; /* that the next batch must have */
    bool begun, ended, only_counts;
    buffer cuts; /* the start of each batch */
} recorder;

void record_batch(recorder *r, const batch *b);

/* Reads until the cursor stops, and notes how. */
void record_cursor(recorder *r, cursor *c);

/* Returns false if it has added to COMPLAINT. */
bool read_one_config(const sample *s, test_config w, outcome *result, buffer *complaint);

#endif
