/* A source with its options, and the calls into the library that are made on them.
 *
 * The library's threads never touch Python: one that took the GIL could deadlock with a consumer that holds
 * it, or be ended by an interpreter that is shutting down. So a call that may block runs on a thread of its
 * own, while the caller waits without the GIL, reads file objects on the library's behalf and looks for
 * signals. Warnings are queued for Python to fetch. */
#ifndef RECUT_PYTHON_SESSION_H
#define RECUT_PYTHON_SESSION_H

#include <Python.h>

#include "base/platform/timed_wait.h"

#include <errno.h>
#include <pthread.h>
#include <recut/batch.h>
#include <recut/table.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct session session;
typedef struct read_request read_request;

typedef struct {
    session *owner;
    Py_buffer bytes; /* its obj is NULL unless the input is in memory */
    PyObject *read;  /* NULL unless it is a file object; takes an offset and a size */
} session_input;

typedef struct queued_warning {
    struct queued_warning *next;
    recut_diagnostic shown;
    char strings[]; /* its text and its file */
} queued_warning;

struct session {
    PyObject base;
    recut_options *options;
    recut_source *source;
    session_input *inputs;
    size_t input_count;
    recut_batch_reader *reader; /* these two are NULL until opened */
    recut_table *table;

    _Atomic pid_t process;  /* in which the last reading began */
    atomic_size_t readings; /* that have begun and may have threads */
    atomic_bool cancelled;

    pthread_mutex_t lock; /* guards all below, and is never held while the GIL is awaited */
    pthread_cond_t changed;
    read_request *requests;
    queued_warning *warnings; /* newest first */
};

/* True in the child of a fork that was made during a reading, whose threads are not there. */
bool session_is_inherited(const session *s);

void session_begin_reading(session *s);

/* The library's callbacks. The context of the first is a session_input, and of the second a session. */
recut_read_function session_request_read;
void session_queue_warning(void *context, const recut_diagnostic *given);

bool session_has_warnings(session *s);

/* Takes the queue, which the caller frees. */
queued_warning *session_take_warnings(session *s);

/* A call and all that it gives. */
typedef struct library_call {
    void (*run)(struct library_call *call);
    session *session;
    void *target;
    bool ends_reading; /* it closes a reading, so that what this asks for need not be read */

    recut_error error;   /* its code is the status */
    int stream_errno;    /* of get_next */
    PyObject *exception; /* owned, or NULL: it interrupted the call */
    union {
        void *opened;
        const recut_batch *batch;
        struct ArrowArray array;
    };
} library_call;

/* Any thread may call it, with or without the GIL. */
void session_call(library_call *call);

/* Calls CLOSE on TARGET, which is a reading that has begun. Likewise. */
void session_end_reading(session *s, void (*close)(library_call *call), void *target);

/* With the GIL: clears the exception that is set, and returns it. */
PyObject *take_exception(void);

/* With the GIL: returns a new _native.Failure. */
PyObject *failure_of(const recut_error *error);

/* With the GIL: return capsules of the Arrow PyCapsule interface, for a session whose table is open. */
PyObject *export_schema(recut_table *table);
PyObject *export_stream(session *s, recut_table *table, PyObject *listener);

/* With the GIL: the table's type as (format, name, children). */
PyObject *describe_schema(recut_table *table);

/* The module's functions of these names. */
PyObject *next_batch(PyObject *module, PyObject *stream_capsule);
PyObject *batch_rows(PyObject *module, PyObject *arguments);

/* With the GIL: sets ERROR as the exception, and returns NULL. */
PyObject *raise_failure(const recut_error *error);

#endif
