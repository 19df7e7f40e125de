/* The heading of a table whose columns have fixed widths: a line of names, and perhaps a rule under it. */
#ifndef RECUT_FRAMING_HEADER_ALIGNED_H
#define RECUT_FRAMING_HEADER_ALIGNED_H

#include "framing/framing.h"

/* Such as "---- --", "====" or "+---+--+". */
bool is_rule(slice line);

/* As header_read, for a framing that expects one. */
recut_status aligned_header_read(framing *f, file_head *head, recut_error *err);

/* Whether a line is blank, or is the heading again, as a report has it on each page. */
bool is_filler_line(const framing *f, slice line);

#endif
