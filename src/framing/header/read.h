/* Finds a table's header among the first records, and acts on the judge's verdict. */
#ifndef RECUT_FRAMING_HEADER_READ_H
#define RECUT_FRAMING_HEADER_READ_H

#include "framing/framing.h"

/* For a reader with rules of its own on what heads a CSV file, as Spark has. */
typedef struct header_rule {
    /* Whether ROW, which the judge may have found to be plainly a header, is one. Else the file has none. If
     * this is NULL the first row is, whatever it looks like. */
    bool (*confirms)(const struct header_rule *rule, const csv_dialect *d, slice row, bool is_plain);
    /* Unless it is named, the separator is a comma, or a tab in a .tsv file. With DETECTS_SEP that holds only
     * where it gives the first row USUAL_WIDTH fields. */
    bool detects_sep;
    size_t usual_width;
} header_rule;

/* Reads on from the head's length, by F's own scan and its settled dialect. If F expects no header, this only
 * counts the columns of the first row. */
recut_status header_read(framing *f, file_head *head, recut_error *err);

/* The "header" option, for a framing_type whose records divide at each "sep". */
recut_status header_prepare(framing *f, recut_error *err);
uint64_t header_extend_signature(const framing *f, uint64_t hash);

#endif
