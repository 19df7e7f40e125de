#include "table/pinned.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "source/listing.h"
#include "source/source.h"
#include "table/schema_file.h"

#include <stdio.h>

#define LONGEST_SCHEMA (16 * MIB)

static recut_status read_to_end(stream *bytes, const char *path, buffer *text, recut_error *err) {
    for (size_t got = 1; got > 0; text->length += got) {
        if (text->length > LONGEST_SCHEMA) {
            return FAIL_AS(err, SCHEMA_TOO_LARGE, path);
        }
        TRY(buffer_reserve(text, 64 * KIB, err));
        TRY(bytes->read(bytes, text->data + text->length, 64 * KIB, &got, err));
    }
    /* The option is taken for text only if it has a line end. */
    return buffer_printf(text, err, "%s", ends_with(buffer_slice(text), slice_of("\n")) ? "" : "\n");
}

/* As any input, so that it may be a pipe, or UTF-16 as PowerShell writes it. */
static recut_status read_file(const recut_options *options, buffer *text, recut_error *err) {
    const char *path = option_string(&options->schema);
    if (strcmp(path, "-") == 0) {
        return FAIL(err, RECUT_USAGE, OPTION("schema") " takes a file, and not standard input");
    }
    const listing self = {.paths = (char *[]){(char *)options->schema.data}, .count = 1};
    TRY(options->output.data != NULL
            ? listing_refuse_overwrite(&self, option_string(&options->output), "output", err)
            : RECUT_OK);
    TRY(options->rejects.data != NULL
            ? listing_refuse_overwrite(&self, option_string(&options->rejects), "rejects", err)
            : RECUT_OK);
    recut_options *plain = NULL;
    stream *bytes = NULL;
    TRY(options_copy(NULL, &plain, err));
    recut_status status = source_open(plain, path, options->cancel, &bytes, err);
    status = status == RECUT_OK ? read_to_end(bytes, path, text, err) : status;
    stream_close(bytes);
    recut_options_free(plain);
    return status;
}

static bool list_has(const buffer *list, slice wanted) {
    bool has = false;
    for (slice rest = {list->data, list->length}, item; !has && option_list_next(&rest, &item);) {
        has = slice_equal(item, wanted);
    }
    return has;
}

static void swap_buffers(buffer *a, buffer *b) {
    const buffer first = *a;
    *a = *b;
    *b = first;
}

/* What is given beside the file stands, and its formats of dates are added to those. */
static recut_status adopt_settings(recut_options *settings, recut_options *options, recut_error *err) {
    if (options->with.data == NULL) {
        swap_buffers(&options->with, &settings->with);
    }
    if (options->decimal_mark.data == NULL && options->thousands.data == NULL) {
        swap_buffers(&options->decimal_mark, &settings->decimal_mark);
        swap_buffers(&options->thousands, &settings->thousands);
    }
    const buffer *formats = &settings->date_format;
    for (slice rest = {formats->data, formats->length}, item; option_list_next(&rest, &item);) {
        char format[sizeof((spelling *)NULL)->date_formats];
        snprintf(format, sizeof format, "%.*s", (int)item.length, (const char *)item.data);
        TRY(list_has(&options->date_format, item) ? RECUT_OK
                                                  : options_add(options, "date-format", format, err));
    }
    return RECUT_OK;
}

recut_status pinned_load(recut_options *options, recut_error *err) {
    const char *given = option_string(&options->schema);
    if (given == NULL) {
        return RECUT_OK;
    }
    const bool is_text = strchr(given, '\n') != NULL;
    buffer text = {0};
    schema_file file = {0};
    recut_status status = is_text ? buffer_printf(&text, err, "%s", given) : read_file(options, &text, err);
    status = status == RECUT_OK ? schema_file_parse(buffer_slice(&text), is_text ? NULL : given, &file, err)
                                : status;
    if (status == RECUT_OK) {
        swap_buffers(&options->schema, &text);
        status = adopt_settings(file.settings, options, err);
    }
    schema_file_free(&file);
    buffer_free(&text);
    return status;
}

/* A number stays as it is spelled when it gets another type of number, and so does a date. */
static recut_status override(const data_type *given, data_type *type, recut_error *err) {
    const bool is_alike = kind_is_number(given->kind) == kind_is_number(type->kind) &&
                          kind_has_date(given->kind) == kind_has_date(type->kind);
    const column_spelling spelled =
        is_alike && type_is_plainly_spelled(given) ? type->spelling : given->spelling;
    type_free(type);
    TRY(type_copy(given, type, err));
    type->spelling = spelled;
    return RECUT_OK;
}

static recut_status override_all(const table_config *config, data_type *columns, recut_error *err) {
    for (size_t i = 0; i < type_child_count(&config->given); i++) {
        const slice name = name_at(&config->given.names, i);
        const size_t index = name_list_search(&columns->names, name);
        data_type *type = index != NAME_ABSENT ? &columns->children.items[index] : NULL;
        if (type == NULL && config->origin != COLUMNS_OF_KEYS) {
            return FAIL_AS(err, TYPE_NOT_IN_SCHEMA, NULL, ESCAPED_BYTES(name.data, name.length));
        }
        TRY(type == NULL ? type_add_child(columns, name, &type, err) : RECUT_OK);
        TRY(override(&config->given.children.items[i], type, err));
    }
    return RECUT_OK;
}

static bool starts_with_columns_of(const form *f, const data_type *columns) {
    bool does = f->with_count > 0 && type_child_count(columns) >= f->with_count;
    for (size_t i = 0; does && i < f->with_count; i++) {
        const bool is_text = f->with[i] == WITH_FILE || f->with[i] == WITH_KEY;
        does = slice_equal(name_at(&columns->names, i), slice_of(with_names[f->with[i]])) &&
               columns->children.items[i].kind == (is_text ? TYPE_STRING : TYPE_INT64);
    }
    return does;
}

/* A schema that was written from a table's columns lists those of "with" too. No record holds them. */
static recut_status drop_columns_of_with(const table_config *config, schema_file *file, recut_error *err) {
    data_type *all = &file->columns;
    if (file->settings->with.data != NULL || config->origin == COLUMNS_OF_KEYS ||
        !starts_with_columns_of(&config->form, all)) {
        return RECUT_OK;
    }
    data_type listed = *all;
    *all = (data_type){.kind = listed.kind, .is_closed = listed.is_closed};
    recut_status status = RECUT_OK;
    for (size_t i = config->form.with_count; status == RECUT_OK && i < type_child_count(&listed); i++) {
        data_type *kept = NULL;
        status = type_add_child(all, name_at(&listed.names, i), &kept, err);
        status = status == RECUT_OK ? type_copy(&listed.children.items[i], kept, err) : status;
    }
    type_free(&listed);
    return status;
}

recut_status pinned_configure(const recut_options *options, table_config *config, recut_error *err) {
    schema_file file = {0};
    recut_status status = schema_file_parse(buffer_slice(&options->schema), NULL, &file, err);
    status = status == RECUT_OK ? drop_columns_of_with(config, &file, err) : status;
    status = status == RECUT_OK ? override_all(config, &file.columns, err) : status;
    type_free(&config->given);
    config->given = file.columns;
    config->is_pinned = true;
    config->pins_whole_record = file.is_whole_record;
    file.columns = (data_type){0};
    schema_file_free(&file);
    return status;
}
