/* Hadoop Streaming's protocol on stderr: reporter:counter:GROUP,NAME,AMOUNT and reporter:status:TEXT. */
#ifndef RECUT_JOB_REPORTER_H
#define RECUT_JOB_REPORTER_H

#include "base/bytes.h"

typedef struct {
    enum { REPORT_NONE, REPORT_COUNTER, REPORT_STATUS, REPORT_MALFORMED } kind;
    slice group, name; /* of a counter; they lie in the line */
    int64_t amount;
} report;

report report_parse(slice line, const char *prefix);

#endif
