/* The public recut_source, as the library's readings use it. */
#ifndef RECUT_READER_PUBLIC_SOURCE_H
#define RECUT_READER_PUBLIC_SOURCE_H

#include "reader/input_set.h"

#include <recut/source.h>

/* Takes a reference, which recut_source_free gives back. Returns SOURCE. */
recut_source *public_source_retain(recut_source *source);

/* What recut_source_cancel cancels. Make it the options' cancel token, or the parent of that. */
const cancel_token *public_source_token(const recut_source *source);

/* As input_set_open. It borrows SOURCE, and sets the opener unless that holds paths. */
recut_status public_source_open(recut_source *source, const recut_options *options, input_set *in,
                                recut_error *err);

/* Its first half, for input_set_open_listed to follow. The files can be opened meanwhile. */
recut_status public_source_list_inputs(recut_source *source, const recut_options *options, input_set *in,
                                       recut_error *err);

#endif
