#include "inspect/sample.h"

#include "base/os.h"
#include "base/utf8.h"
#include "framing/marks.h"

#include <stdlib.h>

/* bzip2 and xz decode about a tenth as fast as the others. */
static size_t sample_limit(codec stored_as) {
    return stored_as == CODEC_BZIP2 || stored_as == CODEC_XZ ? 2 * MIB : 16 * MIB;
}

static recut_status find_invalid_byte(file_sample *sample, recut_error *err) {
    slice text = buffer_slice(&sample->bytes);
    size_t at = utf8_valid_length(text.data, text.length);
    /* The sample's end may cut a character. */
    sample->is_utf8 = at == text.length ||
                      (!sample->is_whole && utf8_character_length(text.data + at, text.length - at) != 0);
    if (!sample->is_utf8) {
        isa kernel = ISA_portable;
        TRY(isa_choose(&kernel, err));
        sample->invalid_offset = at;
        sample->invalid_line = 1 + count_line_ends[kernel](text.data, at, false);
    }
    return RECUT_OK;
}

recut_status sample_read(const recut_options *options, stream *s, file_sample *sample, recut_error *break_off,
                         recut_error *err) {
    buffer *bytes = &sample->bytes;
    size_t limit = sample_limit(s->codec);
    sample->codec = s->codec;
    break_off->code = RECUT_OK;
    while (bytes->length < limit && !sample->is_whole) {
        size_t most = min_size(limit - bytes->length, max_size(bytes->length, 64 * KIB));
        size_t got = 0;
        TRY(is_cancelled(options->cancel) ? FAIL_CANCELLED(err) : RECUT_OK);
        TRY(buffer_reserve(bytes, most, err));
        recut_status status = s->read(s, bytes->data + bytes->length, most, &got, err);
        if (status != RECUT_OK) {
            if (status == RECUT_CANCELLED || status == RECUT_NO_MEMORY || bytes->length < KIB) {
                return status;
            }
            *break_off = *err;
            break;
        }
        bytes->length += got;
        sample->is_whole = got == 0;
    }
    sample->length = bytes->length;
    return find_invalid_byte(sample, err);
}

recut_status append_masked(buffer *out, slice text, masking how, size_t most, size_t *taken,
                           recut_error *err) {
    slice mask = slice_of("\xEF\xBF\xBD");
    TRY(buffer_reserve(out, min_size(most, mask.length * text.length) + sizeof(uint32_t), err));
    size_t at = 0;
    for (size_t end = out->length + most; at < text.length && out->length < end;) {
        size_t left = text.length - at;
        size_t length = text.data[at] < 0x80 ? 1
                        : how == MASK_PAIRS  ? 0
                                             : utf8_character_length(text.data + at, left);
        bool is_masked = length == 0 || length > left;
        slice character = is_masked ? mask : (slice){text.data + at, length};
        memcpy(out->data + out->length, character.data, character.length);
        out->length += character.length;
        at += !is_masked ? length : how == MASK_PAIRS && left > 1 && text.data[at + 1] >= '@' ? 2 : 1;
    }
    if (taken != NULL) {
        *taken = at;
    }
    return RECUT_OK;
}

typedef struct {
    stream stream;
    slice rest;
    bool is_whole;
} sample_stream;

static recut_status read_sample(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    sample_stream *in = (sample_stream *)s;
    *got = min_size(capacity, in->rest.length);
    memcpy(bytes, in->rest.data, *got);
    in->rest = (slice){in->rest.data + *got, in->rest.length - *got};
    return *got > 0 || in->is_whole ? RECUT_OK : FAIL(err, END_OF_SAMPLE, "the sample ends here");
}

static void close_sample(stream *s) {
    free(s);
}

recut_status sample_open(const file_sample *sample, stream **opened, recut_error *err) {
    sample_stream *s = os_malloc(sizeof *s);
    if (s == NULL) {
        return FAIL_MEMORY(err);
    }
    /* A sample that broke off early is too short for a file's head to be settled in any other way. */
    bool is_whole = sample->is_whole || sample->bytes.length < 256 * KIB;
    *s =
        (sample_stream){{.read = read_sample, .close = close_sample}, buffer_slice(&sample->bytes), is_whole};
    *opened = &s->stream;
    return RECUT_OK;
}
