#include "source/decompress.h"

#include "base/escape.h"
#include "base/os.h"
#include "options/value.h"
#include "source/filter.h"

#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>

/* Enough for every preset of zstd and xz. */
#define USUAL_MOST_WINDOW (128 * MIB)

typedef struct {
    codec format;
    const decompressor *reader;
    const char *name;
    uint64_t most_window;
    bool in_member;
    alignas(max_align_t) uint8_t state[]; /* the decompressor's */
} decompression;

static recut_status fail_cut_off(const decompression *m, uint64_t size, recut_error *err) {
    return FAIL(err, RECUT_IO,
                "%s: the %s data is cut off after %" PRIu64 " bytes\n  copy or download the file again",
                ESCAPED(m->name), codec_type_of(m->format)->name, size);
}

static recut_status continue_member(decompression *m, transfer *t, uint64_t offset, recut_error *err) {
    const transfer before = *t;
    unpack_result result = m->reader->step(m->state, t);
    offset += before.in_left - t->in_left;
    switch (result) {
    case UNPACK_GOES_ON:
        return t->last && t->in == before.in && t->out == before.out ? fail_cut_off(m, offset, err)
                                                                     : RECUT_OK;
    case UNPACK_MEMBER_ENDED:
        m->in_member = false;
        return RECUT_OK;
    case UNPACK_WINDOW_TOO_LARGE:
        return FAIL(
            err, RECUT_LIMIT,
            "%s: the %s data needs a window above the limit of %s\n  set --memory to the size of its window",
            ESCAPED(m->name), codec_type_of(m->format)->name, size_spelled(m->most_window).text);
    case UNPACK_NO_MEMORY:
        return FAIL_MEMORY(err);
    default:
        return FAIL(err, RECUT_IO,
                    "%s: the %s data is corrupt (noticed after %" PRIu64
                    " compressed bytes)\n  copy or download the file again",
                    ESCAPED(m->name), codec_type_of(m->format)->name, offset);
    }
}

static recut_status begin_member(decompression *m, transfer *t, uint64_t offset, recut_error *err) {
    if (t->in_left == 0) {
        return t->last ? RECUT_END : RECUT_OK;
    }
    if (m->reader->may_be_padded && t->in[0] == 0) {
        transfer_leave(t, t->in_left - 1, t->out_left);
        return RECUT_OK;
    }
    magic_match match = codec_match(m->format, (slice){t->in, t->in_left});
    if (match == MAGIC_PRESENT) {
        if (os_faulted(OS_ALLOCATE) || !m->reader->begin(m->state, m->most_window)) {
            return FAIL_MEMORY(err);
        }
        m->in_member = true;
        return continue_member(m, t, offset, err);
    }
    if (!t->last && match == MAGIC_UNDECIDED) {
        return RECUT_OK;
    }
    return FAIL(err, RECUT_IO,
                "%s: what follows the first %" PRIu64 " bytes is not %s data, or is cut off\n"
                "  check whether something was appended to the file",
                ESCAPED(m->name), offset, codec_type_of(m->format)->name);
}

static recut_status decompress_step(void *state, transfer *t, uint64_t offset, recut_error *err) {
    decompression *m = state;
    if (m->in_member) {
        const transfer before = *t;
        TRY(continue_member(m, t, offset, err));
        /* A member may end without moving anything, which must not pass for a lack of input. */
        if (m->in_member || t->in != before.in || t->out != before.out) {
            return RECUT_OK;
        }
    }
    return begin_member(m, t, offset, err);
}

static void decompress_free(void *state) {
    decompression *m = state;
    m->reader->end(m->state);
    free(m);
}

recut_status decompress_push(stream **s, codec format, const char *name, uint64_t memory, recut_error *err) {
    static const filter_type type = {decompress_step, decompress_free};
    const decompressor *reader = codec_type_of(format)->reader;
    decompression *m = os_calloc(1, sizeof *m + reader->state_size);
    if (m == NULL) {
        return FAIL_MEMORY(err);
    }
    m->format = format;
    m->reader = reader;
    m->name = name;
    m->most_window = max_size(memory, USUAL_MOST_WINDOW);
    return filter_push(s, &type, m, err);
}
