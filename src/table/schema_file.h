/* The schema file, as docs/schema.md describes it. */
#ifndef RECUT_TABLE_SCHEMA_FILE_H
#define RECUT_TABLE_SCHEMA_FILE_H

#include "options/options.h"
#include "table/type.h"

#define SCHEMA_SIGNATURE "recut schema"
#define SCHEMA_WHOLE_RECORD "whole-record"
#define SCHEMA_OTHERS "..."
enum { SCHEMA_VERSION = 1 };

/* The options that it may set. */
extern const char *const schema_settings[4];

/* Starts as all zeros. */
typedef struct {
    data_type columns;       /* as records name them, without those of "with" */
    bool is_whole_record;    /* a record that is a tree is the one column */
    recut_options *settings; /* "with", and the options that say how values are spelled */
} schema_file;

/* NAME, which may be NULL, is the file's. Free *FILE even after a failure. */
recut_status schema_file_parse(slice text, const char *name, schema_file *file, recut_error *err);

/* Where elements are read, HAS_ELEMENTS, a scalar too may or may not skip what has no place. */
recut_status schema_file_print(const schema_file *file, bool has_elements, buffer *out, recut_error *err);

void schema_file_free(schema_file *file);

#endif
