/* recut._native: the C API as one Python class. _native.pyi describes it.
 *
 * It uses neither Py_RETURN_NONE nor the formats with #. The headers of Python 3.12 and 3.13 turn those into
 * code that fails on 3.11, whatever Py_LIMITED_API says. */
#include "gil.h"
#include "session.h"

#include <recut/inspect.h>

static PyObject *failure_type;

static PyObject *describe_diagnostic(const recut_diagnostic *d) {
    return Py_BuildValue("(szyKKy)", d->code, d->option, d->file, (unsigned long long)d->offset,
                         (unsigned long long)d->line, d->text);
}

PyObject *failure_of(const recut_error *error) {
    const recut_diagnostic d = recut_error_diagnostic(error);
    return PyObject_CallFunction(failure_type, "iiN", (int)error->code, error->os_errno,
                                 describe_diagnostic(&d));
}

/* Takes over EXCEPTION, which is NULL if another is set. */
static PyObject *raise_exception(PyObject *exception) {
    if (exception != NULL) {
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
        Py_DECREF(exception);
    }
    return NULL;
}

PyObject *raise_failure(const recut_error *error) {
    return raise_exception(failure_of(error));
}

/* These are false once an exception is set. */

static bool check(recut_status status, const recut_error *error) {
    if (status > RECUT_END) {
        raise_failure(error);
    }
    return status <= RECUT_END;
}

static bool check_call(const library_call *call) {
    raise_exception(call->exception);
    return call->exception == NULL && check(call->error.code, &call->error);
}

static bool require(bool condition) {
    if (!condition) {
        PyErr_SetString(PyExc_RuntimeError, "the session is not in the state for that");
    }
    return condition;
}

static bool set_option(session *s, PyObject *pair) {
    const char *name;
    const char *value;
    recut_error error;
    return PyArg_ParseTuple(pair, "sy", &name, &value) &&
           check(recut_options_add(s->options, name, value, &error), &error);
}

static bool add_input(session *s, PyObject *description, session_input *input) {
    const char *name;
    PyObject *content;
    int is_read_once;
    recut_error error;
    input->owner = s;
    if (!PyArg_ParseTuple(description, "yOp", &name, &content, &is_read_once)) {
        return false;
    }
    if (content == Py_None) {
        return check(recut_source_add_path(s->source, name, &error), &error);
    }
    if (PyCallable_Check(content)) {
        input->read = Py_NewRef(content);
        recut_access access = is_read_once ? RECUT_ACCESS_ONCE : RECUT_ACCESS_IN_ORDER;
        return check(
            recut_source_add_callback(s->source, name, session_request_read, input, access, 0, &error),
            &error);
    }
    return PyObject_GetBuffer(content, &input->bytes, PyBUF_SIMPLE) == 0 &&
           check(recut_source_add_bytes(s->source, name, input->bytes.buf, (size_t)input->bytes.len, &error),
                 &error);
}

static bool prepare(session *s, PyObject *options, PyObject *inputs, const char *directory) {
    timed_wait_init(&s->changed);
    pthread_mutex_init(&s->lock, NULL);

    Py_ssize_t input_count = PyTuple_Size(inputs);
    s->options = recut_options_new();
    s->source = recut_source_new();
    s->inputs = calloc((size_t)input_count + 1, sizeof *s->inputs);
    if (s->options == NULL || s->source == NULL || s->inputs == NULL) {
        PyErr_NoMemory();
        return false;
    }
    s->input_count = (size_t)input_count;
    recut_options_on_diagnostic(s->options, session_queue_warning, s);
    recut_options_set_spelling(s->options, RECUT_SPELL_KEYWORDS);
    recut_error error;
    bool sound =
        directory[0] == '\0' || check(recut_source_set_directory(s->source, directory, &error), &error);
    for (Py_ssize_t i = 0; sound && i < PyTuple_Size(options); i++) {
        sound = set_option(s, PyTuple_GetItem(options, i));
    }
    for (Py_ssize_t i = 0; sound && i < input_count; i++) {
        sound = add_input(s, PyTuple_GetItem(inputs, i), &s->inputs[i]);
    }
    return sound;
}

static PyObject *session_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *options;
    PyObject *inputs;
    const char *directory;
    if (!PyArg_ParseTuple(arguments, "O!O!y", &PyTuple_Type, &options, &PyTuple_Type, &inputs, &directory)) {
        return NULL;
    }
    /* PyGILState_Ensure would wait for the GIL that this thread holds. */
    if (PyGILState_GetThisThreadState() != PyThreadState_Get()) {
        PyErr_SetString(PyExc_RuntimeError, "recut cannot read in a subinterpreter");
        return NULL;
    }
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self != NULL && !prepare((session *)self, options, inputs, directory)) {
        Py_CLEAR(self);
    }
    return self;
}

/* For a call that reads, and leaves no threads behind. */
static library_call call_as_reading(session *s, void (*run)(library_call *call), void *target) {
    library_call call = {.run = run, .session = s, .target = target};
    session_begin_reading(s);
    session_call(&call);
    s->readings--;
    return call;
}

static void run_open_records(library_call *call) {
    recut_batch_reader *reader = NULL;
    call->error.code =
        recut_batch_reader_open(call->session->options, call->session->source, &reader, &call->error);
    call->opened = reader;
}

static PyObject *open_records(PyObject *self, PyObject *Py_UNUSED(unused)) {
    session *s = (session *)self;
    if (!require(s->reader == NULL)) {
        return NULL;
    }
    library_call call = call_as_reading(s, run_open_records, NULL);
    if ((s->reader = call.opened) != NULL) {
        session_begin_reading(s);
    }
    return check_call(&call) ? Py_NewRef(Py_None) : NULL;
}

static void run_next_batch(library_call *call) {
    call->error.code = recut_batch_reader_next(call->target, &call->batch, &call->error);
}

static PyObject *records_of(const recut_batch *batch) {
    PyObject *file = PyUnicode_DecodeFSDefault(batch->file);
    PyObject *records = file != NULL ? PyList_New((Py_ssize_t)batch->count) : NULL;
    for (size_t i = 0; records != NULL && i < batch->count; i++) {
        const recut_record *r = batch->records[i];
        PyObject *record = Py_BuildValue("NOKKK", PyBytes_FromStringAndSize(r->bytes, (Py_ssize_t)r->length),
                                         file, (unsigned long long)r->offset, (unsigned long long)r->number,
                                         (unsigned long long)r->line);
        if (record == NULL || PyList_SetItem(records, (Py_ssize_t)i, record) != 0) {
            Py_CLEAR(records);
        }
    }
    Py_XDECREF(file);
    return records;
}

static PyObject *next_records(PyObject *self, PyObject *Py_UNUSED(unused)) {
    session *s = (session *)self;
    if (!require(s->reader != NULL)) {
        return NULL;
    }
    library_call call = {.run = run_next_batch, .session = s, .target = s->reader};
    session_call(&call);
    if (!check_call(&call)) {
        return NULL;
    }
    return call.batch != NULL ? records_of(call.batch) : Py_NewRef(Py_None);
}

static void run_close_records(library_call *call) {
    recut_batch_reader_close(call->target);
}

static void close_reader(session *s) {
    recut_batch_reader *reader = s->reader;
    s->reader = NULL;
    if (reader != NULL) {
        session_end_reading(s, run_close_records, reader);
    }
}

static PyObject *close_records(PyObject *self, PyObject *Py_UNUSED(unused)) {
    close_reader((session *)self);
    return Py_NewRef(Py_None);
}

typedef recut_status table_opener(const recut_options *, recut_source *, recut_table **, recut_error *);

static void run_open_table(library_call *call) {
    table_opener *const *opener = (table_opener *const *)call->target;
    recut_table *table = NULL;
    call->error.code = (*opener)(call->session->options, call->session->source, &table, &call->error);
    call->opened = table;
}

static PyObject *open_table(PyObject *self, PyObject *how) {
    session *s = (session *)self;
    if (!require(s->table == NULL && PyUnicode_Check(how))) {
        return NULL;
    }
    table_opener *opener = PyUnicode_CompareWithASCIIString(how, "load") == 0    ? recut_table_load
                           : PyUnicode_CompareWithASCIIString(how, "spool") == 0 ? recut_table_open_spooled
                                                                                 : recut_table_open;
    library_call call = call_as_reading(s, run_open_table, (void *)&opener);
    s->table = call.opened;
    return check_call(&call) ? Py_NewRef(Py_None) : NULL;
}

/* NAMES is a tuple of bytes. Returns NULL once an exception is set. */
static recut_table *select_columns(recut_table *from, PyObject *names) {
    Py_ssize_t count = PyTuple_Size(names);
    const char **texts = count >= 0 ? calloc((size_t)count + 1, sizeof *texts) : NULL;
    bool sound = texts != NULL;
    if (!sound && count >= 0) {
        PyErr_NoMemory();
    }
    for (Py_ssize_t i = 0; sound && i < count; i++) {
        sound = PyArg_Parse(PyTuple_GetItem(names, i), "y", &texts[i]);
    }
    recut_table *selected = NULL;
    recut_error error;
    if (sound) {
        check(recut_table_select(from, texts, (size_t)count, &selected, &error), &error);
    }
    free(texts);
    return selected;
}

static recut_table *select_rows(recut_table *from, PyObject *count) {
    const unsigned long long most = PyLong_AsUnsignedLongLong(count);
    recut_table *head = NULL;
    recut_error error;
    if (PyErr_Occurred() == NULL) {
        check(recut_table_head(from, most, &head, &error), &error);
    }
    return head;
}

static void release_selection(const session *s, recut_table *table) {
    recut_table_close(table != s->table ? table : NULL);
}

/* The session's table, narrowed by each of a tuple of SELECTIONS in turn; or NULL likewise. */
static recut_table *take_selection(const session *s, PyObject *selections) {
    recut_table *table = require(s->table != NULL && PyTuple_Check(selections)) ? s->table : NULL;
    for (Py_ssize_t i = 0; table != NULL && i < PyTuple_Size(selections); i++) {
        PyObject *selection = PyTuple_GetItem(selections, i);
        recut_table *narrower = (PyLong_Check(selection) ? select_rows : select_columns)(table, selection);
        release_selection(s, table);
        table = narrower;
    }
    return table;
}

static PyObject *export_selection(const session *s, PyObject *selections,
                                  PyObject *(*export)(recut_table *)) {
    recut_table *table = take_selection(s, selections);
    PyObject *exported = table != NULL ? export(table) : NULL;
    release_selection(s, table);
    return exported;
}

static PyObject *table_type(PyObject *self, PyObject *selections) {
    return export_selection((session *)self, selections, describe_schema);
}

static PyObject *table_schema(PyObject *self, PyObject *selections) {
    return export_selection((session *)self, selections, export_schema);
}

static PyObject *export_text(recut_table *table,
                             recut_status (*describe)(const recut_table *, char **, recut_error *)) {
    char *text = NULL;
    recut_error error;
    PyObject *exported = check(describe(table, &text, &error), &error) ? PyUnicode_FromString(text) : NULL;
    free(text);
    return exported;
}

static PyObject *export_schema_text(recut_table *table) {
    return export_text(table, recut_table_schema_text);
}

static PyObject *table_schema_text(PyObject *self, PyObject *selections) {
    return export_selection((session *)self, selections, export_schema_text);
}

static PyObject *export_related_layout(recut_table *table) {
    return export_text(table, recut_table_related_layout);
}

static PyObject *related_layout(PyObject *self, PyObject *selections) {
    return export_selection((session *)self, selections, export_related_layout);
}

static PyObject *table_stream(PyObject *self, PyObject *arguments) {
    session *s = (session *)self;
    PyObject *selections;
    PyObject *listener;
    recut_table *table =
        PyArg_ParseTuple(arguments, "OO", &selections, &listener) ? take_selection(s, selections) : NULL;
    PyObject *exported = table != NULL ? export_stream(s, table, listener) : NULL;
    release_selection(s, table);
    return exported;
}

typedef struct {
    recut_table *table; /* NULL if the session has opened none */
    const char *path, *compression;
} parquet_request;

static void run_write_parquet(library_call *call) {
    const parquet_request *r = call->target;
    const session *s = call->session;
    call->error.code =
        r->table != NULL ? recut_table_write_parquet(r->table, r->path, r->compression, &call->error)
                         : recut_write_parquet(s->options, s->source, r->path, r->compression, &call->error);
}

static PyObject *write_parquet(PyObject *self, PyObject *arguments) {
    session *s = (session *)self;
    PyObject *selections;
    parquet_request request = {0};
    if (!PyArg_ParseTuple(arguments, "Oys", &selections, &request.path, &request.compression) ||
        (s->table != NULL && (request.table = take_selection(s, selections)) == NULL)) {
        return NULL;
    }
    library_call call = call_as_reading(s, run_write_parquet, &request);
    release_selection(s, request.table);
    return check_call(&call) ? Py_NewRef(Py_None) : NULL;
}

static void run_inspect(library_call *call) {
    recut_inspection *found = NULL;
    call->error.code = recut_inspect(call->session->options, call->session->source, &found, &call->error);
    call->opened = found;
}

static PyObject *inspect(PyObject *self, PyObject *Py_UNUSED(unused)) {
    library_call call = call_as_reading((session *)self, run_inspect, NULL);
    recut_inspection *found = call.opened;
    PyObject *json = check_call(&call) ? PyBytes_FromString(found->json) : NULL;
    recut_inspection_free(found);
    return json;
}

static void free_warnings(queued_warning *warning) {
    while (warning != NULL) {
        queued_warning *next = warning->next;
        free(warning);
        warning = next;
    }
}

static PyObject *take_warnings(PyObject *self, PyObject *Py_UNUSED(unused)) {
    session *s = (session *)self;
    queued_warning *taken = session_is_inherited(s) ? NULL : session_take_warnings(s);
    PyObject *texts = PyList_New(0);
    for (const queued_warning *warning = taken; texts != NULL && warning != NULL; warning = warning->next) {
        PyObject *text = describe_diagnostic(&warning->shown);
        if (text == NULL || PyList_Append(texts, text) != 0) {
            Py_CLEAR(texts);
        }
        Py_XDECREF(text);
    }
    free_warnings(taken);
    if (texts != NULL) {
        PyList_Reverse(texts);
    }
    return texts;
}

static PyObject *is_usable(PyObject *self, PyObject *Py_UNUSED(unused)) {
    const session *s = (session *)self;
    return PyBool_FromLong(!s->cancelled && !session_is_inherited(s));
}

/* A file object that has failed leads back here through its exception. */
static int session_traverse(PyObject *self, visitproc visit, void *arg) {
    const session *s = (session *)self;
    for (size_t i = 0; i < s->input_count; i++) {
        Py_VISIT(s->inputs[i].read);
    }
    Py_VISIT(Py_TYPE(self));
    return 0;
}

static void session_dealloc(PyObject *self) {
    session *s = (session *)self;
    PyTypeObject *type = Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    close_reader(s);
    /* Threads that a fork has left behind may hold locks, and what they were writing is the parent's. */
    if (!session_is_inherited(s)) {
        recut_table_close(s->table);
        free_warnings(s->warnings);
        pthread_cond_destroy(&s->changed);
        pthread_mutex_destroy(&s->lock);
    }
    recut_source_free(s->source);
    recut_options_free(s->options);
    for (size_t i = 0; i < s->input_count; i++) {
        PyBuffer_Release(&s->inputs[i].bytes);
        Py_XDECREF(s->inputs[i].read);
    }
    free(s->inputs);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

static PyMethodDef session_methods[] = {{"open_records", open_records, METH_NOARGS, NULL},
                                        {"next_records", next_records, METH_NOARGS, NULL},
                                        {"close_records", close_records, METH_NOARGS, NULL},
                                        {"open_table", open_table, METH_O, NULL},
                                        {"table_type", table_type, METH_O, NULL},
                                        {"table_schema", table_schema, METH_O, NULL},
                                        {"table_schema_text", table_schema_text, METH_O, NULL},
                                        {"related_layout", related_layout, METH_O, NULL},
                                        {"table_stream", table_stream, METH_VARARGS, NULL},
                                        {"write_parquet", write_parquet, METH_VARARGS, NULL},
                                        {"inspect", inspect, METH_NOARGS, NULL},
                                        {"take_warnings", take_warnings, METH_NOARGS, NULL},
                                        {"is_usable", is_usable, METH_NOARGS, NULL},
                                        {0}};

/* A slot keeps its function as a data pointer, which POSIX allows and ISO C does not. */
static PyType_Slot session_slots[] = {{Py_tp_new, __extension__(void *) session_new},
                                      {Py_tp_traverse, __extension__(void *) session_traverse},
                                      {Py_tp_dealloc, __extension__(void *) session_dealloc},
                                      {Py_tp_methods, session_methods},
                                      {0}};

static PyType_Spec session_spec = {.name = "recut._native.Session",
                                   .basicsize = sizeof(session),
                                   .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
                                   .slots = session_slots};

static PyObject *refuse_foreign_threads(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused)) {
    gil_refuse_foreign_threads();
    return Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"refuse_foreign_threads", refuse_foreign_threads, METH_NOARGS, NULL},
                                  {"next_batch", next_batch, METH_O, NULL},
                                  {"batch_rows", batch_rows, METH_VARARGS, NULL},
                                  {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "recut._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    PyObject *session_type = module != NULL ? PyType_FromSpec(&session_spec) : NULL;
    failure_type = session_type != NULL ? PyErr_NewException("recut._native.Failure", NULL, NULL) : NULL;
    if (failure_type == NULL || PyModule_AddObjectRef(module, "Session", session_type) != 0 ||
        PyModule_AddObjectRef(module, "Failure", failure_type) != 0 ||
        PyModule_AddStringConstant(module, "VERSION", recut_version()) != 0 ||
        PyModule_AddIntConstant(module, "BAD_RECORD", RECUT_BAD_RECORD) != 0) {
        Py_CLEAR(module);
    }
    Py_XDECREF(session_type);
    return module;
}
