/* `-reducer aggregate` as a reduce function of the engine. */
#ifndef RECUT_HADOOP_STREAMING_AGGREGATE_STEP_H
#define RECUT_HADOOP_STREAMING_AGGREGATE_STEP_H

#include "hadoop_streaming/settings.h"

/* Hands on a mapper's pair. SORT_KEY holds what the comparator sorts it by, if anything, and is used up. */
recut_status aggregate_step_emit(task *t, uint32_t partition, text_pair pair, buffer *sort_key,
                                 recut_error *err);

/* The plan's context points at the settings. */
extern const job_step aggregate_step;

#endif
