/* The option "widths", parsed. */
#ifndef RECUT_FIELDS_WIDTHS_LAYOUT_H
#define RECUT_FIELDS_WIDTHS_LAYOUT_H

#include "base/bytes.h"

/* The width of a field that takes the rest. No record is as long. */
#define WIDTH_OF_REST (2 * GIB)

typedef struct {
    size_t gap; /* the width of the fields before it that are left out */
    size_t width;
    slice name; /* empty unless the layout has names */
} fixed_column;

/* Starts as all zeros. */
typedef struct {
    ARRAY_OF(fixed_column) columns;
    size_t total; /* with all that is left out */
    bool has_names;
} width_layout;

/* The names lie in LIST. */
recut_status width_layout_parse(slice list, width_layout *layout, recut_error *err);

#endif
