#include "codec/codec.h"

#include "base/ascii.h"
#include "base/escape.h"

static const codec_type codecs[CODEC_COUNT] = {
    [CODEC_NONE] = {.name = "none"},
    [CODEC_GZIP] = {.name = "gzip",
                    .suffixes = {".gz", ".gzip"},
                    .magic = {{MAGIC_BYTES("\x1f\x8b")}},
                    .reader = &gzip_decompressor,
                    .writer = &gzip_compressor},
    [CODEC_BGZF] = {.name = "bgzf",
                    .suffixes = {".bgz"},
                    .magic = {{MAGIC_BYTES("\x1f\x8b\x08\x04\0\0\0\0\0\0\x06\0BC\x02\0"),
                               .high = "\x1f\x8b\x08\x04\xff\xff\xff\xff\xff\xff\xff\0BC\x02\0"}},
                    .writer = &bgzf_compressor},
    /* The second is a skippable frame. */
    [CODEC_ZSTD] = {.name = "zstd",
                    .suffixes = {".zst", ".zstd"},
                    .magic = {{MAGIC_BYTES("\x28\xb5\x2f\xfd")},
                              {MAGIC_BYTES("\x50\x2a\x4d\x18"), .high = "\x5f\x2a\x4d\x18"}},
                    .reader = &zstd_decompressor,
                    .writer = &zstd_compressor},
    /* Text can start with BZh, so the magic of a block, or of the end of an empty stream, must follow. */
    [CODEC_BZIP2] = {.name = "bzip2",
                     .suffixes = {".bz2"},
                     .magic = {{MAGIC_BYTES("BZh11AY&SY"), .high = "BZh91AY&SY"},
                               {MAGIC_BYTES("BZh1\x17rE8P\x90"), .high = "BZh9\x17rE8P\x90"}},
                     .reader = &bzip2_decompressor,
                     .writer = &bzip2_compressor},
    [CODEC_XZ] = {.name = "xz",
                  .suffixes = {".xz"},
                  .magic = {{MAGIC_BYTES("\xfd\x37zXZ\0")}},
                  .reader = &xz_decompressor,
                  .writer = &xz_compressor},
    [CODEC_DEFLATE] = {.name = "deflate",
                       .suffixes = {".deflate"},
                       .match_member = zlib_match_header,
                       .match_file = zlib_match_data,
                       .reader = &zlib_decompressor,
                       .writer = &zlib_compressor},
};

const codec_type *codec_type_of(codec which) {
    return &codecs[which];
}

/* EXTENSION has no dot. */
static codec codec_of_extension(const char *extension) {
    for (codec which = 0; which < CODEC_COUNT; which++) {
        const codec_type *type = &codecs[which];
        for (size_t i = 0; i < COUNT_OF(type->suffixes) && type->suffixes[i] != NULL; i++) {
            if (is_word_in_any_case(extension, type->suffixes[i] + 1)) {
                return which;
            }
        }
    }
    return CODEC_NONE;
}

recut_status codec_named(const char *name, codec *found, recut_error *err) {
    for (codec which = 0; which < CODEC_COUNT; which++) {
        if (is_word_in_any_case(name, codecs[which].name)) {
            *found = which;
            return RECUT_OK;
        }
    }
    *found = codec_of_extension(name);
    return *found != CODEC_NONE
               ? RECUT_OK
               : FAIL(err, RECUT_USAGE,
                      OPTION_AS("compress", "%s") " is not known; use gzip, bgzf, zstd, bzip2, xz or deflate",
                                ESCAPED(name));
}

codec codec_of_path(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix != NULL ? codec_of_extension(suffix + 1) : CODEC_NONE;
}

size_t codec_stem_length(const char *path) {
    return codec_of_path(path) != CODEC_NONE ? (size_t)(strrchr(path, '.') - path) : strlen(path);
}

const char *codec_suffix(codec which) {
    return which != CODEC_NONE ? codecs[which].suffixes[0] : "";
}

magic_match codec_match(codec which, slice head) {
    magic_match best = codecs[which].match_member != NULL ? codecs[which].match_member(head) : MAGIC_ABSENT;
    for (size_t i = 0; i < COUNT_OF(codecs[which].magic); i++) {
        magic_match match = magic_pattern_match(&codecs[which].magic[i], head);
        best = match > best ? match : best;
    }
    return best;
}

magic_match codec_match_file(codec which, slice head) {
    return codecs[which].match_file != NULL ? codecs[which].match_file(head) : codec_match(which, head);
}

codec codec_of_head(slice head) {
    for (codec which = 0; which < CODEC_COUNT; which++) {
        if (codec_match_file(which, head) == MAGIC_PRESENT) {
            return which;
        }
    }
    return CODEC_NONE;
}
