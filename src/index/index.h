/* The index of a local file, which is kept beside it as .NAME.recut. */
#ifndef RECUT_INDEX_INDEX_H
#define RECUT_INDEX_INDEX_H

#include "index/format.h"

/* Appends the path of the index of the file at PATH. */
recut_status index_path(const char *path, buffer *beside, recut_error *err);

/* False for anything but a regular file. Sets only the size and the time. */
bool index_identify(const char *path, file_identity *file);

/* Reads the index of the file at PATH. RECUT_END if it has none; otherwise it fails as index_parse does. */
recut_status index_load(const char *path, cut_index *index, recut_error *err);

#endif
