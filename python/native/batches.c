/* A table's batches one at a time, and their values, for where pyarrow may be missing. */
#include "session.h"

static const char array_name[] = "arrow_array";

static void free_array(struct ArrowArray *array) {
    if (array->release != NULL) {
        array->release(array);
    }
    free(array);
}

static void destroy_array_capsule(PyObject *capsule) {
    free_array(PyCapsule_GetPointer(capsule, array_name));
}

PyObject *next_batch(PyObject *Py_UNUSED(module), PyObject *stream_capsule) {
    struct ArrowArrayStream *stream = PyCapsule_GetPointer(stream_capsule, "arrow_array_stream");
    struct ArrowArray *array = stream != NULL ? calloc(1, sizeof *array) : NULL;
    if (array == NULL) {
        return stream != NULL ? PyErr_NoMemory() : NULL;
    }
    PyObject *capsule = NULL;
    if (stream->get_next(stream, array) != 0) {
        PyErr_SetString(PyExc_OSError, stream->get_last_error(stream));
    } else if (array->release == NULL) {
        free(array);
        return Py_NewRef(Py_None);
    } else {
        capsule = PyCapsule_New(array, array_name, destroy_array_capsule);
    }
    if (capsule == NULL) {
        free_array(array);
    }
    return capsule;
}

/* More of a value than this would not be shown. */
enum { MOST_ITEMS = 32, MOST_TEXT_BYTES = 256 };

static bool bit_at(const uint8_t *bits, int64_t at) {
    return (bits[at / 8] >> at % 8 & 1) != 0;
}

static int64_t width_of(const char *format) {
    return format[0] == 'c'                                                ? 1
           : format[0] == 's'                                              ? 2
           : strchr("if", format[0]) != NULL || strcmp(format, "tdD") == 0 ? 4
           : format[0] == 'd'                                              ? 16
                                                                           : 8;
}

static PyObject *value_at(const struct ArrowSchema *type, const struct ArrowArray *array, int64_t at);

/* The members of a struct at FIRST, or else the items of its one child from there. */
static PyObject *children_at(const struct ArrowSchema *type, const struct ArrowArray *array, int64_t first,
                             int64_t count) {
    const bool is_struct = type->format[1] == 's';
    PyObject *values = PyList_New((Py_ssize_t)count);
    for (int64_t i = 0; values != NULL && i < count; i++) {
        PyObject *value = is_struct ? value_at(type->children[i], array->children[i], first)
                                    : value_at(type->children[0], array->children[0], first + i);
        if (value == NULL || PyList_SetItem(values, (Py_ssize_t)i, value) != 0) {
            Py_CLEAR(values);
        }
    }
    return values;
}

/* The library's arrays have no offset. */
static PyObject *value_at(const struct ArrowSchema *type, const struct ArrowArray *array, int64_t at) {
    const char *format = type->format;
    if (array->buffers[0] != NULL && !bit_at(array->buffers[0], at)) {
        return Py_NewRef(Py_None);
    }
    if (strcmp(format, "+s") == 0) {
        return children_at(type, array, at, type->n_children);
    }
    if (format[0] == 'b') {
        return PyBool_FromLong(bit_at(array->buffers[1], at));
    }
    if (strchr("+uz", format[0]) == NULL) {
        const int64_t width = width_of(format);
        return PyBytes_FromStringAndSize((const char *)array->buffers[1] + at * width, (Py_ssize_t)width);
    }
    const int32_t *offsets = (const int32_t *)array->buffers[1] + at;
    const int32_t length = offsets[1] - offsets[0];
    if (format[0] == '+') {
        return children_at(type, array, offsets[0], Py_MIN(length, MOST_ITEMS));
    }
    return PyBytes_FromStringAndSize(length > 0 ? (const char *)array->buffers[2] + offsets[0] : "",
                                     Py_MIN(length, MOST_TEXT_BYTES));
}

PyObject *batch_rows(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *schema_capsule;
    PyObject *array_capsule;
    const struct ArrowSchema *type = PyArg_ParseTuple(arguments, "OO", &schema_capsule, &array_capsule)
                                         ? PyCapsule_GetPointer(schema_capsule, "arrow_schema")
                                         : NULL;
    const struct ArrowArray *array = type != NULL ? PyCapsule_GetPointer(array_capsule, array_name) : NULL;
    PyObject *rows = array != NULL ? PyList_New((Py_ssize_t)array->length) : NULL;
    for (int64_t i = 0; rows != NULL && i < array->length; i++) {
        PyObject *row = value_at(type, array, i);
        if (row == NULL || PyList_SetItem(rows, (Py_ssize_t)i, row) != 0) {
            Py_CLEAR(rows);
        }
    }
    return rows;
}
