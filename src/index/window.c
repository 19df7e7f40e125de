#include "index/window.h"

#include <zlib.h>

recut_status window_deflate(const uint8_t *window, checkpoint *mark, buffer *windows, recut_error *err) {
    if (mark->point.window_length == 0) {
        return RECUT_OK;
    }
    uLongf size = compressBound(mark->point.window_length);
    TRY(buffer_reserve(windows, size, err));
    if (compress(windows->data + windows->length, &size, window, mark->point.window_length) != Z_OK) {
        return FAIL_MEMORY(err);
    }
    mark->window_at = (uint32_t)windows->length;
    mark->window_size = (uint32_t)size;
    windows->length += size;
    return RECUT_OK;
}

recut_status window_inflate(slice deflated, const restart_point *point, uint8_t *window, recut_error *err) {
    if (point->window_length == 0) {
        return RECUT_OK;
    }
    uLongf length = RESTART_WINDOW_BYTES;
    int result = uncompress(window, &length, deflated.data, deflated.length);
    if (result == Z_MEM_ERROR) {
        return FAIL_MEMORY(err);
    }
    return result == Z_OK && length == point->window_length ? RECUT_OK : FAIL(err, RECUT_IO, "is damaged");
}
