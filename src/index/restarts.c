#include "index/restarts.h"

#include "base/os.h"
#include "index/index.h"
#include "index/window.h"
#include "source/restart.h"

#include <stdlib.h>

static recut_status get_restart(void *context, size_t which, restart_point *point, uint8_t *window,
                                recut_error *err) {
    const cut_index *index = context;
    const checkpoint *mark = &index->checkpoints.items[which];
    *point = mark->point;
    recut_status status =
        window != NULL ? window_inflate(index_window(index, mark), point, window, err) : RECUT_OK;
    if (status == RECUT_IO) {
        return FAIL(err, RECUT_IO, "an index is damaged; renew it with recut index");
    }
    return status;
}

static void free_index(void *context) {
    index_free(context);
    free(context);
}

recut_status index_give_restarts(cut_index *index, stream *bytes, recut_error *err) {
    cut_index *owned = os_malloc(sizeof *owned);
    if (owned == NULL) {
        return FAIL_MEMORY(err);
    }
    *owned = *index;
    *index = (cut_index){0};
    stream_use_restarts(bytes, &(restart_list){index_length(owned), get_restart, free_index, owned});
    return RECUT_OK;
}

/* The stream checks each point as it gets there, so no hash is read. Without memory it reads in order. */
void index_offer_restarts(const recut_options *options, const char *path, stream *bytes, bool silent) {
    file_identity file;
    if (!index_identify(path, &file)) {
        return;
    }
    cut_index index = {0};
    recut_error why;
    recut_status status = index_load(path, &index, &why);
    file.signature = index.file.signature;
    file.decoding = index_decoding(options);
    if (status == RECUT_OK && (status = index_check_identity(&index, &file, &why)) == RECUT_OK &&
        bytes != NULL) {
        status = index_give_restarts(&index, bytes, &why);
    }
    if (status == RECUT_IO && !silent) {
        index_warn_unused(options, path, why.text);
    }
    index_free(&index);
}
