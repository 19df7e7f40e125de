/* An index's restart points, for the stream that decodes its file. */
#ifndef RECUT_INDEX_RESTARTS_H
#define RECUT_INDEX_RESTARTS_H

#include "index/format.h"

/* BYTES takes over INDEX, which is left empty unless this fails. */
recut_status index_give_restarts(cut_index *index, stream *bytes, recut_error *err);

/* The same with the index of the file at PATH, if it has one: restart points serve any framing. It says why
 * one is of no use unless SILENT. If BYTES is NULL, that is all that it does. */
void index_offer_restarts(const recut_options *options, const char *path, stream *bytes, bool silent);

#endif
