/* One stream, in which each chunk is a block whose header gives both its sizes, as xz -T writes them. */
#include "codec/compressor.h"

#include <lzma.h>

/* It names the check, CRC-64, and ends with a CRC-32 of that. */
#define XZ_HEADER "\xfd\x37zXZ\0\0\4\xe6\xd6\xb4\x46"

enum { PRESET = 1 };

typedef struct {
    uint64_t unpadded, plain;
} block_sizes;

/* Leaves the unpadded size as the extent. */
static recut_status xz_compress(packed_chunk *c, recut_error *err) {
    size_t bound = lzma_block_buffer_bound(c->plain.length);
    TRY(buffer_reserve(&c->packed, bound, err));
    lzma_options_lzma options;
    lzma_lzma_preset(&options, PRESET);
    lzma_filter filters[] = {{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, NULL}};
    lzma_block block = {.check = LZMA_CHECK_CRC64, .filters = filters};
    if (lzma_block_buffer_encode(&block, NULL, c->plain.data, c->plain.length, c->packed.data,
                                 &c->packed.length, bound) != LZMA_OK) {
        return FAIL_MEMORY(err);
    }
    c->extent = lzma_block_unpadded_size(&block);
    return RECUT_OK;
}

static recut_status xz_join(packed_stream *s, packed_chunk *c, recut_error *err) {
    return buffer_append(&s->index, &(block_sizes){c->extent, c->plain.length}, sizeof(block_sizes), err);
}

static recut_status write_index(const packed_stream *s, lzma_index *index, buffer *trailer,
                                recut_error *err) {
    const block_sizes *blocks = (const block_sizes *)s->index.data;
    for (size_t i = 0; i < s->index.length / sizeof *blocks; i++) {
        if (lzma_index_append(index, NULL, blocks[i].unpadded, blocks[i].plain) != LZMA_OK) {
            return FAIL_MEMORY(err);
        }
    }
    lzma_stream_flags flags = {.backward_size = lzma_index_size(index), .check = LZMA_CHECK_CRC64};
    TRY(buffer_reserve(trailer, flags.backward_size + LZMA_STREAM_HEADER_SIZE, err));
    if (lzma_index_buffer_encode(index, trailer->data, &trailer->length, trailer->capacity) != LZMA_OK ||
        lzma_stream_footer_encode(&flags, trailer->data + trailer->length) != LZMA_OK) {
        return FAIL_MEMORY(err);
    }
    trailer->length += LZMA_STREAM_HEADER_SIZE;
    return RECUT_OK;
}

static recut_status xz_end(packed_stream *s, buffer *trailer, recut_error *err) {
    lzma_index *index = lzma_index_init(NULL);
    if (index == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_status status = write_index(s, index, trailer, err);
    lzma_index_end(index, NULL);
    return status;
}

const compressor xz_compressor = {3 * MIB, 9 * MIB, STREAM_HEADER(XZ_HEADER), xz_compress, xz_join, xz_end};
