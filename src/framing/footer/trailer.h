/* The option "trailer": what a file's last record says of the file, and whether that is true. */
#ifndef RECUT_FRAMING_FOOTER_TRAILER_H
#define RECUT_FRAMING_FOOTER_TRAILER_H

#include "framing/framing.h"

/* DOS and its heirs end a text with Ctrl-Z. */
enum { CTRL_Z = 0x1A };
#define BLANKS " \t\r\n\x1a"

recut_status trailer_prepare(framing *f, recut_error *err);

/* F is the file's, and RECORD lies in a buffer. */
recut_status trailer_read(const framing *f, slice record, trailer_reading *reading, recut_error *err);

/* For the STATS of a whole file, even an empty one. NAME is as messages give it. */
recut_status trailer_check(const framing *f, const scan_stats *stats, const char *name, recut_error *err);

#endif
