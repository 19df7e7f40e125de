#include "source/decompress.h"

#include "base/escape.h"
#include "base/os.h"
#include "options/value.h"
#include "source/decompressor.h"
#include "source/filter.h"

#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>

/* Enough for every preset of zstd and xz. */
#define USUAL_MOST_WINDOW (128 * MIB)

typedef struct {
    const magic_number *format;
    const decompressor *codec;
    const char *name;
    uint64_t most_window;
    bool in_member;
    alignas(max_align_t) uint8_t state[]; /* the decompressor's */
} decompression;

static recut_status fail_cut_off(const decompression *m, uint64_t size, recut_error *err) {
    return FAIL(err, RECUT_IO,
                "%s: the %s data is cut off after %" PRIu64 " bytes\n  copy or download the file again",
                ESCAPED(m->name), m->format->name, size);
}

static recut_status continue_member(decompression *m, transfer *t, uint64_t offset, recut_error *err) {
    const transfer before = *t;
    unpack_result result = m->codec->step(m->state, t);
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
            ESCAPED(m->name), m->format->name, size_spelled(m->most_window).text);
    case UNPACK_NO_MEMORY:
        return FAIL_MEMORY(err);
    default:
        return FAIL(err, RECUT_IO,
                    "%s: the %s data is corrupt (noticed after %" PRIu64
                    " compressed bytes)\n  copy or download the file again",
                    ESCAPED(m->name), m->format->name, offset);
    }
}

static recut_status begin_member(decompression *m, transfer *t, uint64_t offset, recut_error *err) {
    if (t->in_left == 0) {
        return t->last ? RECUT_END : RECUT_OK;
    }
    if (m->codec->may_be_padded && t->in[0] == 0) {
        transfer_leave(t, t->in_left - 1, t->out_left);
        return RECUT_OK;
    }
    slice rest = {t->in, t->in_left};
    const magic_number *found = magic_find(rest);
    if (found != NULL && found->packing == m->format->packing) {
        if (os_faulted(OS_ALLOCATE) || !m->codec->begin(m->state, m->most_window)) {
            return FAIL_MEMORY(err);
        }
        m->in_member = true;
        return continue_member(m, t, offset, err);
    }
    if (!t->last && magic_is_undecided(rest)) {
        return RECUT_OK;
    }
    return FAIL(err, RECUT_IO,
                "%s: what follows the first %" PRIu64 " bytes is not %s data, or is cut off\n"
                "  check whether something was appended to the file",
                ESCAPED(m->name), offset, m->format->name);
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
    m->codec->end(m->state);
    free(m);
}

recut_status decompress_push(stream **s, const magic_number *format, const char *name, uint64_t memory,
                             recut_error *err) {
    static const filter_type type = {decompress_step, decompress_free};
    static const decompressor *const codecs[] = {[PACKED_GZIP] = &gzip_decompressor,
                                                 [PACKED_ZSTD] = &zstd_decompressor,
                                                 [PACKED_BZIP2] = &bzip2_decompressor,
                                                 [PACKED_XZ] = &xz_decompressor};
    decompression *m = os_calloc(1, sizeof *m + codecs[format->packing]->state_size);
    if (m == NULL) {
        return FAIL_MEMORY(err);
    }
    m->format = format;
    m->codec = codecs[format->packing];
    m->name = name;
    m->most_window = max_size(memory, USUAL_MOST_WINDOW);
    return filter_push(s, &type, m, err);
}
