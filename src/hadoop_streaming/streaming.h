/* Hadoop Streaming's command line, translated into a plan for the engine. */
#ifndef RECUT_HADOOP_STREAMING_STREAMING_H
#define RECUT_HADOOP_STREAMING_STREAMING_H

#include "job/counters.h"
#include "options/options.h"

/* Hadoop's exit statuses. */
enum { STREAMING_FAILED = 1, STREAMING_NOT_SUBMITTED = 5 };

typedef struct {
    const char *const *arguments; /* those after `mapred streaming` */
    size_t argument_count;
    recut_options *options;                      /* changed to what the arguments ask for */
    void (*take_log)(void *context, slice line); /* the commands' stderr, and what -verbose lists */

    /* Results, which start as zeros. The caller frees the counters either way. */
    counters totals;
    bool wants_help; /* and so nothing was run */
    int exit_status;
} streaming_call;

recut_status streaming_run(streaming_call *call, recut_error *err);

#endif
