/* Taking the GIL on any thread.
 *
 * Once it has begun to shut down, Python ends a thread that asks for the GIL. A consumer such as pyarrow then
 * waits for that thread for ever. So threads that Python did not start are refused from a little earlier. */
#ifndef RECUT_PYTHON_GIL_H
#define RECUT_PYTHON_GIL_H

#include <Python.h>
#include <stdbool.h>

typedef struct {
    PyGILState_STATE state;
    bool is_foreign;
} gil_hold;

/* True on a thread of a consumer's own, which holds no GIL and runs no signal handlers. */
static inline bool thread_is_foreign(void) {
    return PyGILState_GetThisThreadState() == NULL;
}

/* The caller may hold the GIL already. False if it is refused; there is then nothing to release. */
bool gil_take(gil_hold *hold);
void gil_release(gil_hold hold);

/* For atexit, with the GIL: refuses foreign threads from now on, and waits for those that run Python code. */
void gil_refuse_foreign_threads(void);

#endif
