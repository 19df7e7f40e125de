/* Cuts records at fixed widths, and drops the padding: spaces, tabs, line ends and NULs. */
#ifndef RECUT_FIELDS_WIDTHS_CUT_KERNEL_H
#define RECUT_FIELDS_WIDTHS_CUT_KERNEL_H

#include "fields/syntax.h"
#include "fields/widths/layout.h"

typedef struct {
    width_layout layout;
    bool counts_characters; /* else bytes */
} width_rule;

/* Writes the first COUNT columns. Those that start past the record's end are null. */
typedef void cut_record_kernel(const width_rule *r, slice record, field *out, size_t count);
DECLARE_KERNEL(cut_record);

/* What follows the last field, without its padding. RECORD has more bytes than the widths add up to. */
typedef slice text_past_fields_kernel(const width_rule *r, slice record);
DECLARE_KERNEL(text_past_fields);

#endif
