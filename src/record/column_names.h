/* The names of an output's columns. */
#ifndef RECUT_RECORD_COLUMN_NAMES_H
#define RECUT_RECORD_COLUMN_NAMES_H

#include "record/form.h"

/* Starts as all zeros, and is freed even after a failure. */
typedef struct {
    buffer text;
    ARRAY_OF(size_t) ends;
} column_names;

recut_status column_names_add(column_names *names, slice name, recut_error *err);

/* IN has a header. */
recut_status column_names_add_header(column_names *names, const input *in, recut_error *err);

/* Adds those of "with", and then those of "fields" or the form's rows, else of IN's header, else `record`. */
recut_status column_names_of(const form *f, const input *in, column_names *names, recut_error *err);

/* So that they can name the members of an object. A repeat gets _2, _3 and so on, passing over names that are
 * there already. */
recut_status column_names_make_distinct(column_names *names, recut_error *err);

static inline size_t column_names_count(const column_names *names) {
    return ARRAY_COUNT(names->ends);
}

static inline slice column_name(const column_names *names, size_t index) {
    size_t begin = index > 0 ? names->ends.items[index - 1] : 0;
    return (slice){names->text.data + begin, names->ends.items[index] - begin};
}

void column_names_free(column_names *names);

#endif
