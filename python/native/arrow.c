/* A table through the Arrow PyCapsule interface. */
#include "gil.h"
#include "session.h"

static const char schema_name[] = "arrow_schema";
static const char stream_name[] = "arrow_array_stream";

/* Wraps the library's stream. Consumers call it on any thread, with or without the GIL. */
typedef struct {
    struct ArrowArrayStream inner;
    session *session; /* owned, as is the listener */
    /* Called with an exception or None, after a failure or when there are warnings. Returns None to go on, or
     * else the message for the consumer, as bytes. */
    PyObject *listener;
    bool is_reading, has_ended;
    int fault;
    char message[sizeof(recut_error)];
} python_stream;

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema) {
    python_stream *p = stream->private_data;
    return p->inner.get_schema(&p->inner, schema);
}

static void run_get_next(library_call *call) {
    struct ArrowArrayStream *inner = call->target;
    call->stream_errno = inner->get_next(inner, &call->array);
    if (call->stream_errno != 0) {
        call->array.release = NULL;
        call->error = *recut_table_stream_error(inner);
    }
}

static void fail(python_stream *p, const library_call *call, const char *text) {
    p->fault = call->stream_errno != 0 ? call->stream_errno : EIO;
    snprintf(p->message, sizeof p->message, "%s", text);
}

static void tell_listener(python_stream *p, const library_call *call) {
    gil_hold hold;
    if (!gil_take(&hold)) {
        fail(p, call, "the reading was stopped, because Python is exiting");
        return;
    }
    PyObject *cause = call->exception != NULL        ? call->exception
                      : call->error.code != RECUT_OK ? failure_of(&call->error)
                                                     : Py_NewRef(Py_None);
    PyObject *message = cause != NULL ? PyObject_CallFunctionObjArgs(p->listener, cause, NULL) : NULL;
    const char *text = message != NULL && message != Py_None ? PyBytes_AsString(message) : NULL;
    if (message != Py_None) {
        fail(p, call, text != NULL ? text : "interrupted");
    }
    PyErr_Clear();
    Py_XDECREF(message);
    Py_XDECREF(cause);
    gil_release(hold);
}

static void run_release(library_call *call) {
    struct ArrowArrayStream *inner = call->target;
    inner->release(inner);
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *array) {
    python_stream *p = stream->private_data;
    array->release = NULL;
    if (p->fault != 0 || p->has_ended) {
        return p->fault;
    }
    if (!p->is_reading && !session_is_inherited(p->session)) {
        session_begin_reading(p->session);
        p->is_reading = true;
    }
    library_call call = {.run = run_get_next, .session = p->session, .target = &p->inner};
    session_call(&call);
    if (call.exception != NULL || call.error.code != RECUT_OK || session_has_warnings(p->session)) {
        tell_listener(p, &call);
    }
    if (p->fault == 0) {
        *array = call.array;
        p->has_ended = array->release == NULL;
    } else if (call.array.release != NULL) {
        call.array.release(&call.array);
    }
    /* The library's threads have ended. */
    if (p->has_ended || call.stream_errno != 0) {
        p->session->readings--;
        p->is_reading = false;
    }
    return p->fault;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    python_stream *p = stream->private_data;
    return p->fault != 0 ? p->message : p->inner.get_last_error(&p->inner);
}

static void release(struct ArrowArrayStream *stream) {
    python_stream *p = stream->private_data;
    if (p->is_reading) {
        session_end_reading(p->session, run_release, &p->inner);
    } else {
        p->inner.release(&p->inner);
    }
    gil_hold hold;
    if (Py_IsInitialized() && gil_take(&hold)) {
        Py_DECREF(p->listener);
        Py_DECREF(&p->session->base);
        gil_release(hold);
    }
    free(p);
    stream->release = NULL;
}

/* A consumer that has moved the structure out has also cleared its release function. */
static void free_stream(struct ArrowArrayStream *stream) {
    if (stream->release != NULL) {
        stream->release(stream);
    }
    free(stream);
}

static void free_schema(struct ArrowSchema *schema) {
    if (schema->release != NULL) {
        schema->release(schema);
    }
    free(schema);
}

static void destroy_stream_capsule(PyObject *capsule) {
    free_stream(PyCapsule_GetPointer(capsule, stream_name));
}

static void destroy_schema_capsule(PyObject *capsule) {
    free_schema(PyCapsule_GetPointer(capsule, schema_name));
}

PyObject *export_stream(session *s, recut_table *table, PyObject *listener) {
    struct ArrowArrayStream *stream = malloc(sizeof *stream);
    python_stream *p = calloc(1, sizeof *p);
    recut_error error = {.code = RECUT_NO_MEMORY, .text = "out of memory"};
    if (stream == NULL || p == NULL || recut_table_stream(table, &p->inner, &error) != RECUT_OK) {
        free(stream);
        free(p);
        return raise_failure(&error);
    }
    p->session = (session *)Py_NewRef(&s->base);
    p->listener = Py_NewRef(listener);
    *stream = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, p};
    PyObject *capsule = PyCapsule_New(stream, stream_name, destroy_stream_capsule);
    if (capsule == NULL) {
        free_stream(stream);
    }
    return capsule;
}

PyObject *export_schema(recut_table *table) {
    struct ArrowSchema *schema = malloc(sizeof *schema);
    recut_error error = {.code = RECUT_NO_MEMORY, .text = "out of memory"};
    if (schema == NULL || recut_table_schema(table, schema, &error) != RECUT_OK) {
        free(schema);
        return raise_failure(&error);
    }
    PyObject *capsule = PyCapsule_New(schema, schema_name, destroy_schema_capsule);
    if (capsule == NULL) {
        free_schema(schema);
    }
    return capsule;
}

static PyObject *describe(const struct ArrowSchema *type) {
    PyObject *children = PyList_New((Py_ssize_t)type->n_children);
    for (Py_ssize_t i = 0; children != NULL && i < type->n_children; i++) {
        PyObject *child = describe(type->children[i]);
        if (child == NULL || PyList_SetItem(children, i, child) != 0) {
            Py_CLEAR(children);
        }
    }
    /* Only JSON text has metadata. */
    return Py_BuildValue("szN", type->metadata != NULL ? "json" : type->format, type->name, children);
}

PyObject *describe_schema(recut_table *table) {
    struct ArrowSchema schema;
    recut_error error;
    if (recut_table_schema(table, &schema, &error) != RECUT_OK) {
        return raise_failure(&error);
    }
    PyObject *described = describe(&schema);
    schema.release(&schema);
    return described;
}
