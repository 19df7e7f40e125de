#include "sink/part_files.h"

#include "base/pipeline.h"

#include <limits.h>
#include <stdio.h>

/* Each waits for the disk, which can serve several with one flush. */
enum { SYNCING_THREADS = 4 };

typedef recut_status opener(part_folder *folder, const char *name, codec compression, sink **part,
                            recut_error *err);

static recut_status open_with(opener *open, const part_files *files, size_t index, sink **out,
                              recut_error *err) {
    if (is_cancelled(files->stopping)) {
        return FAIL_CANCELLED(err);
    }
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%s%s", (const char *)name_at(files->stems, index).data, files->extension);
    return open(files->folder, name, files->compression, out, err);
}

recut_status part_files_create(const part_files *files, recut_error *err) {
    for (size_t i = 0; i < files->stems->count; i++) {
        sink *out = NULL;
        TRY(open_with(part_folder_add, files, i, &out, err));
        sink_free(out);
    }
    return RECUT_OK;
}

recut_status part_files_resume(const part_files *files, size_t index, sink **out, recut_error *err) {
    return open_with(part_folder_resume, files, index, out, err);
}

static recut_status sync_file(void *context, size_t index, recut_error *err) {
    sink *out = NULL;
    TRY(part_files_resume(context, index, &out, err));
    recut_status status = sink_sync(out, err);
    sink_free(out);
    return status;
}

recut_status part_files_sync(const part_files *files, recut_error *err) {
    part_files own = *files;
    return parallel_each(SYNCING_THREADS, files->stems->count, sync_file, &own, err);
}
