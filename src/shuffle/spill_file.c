#include "shuffle/spill_file.h"

#include "base/deferred_write.h"
#include "base/pipeline.h"

#define STRIPE_UNIT MIB

/* As much of some bytes as lies together in one file. */
typedef struct {
    const temp_file *file;
    uint64_t offset;
    size_t length;
} extent;

static extent extent_at(const spill_file *f, uint64_t offset, size_t length) {
    uint64_t unit = offset / STRIPE_UNIT;
    size_t within = offset % STRIPE_UNIT;
    return (extent){&f->files[unit % f->file_count], unit / f->file_count * STRIPE_UNIT + within,
                    min_size(length, STRIPE_UNIT - within)};
}

spill_file spill_file_in(const char *folder, size_t writers) {
    spill_file f = {.writers = writers,
                    .file_count = writers > 1 ? min_size(2 * writers, SPILL_MOST_FILES) : 1};
    for (size_t i = 0; i < f.file_count; i++) {
        f.files[i].folder = folder;
    }
    return f;
}

static recut_status write_at(void *context, uint64_t offset, slice bytes, recut_error *err) {
    for (size_t done = 0; done < bytes.length;) {
        extent e = extent_at(context, offset + done, bytes.length - done);
        TRY(temp_file_write(e.file, e.offset, (slice){bytes.data + done, e.length}, err));
        done += e.length;
    }
    return RECUT_OK;
}

recut_status spill_file_append(spill_file *f, slice head, buffer *body, recut_error *err) {
    uint64_t offset = f->size;
    f->size += head.length + body->length;
    for (size_t i = 0; i < f->file_count && i * STRIPE_UNIT < f->size; i++) {
        TRY(temp_file_create(&f->files[i], err));
    }
    return write_after_turn((offset_writer){write_at, f}, offset, head, body, err);
}

recut_status spill_file_read(const spill_file *f, uint64_t offset, void *bytes, size_t length,
                             recut_error *err) {
    for (size_t done = 0; done < length;) {
        extent e = extent_at(f, offset + done, length - done);
        TRY(temp_file_read(e.file, e.offset, (uint8_t *)bytes + done, e.length, err));
        done += e.length;
    }
    return RECUT_OK;
}

static recut_status close_file(void *context, size_t index, recut_error *err) {
    (void)err;
    temp_file_close(&((spill_file *)context)->files[index]);
    return RECUT_OK;
}

/* Closing a large file takes long, since the system then frees each of its pages. */
void spill_file_close(spill_file *f) {
    recut_error ignored;
    if (f->writers > 1 && f->size > f->file_count * STRIPE_UNIT) {
        parallel_each(f->writers, f->file_count, close_file, f, &ignored);
    }
    for (size_t i = 0; i < f->file_count; i++) {
        temp_file_close(&f->files[i]);
    }
}
