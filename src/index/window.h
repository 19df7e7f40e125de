/* The window of a gzip checkpoint, which indexes and splits keep deflated. */
#ifndef RECUT_INDEX_WINDOW_H
#define RECUT_INDEX_WINDOW_H

#include "index/checkpoint.h"

/* Appends the WINDOW of MARK's point to WINDOWS, and notes its place in MARK. */
recut_status window_deflate(const uint8_t *window, checkpoint *mark, buffer *windows, recut_error *err);

/* WINDOW has room for RESTART_WINDOW_BYTES. Fails as index_parse does. */
recut_status window_inflate(slice deflated, const restart_point *point, uint8_t *window, recut_error *err);

#endif
