#include "sink/sink.h"

#include "base/escape.h"

#include <strings.h>

static const struct {
    const char *name, *suffix;
} codecs[] = {
    [CODEC_NONE] = {"none", ""},     [CODEC_GZIP] = {"gzip", ".gz"},
    [CODEC_ZSTD] = {"zstd", ".zst"}, [CODEC_BZIP2] = {"bzip2", ".bz2"},
    [CODEC_XZ] = {"xz", ".xz"},      [CODEC_DEFLATE] = {"deflate", ".deflate"},
};

recut_status codec_named(const char *name, codec *found, recut_error *err) {
    for (codec which = 0; which < COUNT_OF(codecs); which++) {
        if (strcasecmp(name, codecs[which].name) == 0 ||
            (which != CODEC_NONE && strcasecmp(name, codecs[which].suffix + 1) == 0)) {
            *found = which;
            return RECUT_OK;
        }
    }
    return FAIL(err, RECUT_USAGE, "--compress %s is not known; use gzip, zstd, bzip2 or xz", ESCAPED(name));
}

/* Deflate is for Hadoop's part files alone: it has no magic number by which it could be read back. */
codec codec_of_path(const char *path) {
    const char *suffix = strrchr(path, '.');
    for (codec which = CODEC_GZIP; suffix != NULL && which < CODEC_DEFLATE; which++) {
        if (strcasecmp(suffix, codecs[which].suffix) == 0) {
            return which;
        }
    }
    return CODEC_NONE;
}

const char *codec_suffix(codec which) {
    return codecs[which].suffix;
}
