/* Deflate data, in gzip's wrapper or zlib's. ISA-L is the faster, but zlib does three things that it cannot.
 * ISA-L forgets a header's flags when the input ends inside it, does not stop at blocks for checkpoints, and
 * keeps bytes from beyond the end of a zlib member. */
#include "codec/decompressor.h"

#include <zlib.h>
#ifdef RECUT_HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

enum { GZIP_WRAPPER = 16, GZIP_TRAILER_BYTES = 8 };

/* Of a z_stream's data_type. */
enum { UNUSED_BITS = 7, IN_LAST_BLOCK = 64, AT_BLOCK_START = 128 };

typedef enum {
    ZLIB_MEMBER, /* all of it; the other phases are gzip's */
    HEADER,
    ISAL_BODY, /* with the trailer */
    RAW_BODY,  /* by zlib, which can resume only without a wrapper */
    RAW_TRAILER
} deflate_phase;

typedef struct {
    z_stream zlib;
    deflate_phase phase;
    unsigned bits_to_skip; /* of the first byte after a checkpoint */
    uint32_t crc, length;  /* of a raw body so far */
#ifdef RECUT_HAVE_ISAL
    bool is_corrupt; /* to be said once the bytes before the fault are out */
    struct inflate_state isal;
#endif
} deflate_state;

static bool reset_zlib(z_stream *z, int window_bits) {
    return (z->state == NULL ? inflateInit2(z, window_bits) : inflateReset2(z, window_bits)) == Z_OK;
}

static unpack_result run_zlib(z_stream *z, transfer *t, int flush) {
    TRANSFER_LEND(t, z);
    int result = inflate(z, flush);
    TRANSFER_TAKE_BACK(t, z);
    switch (result) {
    case Z_OK:
    case Z_BUF_ERROR:
        return UNPACK_GOES_ON;
    case Z_STREAM_END:
        return UNPACK_MEMBER_ENDED;
    case Z_MEM_ERROR:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

#ifdef RECUT_HAVE_ISAL

static void begin_isal(deflate_state *d, const restart_point *from, const uint8_t *window) {
    d->phase = ISAL_BODY;
    d->is_corrupt = false;
    isal_inflate_init(&d->isal);
    d->isal.crc_flag = ISAL_GZIP_NO_HDR_VER;
    if (from->window_length > 0) {
        isal_inflate_set_dict(&d->isal, (uint8_t *)window, from->window_length);
    }
    d->isal.crc = from->check;
    d->isal.total_out = from->member_length;
}

/* After a fault, what is left in the library's own buffer would be lost, and how much that is depends on the
 * room that it was given. */
static unpack_result give_bytes_before_fault(struct inflate_state *isal, transfer *t) {
    size_t length = min_size((size_t)(isal->tmp_out_valid - isal->tmp_out_processed), t->out_left);
    memcpy(t->out, isal->tmp_out_buffer + isal->tmp_out_processed, length);
    isal->tmp_out_processed += (int32_t)length;
    transfer_leave(t, t->in_left, t->out_left - length);
    return isal->tmp_out_processed < isal->tmp_out_valid ? UNPACK_GOES_ON : UNPACK_CORRUPT;
}

/* The library counts a match, and up to two literals with it, before it finds the match wrong; so the last
 * bytes may never have been written. They lie in the caller's buffer, and then in its own. It also leaves its
 * counts of what is left too low, even below zero, so only its pointers are trusted. */
static void take_back_last_match(struct inflate_state *isal, const transfer *t) {
    enum { MOST_UNWRITTEN = 258 + 2 };
    size_t written = (size_t)(isal->next_out - t->out);
    size_t held = min_size((size_t)(isal->tmp_out_valid - isal->tmp_out_processed), MOST_UNWRITTEN);
    isal->tmp_out_valid -= (int32_t)held;
    isal->avail_out = (uint32_t)(t->out_left - written + min_size(written, MOST_UNWRITTEN - held));
    isal->avail_in = (uint32_t)(t->in_left - (size_t)(isal->next_in - t->in));
}

static unpack_result read_isal_body(deflate_state *d, transfer *t) {
    if (!d->is_corrupt) {
        TRANSFER_LEND(t, &d->isal);
        int result = isal_inflate(&d->isal);
        if (result == ISAL_INVALID_SYMBOL || result == ISAL_INVALID_LOOKBACK) {
            take_back_last_match(&d->isal, t);
        }
        d->is_corrupt = result != ISAL_DECOMP_OK;
        TRANSFER_TAKE_BACK(t, &d->isal);
    }
    if (d->is_corrupt) {
        return give_bytes_before_fault(&d->isal, t);
    }
    return d->isal.block_state == ISAL_BLOCK_FINISH ? UNPACK_MEMBER_ENDED : UNPACK_GOES_ON;
}

#endif

static bool begin_body(deflate_state *d, const unpack_context *c, const restart_point *from,
                       const uint8_t *window) {
    d->bits_to_skip = (unsigned)(from->stored_bit % 8);
#ifdef RECUT_HAVE_ISAL
    if (!c->makes_checkpoints) {
        begin_isal(d, from, window);
        return true;
    }
#endif
    (void)c;
    d->phase = RAW_BODY;
    d->crc = from->check;
    d->length = from->member_length;
    return reset_zlib(&d->zlib, -MAX_WBITS) &&
           (from->window_length == 0 || inflateSetDictionary(&d->zlib, window, from->window_length) == Z_OK);
}

static void give_rest_of_byte(deflate_state *d, transfer *t) {
    int count = 8 - (int)d->bits_to_skip;
    uint8_t bits = (uint8_t)(t->in[0] >> d->bits_to_skip);
    d->bits_to_skip = 0;
    transfer_leave(t, t->in_left - 1, t->out_left);
#ifdef RECUT_HAVE_ISAL
    if (d->phase == ISAL_BODY) {
        d->isal.read_in = bits;
        d->isal.read_in_length = count;
        return;
    }
#endif
    inflatePrime(&d->zlib, count, bits);
}

static unpack_result read_header(deflate_state *d, const unpack_context *c, transfer *t) {
    unpack_result result = run_zlib(&d->zlib, t, Z_BLOCK);
    bool has_ended = result == UNPACK_GOES_ON && (d->zlib.data_type & AT_BLOCK_START) != 0;
    return has_ended && !begin_body(d, c, &(restart_point){0}, NULL) ? UNPACK_NO_MEMORY : result;
}

static unpack_result read_raw_trailer(const deflate_state *d, transfer *t) {
    if (t->in_left < GZIP_TRAILER_BYTES) {
        return UNPACK_GOES_ON;
    }
    uint64_t stored = 0;
    for (size_t i = 0; i < GZIP_TRAILER_BYTES; i++) {
        stored |= (uint64_t)t->in[i] << 8 * i;
    }
    transfer_leave(t, t->in_left - GZIP_TRAILER_BYTES, t->out_left);
    return stored == ((uint64_t)d->length << 32 | d->crc) ? UNPACK_MEMBER_ENDED : UNPACK_CORRUPT;
}

static unpack_result read_raw_body(deflate_state *d, unpack_context *c, transfer *t) {
    const uint8_t *from = t->out;
    unpack_result result = run_zlib(&d->zlib, t, c->makes_checkpoints ? Z_BLOCK : Z_NO_FLUSH);
    bool at_block =
        result == UNPACK_GOES_ON && c->makes_checkpoints && (d->zlib.data_type & AT_BLOCK_START) != 0;
    if (at_block && (d->zlib.data_type & IN_LAST_BLOCK) != 0) {
        at_block = false;
        result = run_zlib(&d->zlib, t, Z_BLOCK);
    }
    d->crc = (uint32_t)crc32(d->crc, from, (uInt)(t->out - from));
    d->length += (uint32_t)(t->out - from);
    if (result == UNPACK_MEMBER_ENDED) {
        d->phase = RAW_TRAILER;
        return read_raw_trailer(d, t);
    }
    c->block_bit = -(d->zlib.data_type & UNUSED_BITS);
    return at_block ? UNPACK_AT_BLOCK : result;
}

static unpack_result deflate_step(void *state, unpack_context *c, transfer *t) {
    deflate_state *d = state;
    if (d->bits_to_skip > 0) {
        if (t->in_left > 0) {
            give_rest_of_byte(d, t);
        }
        return UNPACK_GOES_ON;
    }
    switch (d->phase) {
    case HEADER:
        return read_header(d, c, t);
#ifdef RECUT_HAVE_ISAL
    case ISAL_BODY:
        return read_isal_body(d, t);
#endif
    case RAW_BODY:
        return read_raw_body(d, c, t);
    case RAW_TRAILER:
        return read_raw_trailer(d, t);
    default:
        return run_zlib(&d->zlib, t, Z_NO_FLUSH);
    }
}

static bool begin_member(deflate_state *d, deflate_phase first, int window_bits) {
    d->phase = first;
    d->bits_to_skip = 0;
    return reset_zlib(&d->zlib, window_bits);
}

static bool gzip_begin(void *state, unpack_context *c) {
    (void)c;
    return begin_member(state, HEADER, MAX_WBITS + GZIP_WRAPPER);
}

static bool zlib_begin(void *state, unpack_context *c) {
    (void)c;
    return begin_member(state, ZLIB_MEMBER, MAX_WBITS);
}

static bool gzip_resume(void *state, unpack_context *c, const restart_point *point, const uint8_t *window) {
    return begin_body(state, c, point, window);
}

static void gzip_describe(void *state, restart_point *point, uint8_t *window) {
    deflate_state *d = state;
    point->check = d->crc;
    point->member_length = d->length;
#ifdef RECUT_HAVE_ISAL
    if (d->phase == ISAL_BODY) {
        point->check = d->isal.crc;
        point->member_length = d->isal.total_out;
    }
#endif
    uInt length = 0;
    if (window != NULL && d->phase == RAW_BODY && inflateGetDictionary(&d->zlib, window, &length) == Z_OK) {
        point->window_length = length;
    }
}

static void deflate_end(void *state) {
    inflateEnd(&((deflate_state *)state)->zlib);
}

const decompressor gzip_decompressor = {
    .state_size = sizeof(deflate_state),
    .may_be_padded = true,
    .begin = gzip_begin,
    .step = deflate_step,
    .end = deflate_end,
    .restarting_member = {MAGIC_BYTES("\x1f\x8b\x08\0"), .high = "\x1f\x8b\x08\x1f"},
    .resume = gzip_resume,
    .describe = gzip_describe};

const decompressor zlib_decompressor = {
    .state_size = sizeof(deflate_state), .begin = zlib_begin, .step = deflate_step, .end = deflate_end};
