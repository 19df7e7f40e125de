#include "support/table_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* It allocates behind the back of os_fault_hook, so that only the library's calls fail. */
PRINTF_LIKE(2, 3) static void print(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length >= 0 && out->length + (size_t)length >= out->capacity) {
        out->capacity = 2 * (out->length + (size_t)length) + 1;
        out->data = reallocarray(out->data, out->capacity + BUFFER_PADDING, 1);
    }
    if (length < 0 || out->data == NULL) {
        abort();
    }
    memcpy(out->data + out->length, text, (size_t)length + 1);
    out->length += (size_t)length;
    free(text);
}

static void add_members(const struct ArrowSchema *type, buffer *out) {
    for (int64_t i = 0; i < type->n_children; i++) {
        const struct ArrowSchema *member = type->children[i];
        print(out, "%s%s:%s%s", i > 0 ? "," : "", member->name, member->format,
              member->n_children > 0 ? "<" : "");
        add_members(member, out);
        print(out, "%s", member->n_children > 0 ? ">" : "");
    }
}

static bool bit_at(const void *bits, int64_t index) {
    return (((const uint8_t *)bits)[index / 8] >> index % 8 & 1) != 0;
}

static void add_number(const char *format, const void *values, int64_t row, buffer *out) {
    if (format[0] == 'g' || format[0] == 'f') {
        print(out, "%.*g", format[0] == 'g' ? 15 : 6,
              format[0] == 'g' ? ((const double *)values)[row] : ((const float *)values)[row]);
        return;
    }
    /* Of a decimal, the low half. */
    long long value = format[0] == 'c'   ? ((const int8_t *)values)[row]
                      : format[0] == 's' ? ((const int16_t *)values)[row]
                      : format[0] == 'i' || strcmp(format, "tdD") == 0
                          ? ((const int32_t *)values)[row]
                          : ((const int64_t *)values)[format[0] == 'd' ? 2 * row : row];
    print(out, "%lld", value);
}

static void add_value(const struct ArrowSchema *type, const struct ArrowArray *array, int64_t row,
                      buffer *out);

static void add_fields(const struct ArrowSchema *type, const struct ArrowArray *array, int64_t row,
                       buffer *out) {
    for (int64_t i = 0; i < type->n_children; i++) {
        print(out, "%s", i > 0 ? "," : "");
        add_value(type->children[i], array->children[i], row, out);
    }
}

static void add_value(const struct ArrowSchema *type, const struct ArrowArray *array, int64_t row,
                      buffer *out) {
    const char *format = type->format;
    if (row >= array->length || (array->null_count > 0 && !bit_at(array->buffers[0], row))) {
        print(out, "%s", row < array->length ? "null" : "PAST THE END");
        return;
    }
    if (strcmp(format, "+s") == 0) {
        print(out, "{");
        add_fields(type, array, row, out);
        print(out, "}");
        return;
    }
    const int32_t *offsets = array->buffers[1];
    if (strcmp(format, "+l") == 0 || strcmp(format, "+m") == 0) {
        print(out, "[");
        for (int32_t i = offsets[row]; i < offsets[row + 1]; i++) {
            print(out, "%s", i > offsets[row] ? "," : "");
            add_value(type->children[0], array->children[0], i, out);
        }
        print(out, "]");
    } else if (format[0] == 'u' || format[0] == 'z') {
        print(out, "'%.*s'", offsets[row + 1] - offsets[row], (const char *)array->buffers[2] + offsets[row]);
    } else if (format[0] == 'b') {
        print(out, "%s", bit_at(array->buffers[1], row) ? "true" : "false");
    } else {
        add_number(format, array->buffers[1], row, out);
    }
}

void table_text_add_rows(const struct ArrowSchema *schema, const struct ArrowArray *rows, buffer *out) {
    for (int64_t row = 0; row < rows->length; row++) {
        add_fields(schema, rows, row, out);
        print(out, "\n");
    }
}

static void add_warning(void *context, const char *text) {
    print(context, "%s\n", text);
}

static void read_stream(struct ArrowArrayStream *stream, table_text *out) {
    struct ArrowSchema schema;
    if (stream->get_schema(stream, &schema) == 0) {
        add_members(&schema, &out->schema);
        for (struct ArrowArray rows; stream->get_next(stream, &rows) == 0 && rows.release != NULL;
             out->batches++) {
            table_text_add_rows(&schema, &rows, &out->rows);
            rows.release(&rows);
        }
        schema.release(&schema);
    }
    const recut_error *failure = recut_table_stream_error(stream);
    out->failure = failure != NULL ? *failure : (recut_error){0};
    stream->release(stream);
}

static recut_status set_all(recut_options *options, const char *const *settings, recut_error *err) {
    for (; *settings != NULL; settings += 2) {
        TRY(recut_options_set(options, settings[0], settings[1], err));
    }
    return RECUT_OK;
}

void table_text_read(recut_source *source, const char *const *settings, const char *const *more,
                     table_text *out) {
    print(&out->schema, "%s", "");
    print(&out->rows, "%s", "");
    print(&out->warnings, "%s", "");
    recut_error *err = &out->failure;
    recut_options *options = recut_options_new();
    if (options == NULL) {
        (void)FAIL_MEMORY(err);
        return;
    }
    recut_options_on_warning(options, add_warning, &out->warnings);
    recut_table *table = NULL;
    struct ArrowArrayStream stream;
    bool is_open =
        set_all(options, settings, err) == RECUT_OK && set_all(options, more, err) == RECUT_OK &&
        (out->loads ? recut_table_load : recut_table_open)(options, source, &table, err) == RECUT_OK &&
        recut_table_stream(table, &stream, err) == RECUT_OK;
    recut_options_free(options);
    recut_table_close(table);
    if (is_open) {
        read_stream(&stream, out);
    }
}

void table_text_free(table_text *text) {
    buffer_free(&text->schema);
    buffer_free(&text->rows);
    buffer_free(&text->warnings);
}
