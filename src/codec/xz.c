/* The library decodes blocks, and the stream around them is walked here, so that decoding can start at any.
 * The index that ends a stream is held against a running check of the blocks' sizes. */
#include "codec/decompressor.h"

#include <lzma.h>
#include <stdlib.h>

typedef enum { STREAM_HEADER, BEFORE_BLOCK, BLOCK_HEADER, BLOCK_BODY, INDEX_NUMBERS, STREAM_END } xz_phase;

enum { CRC_BYTES = 4, ALIGNMENT = 4, INDEX_INDICATOR = 0, STAGE_BYTES = 32 * 1024 };

typedef struct {
    uint64_t size;
    uint32_t crc;
    uint64_t numbers_read, numbers_left; /* the count, then two sizes for each block */
    lzma_vli unpadded_size;
    running_check check;
} xz_index;

typedef struct {
    lzma_stream library;
    lzma_block block;
    xz_phase phase;
    xz_index index;

    /* The library notices some damage only at the end of a call, so it always gets the same room. */
    lzma_ret result; /* which waits for the bytes */
    slice waiting;   /* in STAGE */
    uint8_t stage[STAGE_BYTES];
} xz_state;

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t check_of_sizes(lzma_vli unpadded, lzma_vli uncompressed) {
    uint8_t sizes[2 * sizeof(lzma_vli)];
    for (size_t i = 0; i < sizeof(lzma_vli); i++) {
        sizes[2 * i] = (uint8_t)(unpadded >> 8 * i);
        sizes[2 * i + 1] = (uint8_t)(uncompressed >> 8 * i);
    }
    return lzma_crc32(sizes, sizeof sizes, 0);
}

/* The next LENGTH bytes, or NULL until they have all come. */
static const uint8_t *take(transfer *t, size_t length) {
    const uint8_t *bytes = t->in_left >= length ? t->in : NULL;
    transfer_leave(t, t->in_left - (bytes != NULL ? length : 0), t->out_left);
    return bytes;
}

static unpack_result result_of(lzma_ret result) {
    switch (result) {
    case LZMA_OK:
    case LZMA_BUF_ERROR:
        return UNPACK_GOES_ON;
    case LZMA_OPTIONS_ERROR:
        return UNPACK_UNSUPPORTED;
    case LZMA_MEM_ERROR:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

static unpack_result read_stream_header(xz_state *x, unpack_context *c, transfer *t) {
    const uint8_t *header = take(t, LZMA_STREAM_HEADER_SIZE);
    lzma_stream_flags flags;
    if (header == NULL || lzma_stream_header_decode(&flags, header) != LZMA_OK) {
        return header == NULL ? UNPACK_GOES_ON : UNPACK_CORRUPT;
    }
    /* The library would pass over such a check in silence. */
    if (!lzma_check_is_supported(flags.check)) {
        return UNPACK_UNSUPPORTED;
    }
    c->mode = flags.check;
    x->phase = BEFORE_BLOCK;
    return UNPACK_GOES_ON;
}

static void pass_index_bytes(xz_index *index, transfer *t, size_t length) {
    index->crc = lzma_crc32(t->in, length, index->crc);
    index->size += length;
    take(t, length);
}

static unpack_result choose_block_or_index(xz_state *x, unpack_context *c, transfer *t) {
    if (t->in_left == 0) {
        return UNPACK_GOES_ON;
    }
    if (t->in[0] != INDEX_INDICATOR) {
        x->phase = BLOCK_HEADER;
        c->block_bit = 0;
        return UNPACK_AT_BLOCK;
    }
    x->phase = INDEX_NUMBERS;
    x->index = (xz_index){.numbers_left = 1};
    pass_index_bytes(&x->index, t, 1);
    return UNPACK_GOES_ON;
}

/* The library's measure covers the decoder's tables as well as its window. */
static unpack_result read_block_header(xz_state *x, const unpack_context *c, transfer *t) {
    uint32_t size = t->in_left > 0 ? lzma_block_header_size_decode(t->in[0]) : 1;
    const uint8_t *header = take(t, size);
    if (header == NULL) {
        return UNPACK_GOES_ON;
    }
    lzma_filter filters[LZMA_FILTERS_MAX + 1];
    x->block =
        (lzma_block){.version = 1, .header_size = size, .check = (lzma_check)c->mode, .filters = filters};
    unpack_result result = result_of(lzma_block_header_decode(&x->block, NULL, header));
    if (result == UNPACK_GOES_ON) {
        uint64_t memory = lzma_raw_decoder_memusage(filters);
        result = memory != UINT64_MAX && memory > c->most_window + MIB
                     ? UNPACK_WINDOW_TOO_LARGE
                     : result_of(lzma_block_decoder(&x->library, &x->block));
        for (size_t i = 0; filters[i].id != LZMA_VLI_UNKNOWN; i++) {
            free(filters[i].options);
        }
    }
    x->block.filters = NULL;
    x->phase = BLOCK_BODY;
    x->result = LZMA_OK;
    x->waiting.length = 0;
    return result;
}

static unpack_result read_block_body(xz_state *x, unpack_context *c, transfer *t) {
    if (x->waiting.length == 0) {
        transfer staged = {t->in, t->in_left, t->last, x->stage, sizeof x->stage};
        TRANSFER_LEND(&staged, &x->library);
        x->result = lzma_code(&x->library, LZMA_RUN);
        x->waiting = (slice){x->stage, sizeof x->stage - x->library.avail_out};
        transfer_leave(t, x->library.avail_in, t->out_left);
    }
    transfer_give(t, &x->waiting);
    if (x->waiting.length > 0 || x->result != LZMA_STREAM_END) {
        return x->waiting.length > 0 ? UNPACK_GOES_ON : result_of(x->result);
    }
    running_check_add(&c->check,
                      check_of_sizes(lzma_block_unpadded_size(&x->block), x->block.uncompressed_size));
    x->phase = BEFORE_BLOCK;
    return UNPACK_GOES_ON;
}

/* More than the longest number always follows one, so that much may be waited for. */
static unpack_result read_index_number(xz_state *x, transfer *t) {
    xz_index *index = &x->index;
    if (t->in_left < LZMA_VLI_BYTES_MAX) {
        return UNPACK_GOES_ON;
    }
    lzma_vli number = 0;
    size_t length = 0;
    if (lzma_vli_decode(&number, NULL, t->in, &length, LZMA_VLI_BYTES_MAX) != LZMA_OK) {
        return UNPACK_CORRUPT;
    }
    pass_index_bytes(index, t, length);
    if (index->numbers_read == 0) {
        index->numbers_left += 2 * number;
    } else if (index->numbers_read % 2 == 1) {
        index->unpadded_size = number;
    } else {
        running_check_add(&index->check, check_of_sizes(index->unpadded_size, number));
    }
    index->numbers_read++;
    x->phase = --index->numbers_left == 0 ? STREAM_END : INDEX_NUMBERS;
    return UNPACK_GOES_ON;
}

/* The index's padding and checksum, and the footer. */
static unpack_result read_stream_end(const xz_index *index, unpack_context *c, transfer *t) {
    size_t padding = -index->size % ALIGNMENT;
    const uint8_t *end = take(t, padding + CRC_BYTES + LZMA_STREAM_HEADER_SIZE);
    if (end == NULL) {
        return UNPACK_GOES_ON;
    }
    lzma_stream_flags flags;
    bool is_right = memcmp(end, "\0\0\0", padding) == 0 &&
                    lzma_crc32(end, padding, index->crc) == little_endian(end + padding) &&
                    lzma_stream_footer_decode(&flags, end + padding + CRC_BYTES) == LZMA_OK &&
                    flags.check == c->mode && flags.backward_size == index->size + padding + CRC_BYTES &&
                    running_check_end(&c->check, index->check.value);
    return is_right ? UNPACK_MEMBER_ENDED : UNPACK_CORRUPT;
}

static unpack_result step_in_phase(xz_state *x, unpack_context *c, transfer *t) {
    switch (x->phase) {
    case STREAM_HEADER:
        return read_stream_header(x, c, t);
    case BEFORE_BLOCK:
        return choose_block_or_index(x, c, t);
    case BLOCK_HEADER:
        return read_block_header(x, c, t);
    case BLOCK_BODY:
        return read_block_body(x, c, t);
    case INDEX_NUMBERS:
        return read_index_number(x, t);
    default:
        return read_stream_end(&x->index, c, t);
    }
}

/* A block may end without moving anything, which must not pass for a lack of input. */
static unpack_result xz_step(void *state, unpack_context *c, transfer *t) {
    xz_state *x = state;
    xz_phase before = x->phase;
    unpack_result result = step_in_phase(x, c, t);
    return result == UNPACK_GOES_ON && before == BLOCK_BODY && x->phase != before ? step_in_phase(x, c, t)
                                                                                  : result;
}

static bool xz_begin(void *state, unpack_context *c) {
    (void)c;
    ((xz_state *)state)->phase = STREAM_HEADER;
    return true;
}

static bool xz_resume(void *state, unpack_context *c, const restart_point *point, const uint8_t *window) {
    (void)c;
    (void)point;
    (void)window;
    ((xz_state *)state)->phase = BEFORE_BLOCK;
    return true;
}

static void xz_end(void *state) {
    lzma_end(&((xz_state *)state)->library);
}

/* A block has no magic number, but its header is aligned and ends in a checksum. One that is padded beyond
 * the search's reach, as no known writer does, is passed over. */
static size_t xz_find_block(slice bytes, size_t count, uint64_t offset) {
    enum { RESERVED_FLAGS = 0x3C };
    for (size_t at = -offset % ALIGNMENT; at < count; at += ALIGNMENT) {
        const uint8_t *header = bytes.data + at;
        size_t size = lzma_block_header_size_decode(header[0]);
        if (header[0] != INDEX_INDICATOR && size <= min_size(RESTART_SEARCH_REACH, bytes.length - at) &&
            (header[1] & RESERVED_FLAGS) == 0 &&
            lzma_crc32(header, size - CRC_BYTES, 0) == little_endian(header + size - CRC_BYTES)) {
            return 8 * at;
        }
    }
    return SIZE_MAX;
}

static uint32_t xz_mode_of(slice head) {
    lzma_stream_flags flags;
    bool is_whole =
        head.length >= LZMA_STREAM_HEADER_SIZE && lzma_stream_header_decode(&flags, head.data) == LZMA_OK;
    return is_whole ? flags.check : LZMA_CHECK_CRC64;
}

const decompressor xz_decompressor = {.state_size = sizeof(xz_state),
                                      .may_be_padded = true,
                                      .begin = xz_begin,
                                      .step = xz_step,
                                      .end = xz_end,
                                      .resume = xz_resume,
                                      .find_block = xz_find_block,
                                      .mode_of = xz_mode_of};
