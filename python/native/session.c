#include "session.h"

#include "gil.h"

enum { SIGNAL_POLL_MS = 50 };

/* On the stack of the library's thread, which waits for the answer. */
struct read_request {
    read_request *next;
    const session_input *input;
    uint64_t offset;
    void *bytes;
    size_t capacity, length;
    int fault;
    bool answered;
};

/* On the heap, since an interpreter that shuts down ends a waiting daemon thread, stack and all. */
typedef struct {
    library_call call;
    bool done; /* guarded by the session's lock */
} running_call;

bool session_is_inherited(const session *s) {
    return s->readings > 0 && s->process != getpid();
}

void session_begin_reading(session *s) {
    s->process = getpid();
    s->readings++;
}

int session_request_read(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length) {
    const session_input *input = context;
    session *s = input->owner;
    read_request request = {.input = input, .offset = offset, .bytes = bytes, .capacity = capacity};
    pthread_mutex_lock(&s->lock);
    if (s->cancelled) {
        pthread_mutex_unlock(&s->lock);
        return ECANCELED;
    }
    read_request **last = &s->requests;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = &request;
    pthread_cond_broadcast(&s->changed);
    while (!request.answered) {
        pthread_cond_wait(&s->changed, &s->lock);
    }
    pthread_mutex_unlock(&s->lock);
    *length = request.length;
    return request.fault; /* NOLINT(clang-analyzer-core.StackAddressEscape): it was unlinked to be answered */
}

static void cancel(session *s) {
    recut_source_cancel(s->source);
    pthread_mutex_lock(&s->lock);
    s->cancelled = true;
    for (; s->requests != NULL; s->requests = s->requests->next) {
        s->requests->fault = ECANCELED;
        s->requests->answered = true;
    }
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
}

void session_queue_warning(void *context, const recut_diagnostic *given) {
    session *s = context;
    size_t text_size = strlen(given->text) + 1;
    size_t file_size = given->file != NULL ? strlen(given->file) + 1 : 0;
    queued_warning *warning = malloc(sizeof *warning + text_size + file_size);
    if (warning == NULL) {
        cancel(s); /* rather than go on in silence */
        return;
    }
    warning->shown = *given;
    warning->shown.text = memcpy(warning->strings, given->text, text_size);
    warning->shown.file = file_size > 0 ? memcpy(warning->strings + text_size, given->file, file_size) : NULL;
    pthread_mutex_lock(&s->lock);
    warning->next = s->warnings;
    s->warnings = warning;
    pthread_mutex_unlock(&s->lock);
}

bool session_has_warnings(session *s) {
    pthread_mutex_lock(&s->lock);
    bool has_some = s->warnings != NULL;
    pthread_mutex_unlock(&s->lock);
    return has_some;
}

queued_warning *session_take_warnings(session *s) {
    pthread_mutex_lock(&s->lock);
    queued_warning *taken = s->warnings;
    s->warnings = NULL;
    pthread_mutex_unlock(&s->lock);
    return taken;
}

PyObject *take_exception(void) {
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (traceback != NULL) {
        PyException_SetTraceback(value, traceback);
    }
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return value;
}

/* The input's function gives bytes, or None for a failure that it keeps. What it raises ends the call. */
static bool read_file_object(read_request *request) {
    PyObject *bytes = PyObject_CallFunction(request->input->read, "Kn", (unsigned long long)request->offset,
                                            (Py_ssize_t)request->capacity);
    char *data = NULL;
    Py_ssize_t length = 0;
    bool returned =
        bytes == Py_None || (bytes != NULL && PyBytes_AsStringAndSize(bytes, &data, &length) == 0);
    request->fault = data != NULL && (size_t)length <= request->capacity ? 0 : EIO;
    if (request->fault == 0) {
        memcpy(request->bytes, data, (size_t)length);
        request->length = (size_t)length;
    }
    Py_XDECREF(bytes);
    return returned;
}

/* Serves REQUEST, or else runs Python's signal handlers. Returns the exception that either raised. */
static PyObject *run_python(read_request *request) {
    gil_hold hold;
    if (!gil_take(&hold)) {
        return NULL;
    }
    bool succeeded = PyErr_CheckSignals() == 0 && (request == NULL || read_file_object(request));
    PyObject *exception = succeeded ? NULL : take_exception();
    gil_release(hold);
    return exception;
}

static void *run_call(void *argument) {
    running_call *running = argument;
    session *s = running->call.session;
    running->call.run(&running->call);
    pthread_mutex_lock(&s->lock);
    running->done = true;
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
    return NULL;
}

/* Waits a short while for the call's end, or for a request, which it takes. */
static bool await_call(running_call *running, read_request **request) {
    session *s = running->call.session;
    pthread_mutex_lock(&s->lock);
    while (!running->done && s->requests == NULL && timed_wait(&s->changed, &s->lock, SIGNAL_POLL_MS)) {
    }
    bool done = running->done;
    *request = done ? NULL : s->requests;
    if (*request != NULL) {
        s->requests = (*request)->next;
    }
    pthread_mutex_unlock(&s->lock);
    return done;
}

/* Without the GIL. Returns the exception that interrupted the call, or NULL. */
static PyObject *serve_call(running_call *running, bool ends_reading, bool has_signals) {
    session *s = running->call.session;
    PyObject *exception = NULL;
    read_request *request = NULL;
    while (!await_call(running, &request)) {
        /* A request does not say which reading made it. */
        bool is_wanted = request != NULL && !(ends_reading && s->readings == 1);
        if (request != NULL) {
            request->fault = ECANCELED;
        }
        if (exception == NULL && (is_wanted || has_signals) &&
            (exception = run_python(is_wanted ? request : NULL)) != NULL) {
            cancel(s);
        }
        if (request != NULL) {
            pthread_mutex_lock(&s->lock);
            request->answered = true;
            pthread_cond_broadcast(&s->changed);
            pthread_mutex_unlock(&s->lock);
        }
    }
    return exception;
}

/* False if the call could not be made. */
static bool call_without_gil(library_call *call, bool has_signals) {
    running_call *running = calloc(1, sizeof *running);
    pthread_t thread;
    if (running != NULL) {
        running->call = *call;
    }
    bool started = running != NULL && pthread_create(&thread, NULL, run_call, running) == 0;
    if (started) {
        PyObject *exception = serve_call(running, call->ends_reading, has_signals);
        pthread_join(thread, NULL);
        *call = running->call;
        call->exception = exception;
    }
    free(running);
    return started;
}

static bool try_call(library_call *call) {
    if (thread_is_foreign()) {
        return call_without_gil(call, false);
    }
    PyGILState_STATE state = PyGILState_Ensure();
    /* An object may be released while an exception is on its way. */
    PyObject *pending[3];
    PyErr_Fetch(&pending[0], &pending[1], &pending[2]);
    bool made = true;
    /* A consumer may loop over calls that are each too short for the wait to look for signals. */
    if (!call->ends_reading && PyErr_CheckSignals() != 0) {
        call->exception = take_exception();
    } else {
        PyThreadState *saved = PyEval_SaveThread();
        made = call_without_gil(call, !call->ends_reading);
        PyEval_RestoreThread(saved);
    }
    PyErr_Restore(pending[0], pending[1], pending[2]);
    PyGILState_Release(state);
    return made;
}

void session_call(library_call *call) {
    if (session_is_inherited(call->session)) {
        call->error =
            (recut_error){.code = RECUT_USAGE, .text = "a reading cannot go on in a forked process"};
    } else if (!try_call(call)) {
        call->error = (recut_error){.code = RECUT_NO_MEMORY, .text = "cannot start a thread"};
    }
}

void session_end_reading(session *s, void (*close)(library_call *call), void *target) {
    if (session_is_inherited(s)) {
        return;
    }
    library_call call = {.run = close, .session = s, .target = target, .ends_reading = true};
    if (!Py_IsInitialized() || !try_call(&call)) {
        cancel(s);
        close(&call);
    }
    s->readings--;
    /* Another reading may have been interrupted as it read a file object, and will fail. */
    gil_hold hold;
    if (call.exception != NULL && gil_take(&hold)) {
        Py_DECREF(call.exception);
        gil_release(hold);
    }
}
