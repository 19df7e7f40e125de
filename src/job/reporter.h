/* Hadoop Streaming's protocol on stderr: reporter:counter:GROUP,NAME,AMOUNT and reporter:status:TEXT. */
#ifndef RECUT_JOB_REPORTER_H
#define RECUT_JOB_REPORTER_H

#include "base/bytes.h"

typedef struct {
    enum { REPORTER_NONE, REPORTER_COUNTER, REPORTER_STATUS, REPORTER_MALFORMED } kind;
    slice group, name; /* of a counter; they lie in the line */
    int64_t amount;
} reporter_line;

reporter_line reporter_parse(slice line, const char *prefix);

#endif
