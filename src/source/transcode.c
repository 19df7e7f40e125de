#include "source/transcode.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/utf8.h"
#include "source/decoded_stream.h"
#include "source/utf8_check.h"

#include <errno.h>
#include <inttypes.h>

/* In GBK, GB18030, Big5, CP932 and the EUCs, no byte below the digit 0 is ever followed by more of its own
 * character. Line ends, spaces, commas and quotes are among them. */
enum { LEAST_UNSAFE_UNIT = '0' };

enum { EXCERPT_BYTES = 4, SPILL_BYTES = 256 };

/* Some codes stand for several characters: two in SHIFT_JISX0213 and Big5-HKSCS, and four in TSCII. If glibc
 * runs out of room between those, it may repeat one for ever or lose it. So it is given no more than is sure
 * to fit, both in the output and in its own buffer of 8,160 characters. */
enum { MOST_GROWTH = 16, MOST_CONVERTED = 2000 };

typedef struct {
    coding coding;
    const char *encoding;
    size_t mark_length;
    bool is_utf8;
    /* A restart point follows each code unit below SAFE_BELOW. */
    bool is_big_endian;
    uint32_t safe_below;
} transcoding;

/* iconv writes only whole characters, and a reader may ask for a single byte, so a little text may wait here.
 */
typedef struct {
    const transcoding *file;
    iconv_t converter;
    slice waiting; /* in SPILL */
    uint8_t spill[SPILL_BYTES];
} transcoder;

/* With no input, it gives up what it held back: some encodings wait to see whether an accent follows.
 * Returns 0 or an errno. */
static int convert(iconv_t converter, transfer *t) {
    size_t result = iconv(converter, t->in_left > 0 ? (char **)&t->in : NULL, &t->in_left, (char **)&t->out,
                          &t->out_left);
    return result == (size_t)-1 ? errno : 0;
}

recut_status transcode_whole(iconv_t converter, slice bytes, buffer *text, bool *is_valid, recut_error *err) {
    iconv(converter, NULL, NULL, NULL, NULL);
    *is_valid = true;
    for (bool is_last = false; *is_valid && !is_last;) {
        size_t length = min_size(bytes.length, MOST_CONVERTED);
        TRY(buffer_reserve(text, length * MOST_GROWTH + SPILL_BYTES, err));
        is_last = length == 0;
        transfer t = {bytes.data, length, is_last, text->data + text->length, text->capacity - text->length};
        int problem = convert(converter, &t);
        *is_valid = problem == 0 || (problem == EINVAL && t.in_left < length);
        text->length = text->capacity - t.out_left;
        bytes = (slice){t.in, bytes.length - (length - t.in_left)};
    }
    return RECUT_OK;
}

/* As convert does. */
static int copy_utf8(transfer *t) {
    size_t length = utf8_valid_length(t->in, min_size(t->in_left, t->out_left));
    memcpy(t->out, t->in, length);
    transfer_leave(t, t->in_left - length, t->out_left - length);
    size_t next = t->in_left > 0 ? utf8_character_length(t->in, t->in_left) : 0;
    return t->in_left == 0 ? 0 : next == 0 ? EILSEQ : next > t->in_left ? EINVAL : E2BIG;
}

recut_status transcode_fail(const char *name, const char *encoding, uint64_t decoded, uint64_t stored,
                            slice bytes, bool is_cut_off, recut_error *err) {
    error_set(err, RECUT_IO, 0, "%s: byte %" PRIu64 " (%" PRIu64 " before decoding): %s %s:", ESCAPED(name),
              decoded, stored,
              is_cut_off ? "the input is cut off inside a character of" : "these bytes are not valid",
              ESCAPED(encoding));
    for (size_t i = 0; i < min_size(bytes.length, EXCERPT_BYTES); i++) {
        error_append(err, " %02x", bytes.data[i]);
    }
    error_append(err, "\n  check that the file is whole, and that " OPTION("encoding") " names its encoding");
    err->offset = decoded;
    return RECUT_IO;
}

/* A fault that comes after some text is met again, and reported, once that text has been given out. */
static recut_status decode_more(transcoder *d, transfer *t, const coding_step *at, recut_error *err) {
    if (t->in_left == 0 && !t->last) {
        return RECUT_OK;
    }
    const transcoding *file = d->file;
    bool spills = t->out_left < SPILL_BYTES;
    size_t room = spills ? SPILL_BYTES : t->out_left;
    size_t most = file->is_utf8 ? room : min_size(room / MOST_GROWTH, MOST_CONVERTED);
    transfer inner = {t->in, min_size(t->in_left, most), t->last, spills ? d->spill : t->out, room};
    int problem = file->is_utf8 ? copy_utf8(&inner) : convert(d->converter, &inner);
    size_t written = room - inner.out_left;
    bool moved = written > 0 || inner.in != t->in;
    d->waiting = (slice){d->spill, spills ? written : 0};
    transfer_leave(t, t->in_left - (size_t)(inner.in - t->in), t->out_left - (spills ? 0 : written));
    if (moved || (!t->last && (problem == EINVAL || t->in_left < EXCERPT_BYTES))) {
        return RECUT_OK;
    }
    return problem == 0 ? RECUT_END
                        : transcode_fail(file->coding.name, file->encoding, at->decoded, at->stored,
                                         (slice){t->in, t->in_left}, problem == EINVAL, err);
}

static recut_status transcode_step(void *state, transfer *t, coding_step *at, recut_error *err) {
    transcoder *d = state;
    if (at->stored < d->file->mark_length && t->in_left > 0) {
        transfer_leave(t, t->in_left - 1, t->out_left);
        return RECUT_OK;
    }
    if (d->waiting.length == 0) {
        TRY(decode_more(d, t, at, err));
    }
    transfer_give(t, &d->waiting);
    return RECUT_OK;
}

static recut_status transcode_open(const coding *c, void **state, recut_error *err) {
    const transcoding *file = (const transcoding *)c;
    iconv_t converter;
    TRY(encoding_open_converter(file->encoding, &converter, err));
    transcoder *d = *state = os_malloc(sizeof *d);
    if (d == NULL) {
        iconv_close(converter);
        return FAIL_MEMORY(err);
    }
    *d = (transcoder){.file = file, .converter = converter};
    return RECUT_OK;
}

static recut_status transcode_start(void *state, const restart_point *point, const uint8_t *window,
                                    bool makes_checkpoints, recut_error *err) {
    (void)point;
    (void)window;
    (void)makes_checkpoints;
    (void)err;
    transcoder *d = state;
    d->waiting = (slice){d->spill, 0};
    iconv(d->converter, NULL, NULL, NULL, NULL);
    return RECUT_OK;
}

static void transcode_close(void *state) {
    iconv_close(((transcoder *)state)->converter);
    free(state);
}

static bool transcode_find(const coding *c, slice bytes, size_t count, uint64_t offset,
                           restart_point *point) {
    const transcoding *file = (const transcoding *)c;
    size_t unit = file->coding.sync_unit;
    for (size_t at = -offset % unit; at < count && at + unit <= bytes.length; at += unit) {
        uint32_t value = 0;
        for (size_t i = 0; i < unit; i++) {
            value = value << 8 | bytes.data[at + (file->is_big_endian ? i : unit - 1 - i)];
        }
        if (value < file->safe_below) {
            *point = (restart_point){.stored_bit = 8 * (offset + at + unit)};
            return true;
        }
    }
    return false;
}

/* Returns 0 or an errno, and leaves in *TEXT, which lies in ROOM, what is given at once. */
static int convert_alone(iconv_t converter, slice bytes, uint8_t room[SPILL_BYTES], slice *text) {
    transfer t = {bytes.data, bytes.length, true, room, SPILL_BYTES};
    iconv(converter, NULL, NULL, NULL, NULL);
    int problem = convert(converter, &t);
    *text = (slice){room, SPILL_BYTES - t.out_left};
    return problem;
}

bool transcode_reads_as(iconv_t converter, slice bytes, const char *expected) {
    uint8_t room[SPILL_BYTES];
    slice text;
    return convert_alone(converter, bytes, room, &text) == 0 && slice_equal(text, slice_of(expected));
}

/* The first byte that neither gives a character at once nor is invalid: one that starts a longer character,
 * shifts the state or is held back. 256 if there is none. */
static uint32_t first_byte_with_sequel(iconv_t converter) {
    uint32_t value = 0;
    for (; value <= UINT8_MAX; value++) {
        uint8_t room[SPILL_BYTES];
        slice text;
        int problem = convert_alone(converter, (slice){&(uint8_t){(uint8_t)value}, 1}, room, &text);
        if (problem != EILSEQ && (problem != 0 || text.length == 0)) {
            break;
        }
    }
    return value;
}

/* Encodings have too many names to list, so iconv is asked how this one behaves. Those with state shift it
 * with a low byte: ESC, SO, or the + or & of UTF-7. */
static void settle_restarts(iconv_t converter, transcoding *file) {
    static const uint8_t line_feed[] = {0, 0, 0, '\n', 0, 0, 0};
    const char *const utf8_sample = "\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80";
    file->is_utf8 = transcode_reads_as(converter, slice_of(utf8_sample), utf8_sample);
    uint32_t first_unsafe = first_byte_with_sequel(converter);
    file->coding.sync_unit = first_unsafe >= LEAST_UNSAFE_UNIT ? 1 : 0;
    file->safe_below = first_unsafe > UINT8_MAX ? first_unsafe : LEAST_UNSAFE_UNIT;
    for (size_t unit = 2; file->coding.sync_unit == 0 && unit <= 4; unit *= 2) {
        file->is_big_endian = transcode_reads_as(converter, (slice){line_feed + 4 - unit, unit}, "\n");
        file->coding.sync_unit =
            file->is_big_endian || transcode_reads_as(converter, (slice){line_feed + 3, unit}, "\n") ? unit
                                                                                                     : 0;
    }
    file->coding.restarts = file->coding.sync_unit > 0 ? RESTARTS_SEARCHED : RESTARTS_NONE;
}

recut_status transcode_push(stream **s, const char *encoding, size_t mark_length, const char *name,
                            progress *bytes_read, recut_error *err) {
    static const coding_type type = {.open = transcode_open,
                                     .start = transcode_start,
                                     .step = transcode_step,
                                     .close = transcode_close,
                                     .find = transcode_find};
    transcoding model = {.coding = {&type, name, .decoder_bytes = MIB, .ahead_bytes = 8 * MIB},
                         .encoding = encoding,
                         .mark_length = mark_length};
    iconv_t converter;
    TRY(encoding_open_converter(encoding, &converter, err));
    settle_restarts(converter, &model);
    iconv_close(converter);
    if (model.is_utf8 && (*s)->read_at != NULL) {
        return utf8_check_push(s, encoding, name, err);
    }
    transcoding *file = os_malloc(sizeof *file);
    if (file == NULL) {
        return FAIL_MEMORY(err);
    }
    *file = model;
    return decoded_stream_push(s, &file->coding, bytes_read, err);
}

recut_status transcode_reads_as_mark(const char *encoding, slice mark, bool *fits, recut_error *err) {
    iconv_t converter;
    TRY(encoding_open_converter(encoding, &converter, err));
    *fits = transcode_reads_as(converter, mark, "") || transcode_reads_as(converter, mark, "\xef\xbb\xbf");
    iconv_close(converter);
    return RECUT_OK;
}
