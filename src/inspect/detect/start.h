/* How the entries of logs start. */
#ifndef RECUT_INSPECT_DETECT_START_H
#define RECUT_INSPECT_DETECT_START_H

/* Its year follows the time. */
#define CTIME_STAMP "[A-Z][a-z]{2},? [A-Z][a-z]{2} +\\d\\d? [\\d ]*\\d:\\d\\d"

/* Patterns for a time stamp, at least as far as its minutes. NULL ends them. */
extern const char *const log_stamps[];

#endif
