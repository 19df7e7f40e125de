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

/* A glance, for every line: most have text among their first bytes. LINE is padded. */
static inline bool may_be_filler_line(const framing *f, slice line) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t words[2];
    memcpy(words, line.data, sizeof words);
    const uint64_t either = words[0] | words[1];
    const uint64_t above_space = (words[0] + (0x7F - ' ') * ones) | (words[1] + (0x7F - ' ') * ones) | either;
    return f->heading_hashes[0] != 0 || (line.length < sizeof words ? line.data[0] <= ' ' || line.length == 0
                                                                    : (above_space & 0x80 * ones) == 0);
}

#endif
