/* A job's settings, opened for some files: what a reader and a planner both start from. */
#ifndef RECUT_JVM_SESSION_H
#define RECUT_JVM_SESSION_H

#include "bridge.h"
#include "record/form.h"
#include "spark/options.h"

/* It must not move. It is the first member of a file and of a planner, so their handles are its own too. */
typedef struct {
    recut_options *options;
    spark_options spark;
    buffer names; /* a NUL after each */
    read_config config;
    bool has_form; /* else records keep their own bytes */
    form form;
    buffer rejects; /* the lines that describe the bad records set aside, until Java takes them */
    reject_limit limit;
    bool is_run;   /* of `run --engine hadoop`, whose client judges the share of rejects in the whole job */
    bool is_quiet; /* it stands in for the option, so that a mismatch is still noticed */
    char mismatch[LONGEST_MESSAGE]; /* empty unless the framing has matched nothing in a whole file */
} session;

/* SETTINGS holds names and values in turn, and NAMES the files' names, with a NUL after each. */
recut_status session_open(JNIEnv *env, jbyteArray settings, jbyteArray names, session *s, recut_error *err);

/* As bridge_settle, for a failure that may name options. */
bool session_settle(JNIEnv *env, const session *s, recut_status status, const recut_error *err,
                    jthrowable cause);

static inline const char *session_file_name(const session *s) {
    return (const char *)s->names.data;
}

/* Safe on all zeros and after a failed open. */
void session_close(session *s);

#endif
