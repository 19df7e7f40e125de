/* The option "trailer": what a file's last record says of the file, and whether that is true. */
#ifndef RECUT_FRAMING_FOOTER_TRAILER_H
#define RECUT_FRAMING_FOOTER_TRAILER_H

#include "framing/framing.h"

/* DOS and its heirs end a text with Ctrl-Z. */
#define CTRL_Z "\x1a"

static inline bool is_blank(uint8_t byte) {
    return is_white_space(byte) || byte == CTRL_Z[0];
}

/* It may be padded, and its thousands may be marked, as in 1,234. */
bool trailer_number_is(slice text, uint64_t number);

recut_status trailer_prepare(framing *f, recut_error *err);

/* F is the file's, and RECORD lies in a buffer. */
recut_status trailer_read(const framing *f, slice record, trailer_reading *reading, recut_error *err);

/* For the STATS of a whole file, even an empty one. NAME is as messages give it. */
recut_status trailer_check(const framing *f, const scan_stats *stats, const char *name, recut_error *err);

#endif
