/* The public recut_source, as the library's readings use it. */
#ifndef RECUT_READER_PUBLIC_SOURCE_H
#define RECUT_READER_PUBLIC_SOURCE_H

#include "reader/input_set.h"

#include <recut/source.h>

/* Takes a reference, which recut_source_free gives back. Returns SOURCE. */
recut_source *public_source_retain(recut_source *source);

/* What recut_source_cancel cancels. Make it the options' cancel token, or the parent of that. */
const cancel_token *public_source_token(const recut_source *source);

/* Lists the files: paths with their directories walked, or the names of bytes and callbacks. */
recut_status public_source_list(const recut_source *source, const recut_options *options, listing *files,
                                recut_error *err);

/* As input_set_open. It borrows SOURCE, and sets the opener unless that holds paths. */
recut_status public_source_open(recut_source *source, const recut_options *options, input_set *in,
                                recut_error *err);

/* Whether file INDEX of those listed for SOURCE can be read only once. */
bool public_source_is_read_once(const recut_source *source, const listing *files, size_t index);

/* Opens the stored bytes of that file. They borrow SOURCE and STOPPING, and a path from FILES. */
recut_status public_source_open_stored(recut_source *source, const listing *files, size_t index,
                                       const cancel_token *stopping, stream **stored, recut_error *err);

/* The same as source_open gives them. They borrow OPTIONS, whose cancel token they obey. */
recut_status public_source_open_decoded(recut_source *source, const recut_options *options,
                                        const listing *files, size_t index, stream **decoded,
                                        recut_error *err);

#endif
