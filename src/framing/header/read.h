/* Finds a table's header among the first records, and acts on the judge's verdict. */
#ifndef RECUT_FRAMING_HEADER_READ_H
#define RECUT_FRAMING_HEADER_READ_H

#include "framing/framing.h"

/* Reads on from the head's length, by F's own scan and its settled dialect. If F expects no header, this only
 * counts the columns of the first row. */
recut_status header_read(framing *f, file_head *head, recut_error *err);

/* The "header" option, for a framing_type whose records divide at each "sep". */
recut_status header_prepare(framing *f, recut_error *err);
uint64_t header_extend_signature(const framing *f, uint64_t hash);

#endif
