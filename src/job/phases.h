/* The phases of a job. Each notes its failure in the engine. */
#ifndef RECUT_JOB_PHASES_H
#define RECUT_JOB_PHASES_H

#include "job/engine.h"

/* Runs a mapper, and then any combiner, for each split. */
void run_mappers(engine *e);

/* In place of that, when records only pass through to the sort: the reader's threads add them themselves. */
void run_sort_without_mappers(engine *e);

void run_reducers(engine *e);

#endif
