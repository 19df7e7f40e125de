/* `recut run --engine hadoop`: hands the job to recut.jar, through the user's hadoop command. */
#ifndef RECUT_CLI_HADOOP_ENGINE_H
#define RECUT_CLI_HADOOP_ENGINE_H

#include "invocation.h"

/* Replaces this process, so it returns only a failure. */
recut_status run_on_hadoop(const invocation *call, recut_error *err);

#endif
