/* Streaming's pairs, and the lines that stand for them, as steps of the engine. */
#ifndef RECUT_HADOOP_STREAMING_STEPS_H
#define RECUT_HADOOP_STREAMING_STEPS_H

#include "hadoop_streaming/settings.h"

/* Sets every hook of STEPS; the commands are left to the caller. The plan's context must point at S. */
void steps_choose(const settings *s, job_step steps[STEP_KINDS]);

#endif
