#include "gil.h"

#include <poll.h>
#include <stdatomic.h>

/* A thread counts itself before it looks at the flag, and the flag is set before the count is read. */
static atomic_bool is_exiting;
static atomic_size_t foreign_holders;

bool gil_take(gil_hold *hold) {
    hold->is_foreign = thread_is_foreign();
    foreign_holders += hold->is_foreign;
    if (hold->is_foreign && is_exiting) {
        foreign_holders--;
        return false;
    }
    hold->state = PyGILState_Ensure();
    return true;
}

void gil_release(gil_hold hold) {
    PyGILState_Release(hold.state);
    foreign_holders -= hold.is_foreign;
}

/* The wait has a limit, since a file object may never answer and a fork may have left a holder behind. */
void gil_refuse_foreign_threads(void) {
    enum { STEP_MS = 5, MOST_MS = 5000 };
    is_exiting = true;
    PyThreadState *saved = PyEval_SaveThread();
    for (int waited = 0; foreign_holders > 0 && waited < MOST_MS; waited += STEP_MS) {
        poll(NULL, 0, STEP_MS);
    }
    PyEval_RestoreThread(saved);
}
