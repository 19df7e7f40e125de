/* The one table of compression formats. */
#ifndef RECUT_CODEC_CODEC_H
#define RECUT_CODEC_CODEC_H

#include "codec/compressor.h"
#include "codec/decompressor.h"
#include "codec/magic_pattern.h"

typedef enum {
    CODEC_NONE,
    CODEC_GZIP,
    CODEC_BGZF, /* a way to write gzip; by its first bytes it is CODEC_GZIP */
    CODEC_ZSTD,
    CODEC_BZIP2,
    CODEC_XZ,
    CODEC_DEFLATE, /* zlib's wrapper, as in Hadoop's .deflate files */
    CODEC_COUNT
} codec;

typedef struct {
    const char *name;
    const char *suffixes[2];                 /* with the dot; the first is the one that is written */
    magic_pattern magic[2];                  /* a member starts with one of these */
    magic_match (*match_member)(slice head); /* in their place, if they cannot describe it */
    magic_match (*match_file)(slice head);   /* NULL unless text can start as a member does */
    const decompressor *reader;
    const compressor *writer;
} codec_type;

const codec_type *codec_type_of(codec which);

/* By a name such as "gzip" or a suffix such as "gz". */
recut_status codec_named(const char *name, codec *found, recut_error *err);

codec codec_of_path(const char *path);

/* The length of PATH without the suffix of a codec. */
size_t codec_stem_length(const char *path);

/* With its dot; "" for none. */
const char *codec_suffix(codec which);

/* Whether a member of WHICH starts HEAD. */
magic_match codec_match(codec which, slice head);

/* The same for a file that may be text. */
magic_match codec_match_file(codec which, slice head);

/* The codec of a file that starts with HEAD. */
codec codec_of_head(slice head);

#endif
