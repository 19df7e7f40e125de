/* Turns text in another encoding into UTF-8. */
#ifndef RECUT_SOURCE_TRANSCODE_H
#define RECUT_SOURCE_TRANSCODE_H

#include "source/stream.h"

/* Decodes *S if ENCODING (the option, or NULL) or a byte-order mark calls for it; marks other than UTF-8's
 * are dropped. Otherwise *S keeps its read_at. Archives, and data that is still compressed, are refused. It
 * may put streams on top of *S, which is the caller's to close even after a failure. It borrows ENCODING and
 * NAME. */
recut_status transcode_push(stream **s, const char *encoding, const char *name, recut_error *err);

#endif
