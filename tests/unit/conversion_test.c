/* Decompressing and decoding, with the input and the output cut into pieces of every small size. */
#include "support/rng.h"
#include "support/unit.h"

#include "base/os.h"
#include "sink/sink.h"
#include "source/source.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#define BYTES(literal) ((slice){(const uint8_t *)(literal), sizeof(literal) - 1})

static const codec codecs[] = {CODEC_GZIP, CODEC_ZSTD, CODEC_BZIP2, CODEC_XZ};
static const size_t piece_sizes[] = {1, 2, 3, 7, 64, MIB};
static recut_error err;

/* Like a pipe whose writer sends a few bytes at a time. */
typedef struct {
    stream stream;
    slice rest;
    size_t piece;
} drip;

static recut_status drip_read(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *unused) {
    (void)unused;
    drip *d = (drip *)s;
    *got = min_size(min_size(capacity, d->piece), d->rest.length);
    memcpy(bytes, d->rest.data, *got);
    d->rest = (slice){d->rest.data + *got, d->rest.length - *got};
    return RECUT_OK;
}

static void drip_close(stream *s) {
    (void)s;
}

static recut_status drain(stream *s, size_t piece, buffer *text) {
    size_t got = 0;
    do {
        TRY(buffer_reserve(text, piece, &err));
        TRY(s->read(s, text->data + text->length, piece, &got, &err));
        text->length += got;
    } while (got > 0);
    return RECUT_OK;
}

static recut_status convert(slice stored, const char *encoding, size_t in_piece, size_t out_piece,
                            buffer *text) {
    drip d = {{.read = drip_read, .close = drip_close}, stored, in_piece};
    stream *s = &d.stream;
    const recut_options options = {.encoding = {.data = (uint8_t *)encoding}};
    text->length = 0;
    TRY(source_open_stream(&options, "in", &s, &err));
    recut_status status = drain(s, out_piece, text);
    stream_close(s);
    return status;
}

/* FAILURE is NULL, or words from the message that must come after TEXT. */
static void expect(slice stored, const char *encoding, slice text, const char *failure) {
    buffer got = {0};
    for (size_t i = 0; i < COUNT_OF(piece_sizes); i++) {
        recut_status status =
            convert(stored, encoding, piece_sizes[i], piece_sizes[(i + 2) % COUNT_OF(piece_sizes)], &got);
        assert_int_equal(status != RECUT_OK, failure != NULL);
        if (failure != NULL) {
            assert_mentions(err.text, failure);
        }
        assert_true(slice_equal(buffer_slice(&got), text));
    }
    buffer_free(&got);
}

static void append(buffer *b, slice bytes) {
    assert_int_equal(buffer_append(b, bytes.data, bytes.length, &err), RECUT_OK);
}

static void append_member(buffer *stored, codec which, slice text) {
    int fd = memfd_create("member", 0);
    sink *out = NULL;
    assert_int_equal(sink_adopt(dup(fd), "member", which, &out, &err), RECUT_OK);
    assert_int_equal(sink_write(out, text.data, text.length, &err), RECUT_OK);
    assert_int_equal(sink_commit(out, &err), RECUT_OK);
    sink_free(out);
    size_t length = (size_t)lseek(fd, 0, SEEK_END);
    assert_int_equal(buffer_reserve(stored, length, &err), RECUT_OK);
    assert_int_equal(os_pread_all(fd, stored->data + stored->length, length, 0), length);
    stored->length += length;
    close(fd);
}

static buffer numbered_lines(size_t length) {
    rng d = {length};
    buffer text = {0};
    while (text.length < length) {
        assert_int_equal(buffer_printf(&text, &err, "line %zu\n", rng_below(&d, 1000000)), RECUT_OK);
    }
    return text;
}

TEST(every_member_is_read) {
    buffer text = numbered_lines(200 * KIB);
    const size_t edges[] = {0, 0, 1, 100, 100, 190 * KIB, text.length, text.length};
    for (size_t c = 0; c < COUNT_OF(codecs); c++) {
        buffer stored = {0};
        for (size_t i = 1; i < COUNT_OF(edges); i++) {
            append_member(&stored, codecs[c], (slice){text.data + edges[i - 1], edges[i] - edges[i - 1]});
        }
        expect(buffer_slice(&stored), NULL, buffer_slice(&text), NULL);
        buffer_free(&stored);
    }
    buffer_free(&text);
}

TEST(a_cut_anywhere_in_a_member_is_a_failure_after_the_bytes_before_it) {
    buffer got = {0};
    for (size_t c = 0; c < COUNT_OF(codecs); c++) {
        buffer stored = {0};
        append_member(&stored, codecs[c], BYTES("first\n"));
        size_t first = stored.length;
        append_member(&stored, codecs[c], BYTES("second\n"));
        for (size_t length = first + 1; length < stored.length; length++) {
            assert_int_equal(convert((slice){stored.data, length}, NULL, 5, 64, &got), RECUT_IO);
            assert_mentions(err.text, "cut off");
            assert_in_range(got.length, strlen("first\n"), strlen("first\nsecond\n"));
            assert_memory_equal(got.data, "first\nsecond\n", got.length);
        }
        buffer_free(&stored);
    }
    buffer_free(&got);
}

TEST(a_changed_bit_never_gives_other_text_in_silence) {
    enum { PAST_THE_MAGIC = 10 };
    buffer text = numbered_lines(150);
    buffer got = {0};
    for (size_t c = 0; c < COUNT_OF(codecs); c++) {
        buffer stored = {0};
        append_member(&stored, codecs[c], buffer_slice(&text));
        for (size_t at = PAST_THE_MAGIC; at < stored.length; at++) {
            stored.data[at] ^= (uint8_t)(1U << at % 8);
            recut_status status = convert(buffer_slice(&stored), NULL, MIB, KIB, &got);
            assert_true(status == RECUT_IO || slice_equal(buffer_slice(&got), buffer_slice(&text)));
            stored.data[at] ^= (uint8_t)(1U << at % 8);
        }
        buffer_free(&stored);
    }
    buffer_free(&got);
    buffer_free(&text);
}

TEST(only_padding_may_follow_the_members) {
    for (size_t c = 0; c < COUNT_OF(codecs); c++) {
        bool may_be_padded = codecs[c] == CODEC_GZIP || codecs[c] == CODEC_XZ;
        buffer stored = {0};
        append_member(&stored, codecs[c], BYTES("text\n"));
        append(&stored, BYTES("\0\0\0\0"));
        expect(buffer_slice(&stored), NULL, BYTES("text\n"), may_be_padded ? NULL : "what follows");
        append(&stored, BYTES("x"));
        expect(buffer_slice(&stored), NULL, BYTES("text\n"), "what follows");
        stored.length -= 5;
        append_member(&stored, codecs[(c + 1) % COUNT_OF(codecs)], BYTES("other\n"));
        expect(buffer_slice(&stored), NULL, BYTES("text\n"), "what follows");
        buffer_free(&stored);
    }
}

TEST(a_gzip_header_may_have_every_optional_part) {
    uint8_t stored[256];
    z_stream z = {
        .next_in = (Bytef *)"text\n", .avail_in = 5, .next_out = stored, .avail_out = sizeof stored};
    gz_header header = {.extra = (Bytef *)"BC\2\0ab",
                        .extra_len = 6,
                        .name = (Bytef *)"name",
                        .comment = (Bytef *)"comment",
                        .hcrc = 1};
    assert_int_equal(deflateInit2(&z, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflateSetHeader(&z, &header), Z_OK);
    assert_int_equal(deflate(&z, Z_FINISH), Z_STREAM_END);
    expect((slice){stored, z.total_out}, NULL, BYTES("text\n"), NULL);
    deflateEnd(&z);
}

static void append_zlib_member(rng *d, slice text, buffer *stored) {
    static const int strategies[] = {Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE};
    static const int flushes[] = {Z_NO_FLUSH, Z_SYNC_FLUSH, Z_PARTIAL_FLUSH, Z_BLOCK};
    assert_int_equal(buffer_reserve(stored, 2 * text.length + KIB, &err), RECUT_OK);
    z_stream z = {.next_in = (Bytef *)text.data,
                  .next_out = stored->data + stored->length,
                  .avail_out = (uInt)(stored->capacity - stored->length)};
    assert_int_equal(
        deflateInit2(&z, (int)rng_below(d, 4), Z_DEFLATED, 16 + MAX_WBITS, 8, RNG_PICK(d, strategies)), Z_OK);
    z.avail_in = (uInt)rng_below(d, text.length + 1);
    deflate(&z, RNG_PICK(d, flushes));
    z.avail_in = (uInt)(text.length - z.total_in);
    assert_int_equal(deflate(&z, Z_FINISH), Z_STREAM_END);
    stored->length += z.total_out;
    deflateEnd(&z);
}

/* A decoder reads ahead, and must hand back what belongs to the next member however the last block ended. */
TEST(gzip_members_may_end_in_any_kind_of_block) {
    rng d = {1};
    buffer text = numbered_lines(100 * KIB);
    buffer stored = {0};
    for (size_t at = 0, length = 0; at < text.length; at += length) {
        length = min_size(rng_below(&d, rng_one_in(&d, 4) ? 1000 : 20), text.length - at);
        append_zlib_member(&d, (slice){text.data + at, length}, &stored);
    }
    expect(buffer_slice(&stored), NULL, buffer_slice(&text), NULL);
    buffer_free(&stored);
    buffer_free(&text);
}

TEST(zstd_skips_skippable_frames_and_bounds_its_window) {
    buffer stored = {0};
    append(&stored, BYTES("\x5a\x2a\x4d\x18\3\0\0\0abc"));
    append_member(&stored, CODEC_ZSTD, BYTES("text\n"));
    append(&stored, BYTES("\x50\x2a\x4d\x18\0\0\0\0"));
    expect(buffer_slice(&stored), NULL, BYTES("text\n"), NULL);
    buffer_free(&stored);
    expect(BYTES("\x28\xb5\x2f\xfd\0\x88\x09\0\0a"), NULL, BYTES("a"), NULL);
    expect(BYTES("\x28\xb5\x2f\xfd\0\x90\x09\0\0a"), NULL, BYTES(""), "limit of 128M");
}

TEST(text_that_starts_like_a_magic_number_is_text) {
    const slice texts[] = {BYTES("BZh9 is a name\n"),
                           BYTES("BZh"),
                           BYTES("\x1f"),
                           BYTES("PK\n"),
                           BYTES("PAR1,PAR2\n"),
                           BYTES("\xef\xbb\xbf"
                                 "a"),
                           BYTES("")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect(texts[i], NULL, texts[i], NULL);
    }
}

TEST(characters_are_decoded_across_the_edges_of_reads) {
    expect(BYTES("1|\x96\x7c|\xd5\x5c\n"), "gbk", BYTES("1|東|誠\n"), NULL);
    expect(BYTES("\x1b$B$\"\x1b(Ba"), "iso-2022-jp", BYTES("あa"), NULL);
    expect(BYTES("=\xd8\0\xde"), "utf-16le", BYTES("😀"), NULL);
    expect(BYTES("\x95\x5c\\n~"), "shift_jis", BYTES("表\\n~"), NULL);
    /* This decoder holds each letter back, in case an accent follows. */
    expect(BYTES("ta"), "cp1258", BYTES("ta"), NULL);
}

TEST(a_mark_names_the_encoding) {
    expect(BYTES("\xff\xfe"
                 "a\0\n\0"),
           NULL, BYTES("a\n"), NULL);
    expect(BYTES("\xfe\xff\0a\0\n"), NULL, BYTES("a\n"), NULL);
    expect(BYTES("\xff\xfe\0\0a\0\0\0"), NULL, BYTES("a"), NULL);
    expect(BYTES("\0\0\xfe\xff\0\0\0a"), NULL, BYTES("a"), NULL);
    expect(BYTES("\xff\xfe"), NULL, BYTES(""), NULL);
    expect(BYTES("\xfe\xff\0a"), "utf16", BYTES("a"), NULL);
    expect(BYTES("\xff\xfe"
                 "a\0"),
           "UTF-16LE", BYTES("a"), NULL);
    expect(BYTES("\xef\xbb\xbf"
                 "a"),
           "utf8",
           BYTES("\xef\xbb\xbf"
                 "a"),
           NULL);
}

TEST(an_encoding_in_doubt_is_refused) {
    expect(BYTES("\xef\xbb\xbf"
                 "ab"),
           "gbk", BYTES(""), "mark says UTF-8");
    expect(BYTES("\xff\xfe"
                 "a\0"),
           "latin1", BYTES(""), "mark says UTF-16LE");
    expect(BYTES("\xff\xfe"
                 "a\0"),
           "utf-16be", BYTES(""), "mark says UTF-16LE");
    expect(BYTES("a\0"), "utf-16", BYTES(""), "UTF-16LE");
    expect(BYTES("\0a"), "ucs-2", BYTES(""), "UTF-16BE");
    expect(BYTES("\0a"), "unicode", BYTES(""), "UTF-16BE");
    expect(BYTES(""), "klingon", BYTES(""), "iconv -l");
    expect(BYTES("a"), "gbk//IGNORE", BYTES(""), "not known");
}

TEST(bytes_that_cannot_be_decoded_are_named_after_the_text_before_them) {
    expect(BYTES("\x96\x7c\n\x81 x"), "gbk", BYTES("東\n"),
           "byte 4 (3 before decoding): these bytes are not valid gbk: 81 20");
    expect(BYTES("a\x96"), "gbk", BYTES("a"), "cut off");
    expect(BYTES("\xff\xfe"
                 "a\0b"),
           NULL, BYTES("a"), "byte 1 (4 before decoding)");
}

static size_t calls_left;

static int fail_in_turn(os_call call) {
    (void)call;
    return calls_left-- == 0 ? ENOMEM : 0;
}

TEST(each_allocation_may_fail) {
    recut_options *options = recut_options_new();
    for (size_t c = 0; c < COUNT_OF(codecs); c++) {
        buffer stored = {0};
        buffer text = {0};
        append_member(&stored, codecs[c],
                      BYTES("\xff\xfe"
                            "a\0"));
        recut_status status = RECUT_NO_MEMORY;
        for (size_t turn = 0; status == RECUT_NO_MEMORY; turn++) {
            stream *s = NULL;
            calls_left = turn;
            os_fault_hook = fail_in_turn;
            status = source_open_bytes(options, "in", buffer_slice(&stored), &s, &err);
            os_fault_hook = NULL;
            assert_true(turn > 0 || status == RECUT_NO_MEMORY);
            status = status == RECUT_OK ? drain(s, 1, &text) : status;
            stream_close(s);
        }
        assert_int_equal(status, RECUT_OK);
        assert_true(slice_equal(buffer_slice(&text), BYTES("a")));
        buffer_free(&stored);
        buffer_free(&text);
    }
    recut_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_is_read),
        cmocka_unit_test(a_cut_anywhere_in_a_member_is_a_failure_after_the_bytes_before_it),
        cmocka_unit_test(a_changed_bit_never_gives_other_text_in_silence),
        cmocka_unit_test(only_padding_may_follow_the_members),
        cmocka_unit_test(a_gzip_header_may_have_every_optional_part),
        cmocka_unit_test(gzip_members_may_end_in_any_kind_of_block),
        cmocka_unit_test(zstd_skips_skippable_frames_and_bounds_its_window),
        cmocka_unit_test(text_that_starts_like_a_magic_number_is_text),
        cmocka_unit_test(characters_are_decoded_across_the_edges_of_reads),
        cmocka_unit_test(a_mark_names_the_encoding),
        cmocka_unit_test(an_encoding_in_doubt_is_refused),
        cmocka_unit_test(bytes_that_cannot_be_decoded_are_named_after_the_text_before_them),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
