/* Which encoding a file is in: the one that the option or a byte-order mark names. */
#ifndef RECUT_SOURCE_ENCODING_H
#define RECUT_SOURCE_ENCODING_H

#include "options/options.h"
#include "source/stream.h"

/* Decodes *S if the option "encoding" or a byte-order mark calls for it; marks other than UTF-8's are
 * dropped. Otherwise, and if it is UTF-8, *S keeps its read_at. Archives, and data that is still compressed,
 * are refused. It may put streams on top of *S, which is the caller's to close even after a failure. It
 * borrows OPTIONS and NAME. */
recut_status encoding_push(stream **s, const recut_options *options, const char *name, recut_error *err);

#endif
