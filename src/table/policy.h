/* Where those who scan a table differ on what its records mean. */
#ifndef RECUT_TABLE_POLICY_H
#define RECUT_TABLE_POLICY_H

#include "fields/field.h"

struct column;

/* How the fields of a row find their columns. */
typedef enum {
    BIND_AS_INFERRED, /* the columns were named after these very fields */
    BIND_AS_PINNED,   /* see table/pinned.h */
    BIND_BY_POSITION,
    BIND_BY_HEADER /* by position in a file that has none */
} field_binding;

/* All zeros is what docs/tables.md describes. */
typedef struct {
    field_binding binding;
    bool skips_unknown_members; /* else they are misfits */
    bool empty_text_is_null;    /* in a column of text too */
    bool refuses_blank_strings; /* a typed string that is blank is no null, so it fits only text */
    bool marks_local_times;     /* see spelling */
    bool has_xml_aliases;       /* an attribute may be spelled _NAME, and an element's own text _VALUE */
    bool keeps_markup;          /* an element with children gives a string its content, with their tags */
    bool trims_xml;             /* the white space around the text of an element or attribute is dropped */
    bool folds_case;            /* names in XML and in a header match in any ASCII letter case */
    bool advises_on_schema;     /* a misfit's cure is another schema, and not the option "types" */
    bool ignores_header;        /* its names may stand anywhere */
    bool rounds_floats;         /* see spelling */
    bool refuses_null_words;    /* the tight loops leave such as NA to PUT_VALUE */
    bool checks_only_wanted;    /* even where bad records are set aside */

    /* NULL, or for a driver with rules of its own: it takes the values of a block that the tight loops leave.
     */
    recut_status (*put_value)(void *context, struct column *c, size_t row, const field *value,
                              recut_error *err);
    void *context;
} table_policy;

#endif
