#include "source/decompress.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "options/value.h"
#include "options/warn.h"
#include "source/decoded_stream.h"

#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>

/* Enough for every preset of zstd and xz. */
#define USUAL_MOST_WINDOW (128 * MIB)

typedef struct {
    coding coding;
    codec codec;
    const codec_type *format;
    uint32_t first_mode; /* a search takes it for that of every member */
    uint64_t most_window;
} compression;

typedef struct {
    const compression *file;
    const decompressor *reader;
    unpack_context context;
    bool makes_checkpoints;
    bool in_member;
    bool in_bgzf, lacks_bgzf_end;         /* which is an empty member */
    uint64_t zeros_end;                   /* of the last padding, or 0 */
    uint64_t data_after_zeros;            /* the first such offset, or 0 */
    alignas(max_align_t) uint8_t state[]; /* the decompressor's */
} decompression;

static recut_status fail_to_unpack(const decompression *m, unpack_result result, uint64_t offset,
                                   recut_error *err) {
    const char *name = m->file->coding.name;
    const char *format = m->file->format->name;
    switch (result) {
    case UNPACK_GOES_ON:
        return FAIL_AS(err, DATA_CUT_OFF, name, format, offset);
    case UNPACK_WINDOW_TOO_LARGE:
        return FAIL_AS(err, WINDOW_TOO_LARGE, name, format, size_spelled(m->file->most_window).text);
    case UNPACK_UNSUPPORTED:
        return FAIL(err, RECUT_IO,
                    "%s: the %s data needs a dictionary, or a feature that this system's library lacks\n"
                    "  decompress it with the program that wrote it, and pipe the result in",
                    ESCAPED(name), format);
    case UNPACK_NO_MEMORY:
        return FAIL_MEMORY(err);
    default:
        return FAIL_AS(err, DATA_CORRUPT, name, format, offset);
    }
}

static recut_status continue_member(decompression *m, transfer *t, coding_step *at, recut_error *err) {
    const transfer before = *t;
    unpack_result result = UNPACK_AT_BLOCK;
    while (result == UNPACK_AT_BLOCK && at->arrived_bit == NO_BIT && t->out_left > 0) {
        result = m->reader->step(m->state, &m->context, t);
        /* The blocks that a search can find each have a checksum. gzip's have none. */
        if (result == UNPACK_MEMBER_ENDED || (result == UNPACK_AT_BLOCK && m->reader->find_block != NULL)) {
            at->checked = at->decoded + (size_t)(t->out - before.out);
        }
        uint64_t bit = 8 * (at->stored + (size_t)(t->in - before.in)) + (uint64_t)m->context.block_bit;
        at->arrived_bit = result == UNPACK_AT_BLOCK && bit >= at->stop_bit ? bit : NO_BIT;
    }
    m->lacks_bgzf_end |= m->in_bgzf && t->out != before.out;
    m->in_member = result != UNPACK_MEMBER_ENDED;
    uint64_t offset = at->stored + (size_t)(t->in - before.in);
    if (result == UNPACK_GOES_ON) {
        bool is_cut_off = t->last && t->in == before.in && t->out == before.out;
        return is_cut_off ? fail_to_unpack(m, result, offset + t->in_left, err) : RECUT_OK;
    }
    return result == UNPACK_AT_BLOCK || !m->in_member ? RECUT_OK : fail_to_unpack(m, result, offset, err);
}

static void pass_zeros(decompression *m, transfer *t, uint64_t offset) {
    size_t zeros = 0;
    while (zeros < t->in_left && t->in[zeros] == 0) {
        zeros++;
    }
    transfer_leave(t, t->in_left - zeros, t->out_left);
    m->zeros_end = offset + zeros;
}

/* Given that a member comes next. */
static uint64_t first_data_after_zeros(const decompression *m) {
    return m->data_after_zeros != 0 ? m->data_after_zeros : m->zeros_end;
}

static recut_status begin_member(decompression *m, transfer *t, coding_step *at, recut_error *err) {
    if (t->in_left == 0) {
        return t->last ? RECUT_END : RECUT_OK;
    }
    if (m->reader->may_be_padded && t->in[0] == 0) {
        pass_zeros(m, t, at->stored);
        return RECUT_OK;
    }
    slice rest = {t->in, t->in_left};
    magic_match member = codec_match(m->file->codec, rest);
    magic_match restart = magic_pattern_match(&m->reader->restarting_member, rest);
    magic_match bgzf = codec_match(CODEC_BGZF, rest);
    if (!t->last && (member == MAGIC_UNDECIDED || restart == MAGIC_UNDECIDED || bgzf == MAGIC_UNDECIDED)) {
        return RECUT_OK;
    }
    if (member != MAGIC_PRESENT) {
        return FAIL_AS(err, DATA_APPENDED, m->file->coding.name, at->stored, m->file->format->name);
    }
    if (restart == MAGIC_PRESENT && 8 * at->stored >= at->stop_bit) {
        at->arrived_bit = 8 * at->stored;
        return RECUT_OK;
    }
    m->in_bgzf = bgzf == MAGIC_PRESENT;
    m->lacks_bgzf_end = false;
    m->data_after_zeros = first_data_after_zeros(m);
    m->context.makes_checkpoints = m->makes_checkpoints && !m->in_bgzf && m->reader->resume != NULL;
    if (os_faulted(OS_ALLOCATE) || !m->reader->begin(m->state, &m->context)) {
        return FAIL_MEMORY(err);
    }
    return continue_member(m, t, at, err);
}

static recut_status decompress_step(void *state, transfer *t, coding_step *at, recut_error *err) {
    decompression *m = state;
    if (m->in_member) {
        const transfer before = *t;
        TRY(continue_member(m, t, at, err));
        /* A member may end without moving anything, which must not pass for a lack of input. */
        if (m->in_member || t->in != before.in || t->out != before.out) {
            return RECUT_OK;
        }
    }
    return begin_member(m, t, at, err);
}

static recut_status decompress_open(const coding *c, void **state, recut_error *err) {
    const compression *file = (const compression *)c;
    decompression *m = *state = os_calloc(1, sizeof *m + file->format->reader->state_size);
    if (m == NULL) {
        return FAIL_MEMORY(err);
    }
    m->file = file;
    m->reader = file->format->reader;
    return RECUT_OK;
}

static recut_status decompress_start(void *state, const restart_point *point, const uint8_t *window,
                                     bool makes_checkpoints, recut_error *err) {
    decompression *m = state;
    bool in_member = (point->flags & RESTART_INSIDE_MEMBER) != 0;
    bool knows_check = !in_member || (point->flags & RESTART_HAS_CHECK) != 0;
    *m = (decompression){
        .file = m->file,
        .reader = m->reader,
        .context = {.most_window = m->file->most_window,
                    .makes_checkpoints = makes_checkpoints,
                    .check = {.value = in_member && knows_check ? point->check : 0, .is_known = knows_check},
                    .mode = point->flags >> RESTART_MODE_SHIFT},
        .makes_checkpoints = makes_checkpoints,
        .in_member = in_member};
    if (in_member && (m->reader->resume == NULL || point->window_length > RESTART_WINDOW_BYTES)) {
        return fail_to_unpack(m, UNPACK_CORRUPT, point->stored_bit / 8, err);
    }
    bool is_ready =
        !in_member || (!os_faulted(OS_ALLOCATE) && m->reader->resume(m->state, &m->context, point, window));
    return is_ready ? RECUT_OK : FAIL_MEMORY(err);
}

static void decompress_close(void *state) {
    decompression *m = state;
    m->reader->end(m->state);
    free(m);
}

static size_t find_member(const magic_pattern *start, slice bytes, size_t count) {
    for (size_t at = 0; start->length > 0 && at < count; at++) {
        const uint8_t *first = memchr(bytes.data + at, start->low[0], count - at);
        if (first == NULL) {
            break;
        }
        at = (size_t)(first - bytes.data);
        if (magic_pattern_match(start, (slice){first, bytes.length - at}) == MAGIC_PRESENT) {
            return 8 * at;
        }
    }
    return SIZE_MAX;
}

static bool decompress_find(const coding *c, slice bytes, size_t count, uint64_t offset,
                            restart_point *point) {
    const compression *file = (const compression *)c;
    const decompressor *reader = file->format->reader;
    bool by_block = reader->find_block != NULL;
    size_t bit = by_block ? reader->find_block(bytes, count, offset)
                          : find_member(&reader->restarting_member, bytes, count);
    *point = (restart_point){
        .stored_bit = 8 * offset + bit,
        .flags = by_block ? RESTART_INSIDE_MEMBER | file->first_mode << RESTART_MODE_SHIFT : 0};
    return bit != SIZE_MAX;
}

static void decompress_describe(void *state, restart_point *point, uint8_t *window) {
    decompression *m = state;
    if (m->in_member) {
        const running_check *check = &m->context.check;
        point->flags = RESTART_INSIDE_MEMBER | (check->is_known ? RESTART_HAS_CHECK : 0) |
                       m->context.mode << RESTART_MODE_SHIFT;
        point->check = check->is_known ? check->value : 0;
        if (m->reader->describe != NULL) {
            m->reader->describe(m->state, point, window);
        }
    }
}

static bool decompress_follow(void *state, const void *before) {
    decompression *m = state;
    const decompression *old = before;
    if (first_data_after_zeros(old) != 0) {
        m->data_after_zeros = first_data_after_zeros(old);
    }
    return running_check_follow(&m->context.check, old->context.check.value);
}

/* Padding between streams is part of xz, but gzip itself stops reading at it. */
static void decompress_report(const void *state, const recut_options *options) {
    const decompression *m = state;
    const char *name = m->file->coding.name;
    if (m->data_after_zeros != 0 && m->file->codec == CODEC_GZIP) {
        WARN(options, GZIP_ZEROS, name, m->data_after_zeros);
    }
    if (m->lacks_bgzf_end) {
        WARN(options, BGZF_UNFINISHED, name);
    }
}

static restart_kind restarts_of(const stream_head *head) {
    const decompressor *reader = codec_type_of(head->codec)->reader;
    if (head->codec == CODEC_GZIP && codec_match(CODEC_BGZF, stream_head_bytes(head)) != MAGIC_PRESENT) {
        return RESTARTS_RECORDED;
    }
    return reader->find_block != NULL || reader->restarting_member.length > 0 ? RESTARTS_SEARCHED
                                                                              : RESTARTS_NONE;
}

recut_status decompress_push(stream **s, const stream_head *head, const recut_options *options,
                             const char *name, recut_error *err) {
    static const coding_type type = {decompress_open,   decompress_start, decompress_step,
                                     decompress_close,  decompress_find,  decompress_describe,
                                     decompress_follow, decompress_report};
    compression *file = os_malloc(sizeof *file);
    if (file == NULL) {
        return FAIL_MEMORY(err);
    }
    const codec_type *format = codec_type_of(head->codec);
    /* bzip2's tables take 3.6M, and the block that it holds up to 4M. Each thread is to have room for a block
     * of xz, which is 24M by default. */
    size_t decoder_bytes = head->codec == CODEC_BZIP2 ? 8 * MIB : 4 * MIB;
    *file = (compression){
        .coding = {&type, name, restarts_of(head), .has_checksums = true, .decoder_bytes = decoder_bytes,
                   .ahead_bytes = 40 * MIB},
        .codec = head->codec,
        .format = format,
        .first_mode = format->reader->mode_of != NULL ? format->reader->mode_of(stream_head_bytes(head)) : 0,
        .most_window = max_size(options->memory, USUAL_MOST_WINDOW)};
    return decoded_stream_push(s, &file->coding, options->progress, err);
}
