#include "source/magic.h"

#define BYTES(literal) .low = (literal), .length = sizeof(literal) - 1

static const char unpack[] = "unpack it first";
static const char export_text[] = "export it as CSV or JSON first";

/* The first match counts: the mark of UTF-32LE begins with that of UTF-16LE. */
static const magic_number magic_numbers[] = {
    {"gzip", BYTES("\x1f\x8b"), .packing = PACKED_GZIP},
    {"zstd", BYTES("\x28\xb5\x2f\xfd"), .packing = PACKED_ZSTD},
    /* A skippable frame. */
    {"zstd", BYTES("\x50\x2a\x4d\x18"), .high = "\x5f\x2a\x4d\x18", .packing = PACKED_ZSTD},
    /* Text can start with BZh, so the magic of a block, or of the end of an empty stream, must follow. */
    {"bzip2", BYTES("BZh11AY&SY"), .high = "BZh91AY&SY", .packing = PACKED_BZIP2},
    {"bzip2", BYTES("BZh1\x17rE8P\x90"), .high = "BZh9\x17rE8P\x90", .packing = PACKED_BZIP2},
    {"xz", BYTES("\xfd\x37zXZ\0"), .packing = PACKED_XZ},

    {"UTF-8", BYTES("\xef\xbb\xbf"), .is_mark = true},
    {"UTF-32LE", BYTES("\xff\xfe\0\0"), .is_mark = true},
    {"UTF-32BE", BYTES("\0\0\xfe\xff"), .is_mark = true},
    {"UTF-16LE", BYTES("\xff\xfe"), .is_mark = true},
    {"UTF-16BE", BYTES("\xfe\xff"), .is_mark = true},

    {"a zip archive", BYTES("PK\3\4"), .advice = "pipe it through unzip -p, or save a workbook as CSV"},
    {"an empty zip archive", BYTES("PK\5\6"), .advice = "check how it was made"},
    {"a 7z archive", BYTES("7z\xbc\xaf\x27\x1c"), .advice = unpack},
    {"a RAR archive", BYTES("Rar!\x1a\x07"), .advice = unpack},
    {"a tar archive", BYTES("ustar\0\x30\x30"), .offset = 257, .advice = unpack},
    {"a tar archive", BYTES("ustar  \0"), .offset = 257, .advice = unpack},
    {"LZ4 data", BYTES("\x04\x22\x4d\x18"), .advice = "pipe it through lz4 -dc"},
    {"compress (.Z) data", BYTES("\x1f\x9d"), .advice = "pipe it through gzip -dc"},
    {"LZMA data", BYTES("\x5d\0\0"), .advice = "pipe it through xz -dc"},
    {"LZO data", BYTES("\x89LZO\0"), .advice = "pipe it through lzop -dc"},
    /* Only the header of the usual level, which Hadoop writes: text can start like the others. */
    {"zlib (.deflate) data", BYTES("\x78\x9c"), .advice = "pipe it through pigz -dzc"},
    {"a Hadoop SequenceFile", BYTES("SEQ\6"), .advice = "print it with hadoop fs -text"},
    {"an old Office file", BYTES("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), .advice = export_text},
    {"a Parquet file", BYTES("PAR1\x15"), .advice = export_text},
    {"an Avro file", BYTES("Obj\x01\x02"), .high = "Obj\x01\x1f", .advice = export_text},
};

/* Whether HEAD, which passes the magic number's offset, agrees with it as far as both go. */
static bool agrees(const magic_number *s, slice head) {
    const char *high = s->high != NULL ? s->high : s->low;
    for (size_t i = 0; i < s->length && s->offset + i < head.length; i++) {
        uint8_t byte = head.data[s->offset + i];
        if (byte < (uint8_t)s->low[i] || byte > (uint8_t)high[i]) {
            return false;
        }
    }
    return true;
}

const magic_number *magic_find(slice head) {
    for (const magic_number *s = magic_numbers; s < magic_numbers + COUNT_OF(magic_numbers); s++) {
        if (head.length >= s->offset + s->length && agrees(s, head)) {
            return s;
        }
    }
    return NULL;
}

bool magic_is_undecided(slice head) {
    for (const magic_number *s = magic_numbers; s < magic_numbers + COUNT_OF(magic_numbers); s++) {
        if (s->offset == 0 && head.length < s->length && agrees(s, head)) {
            return true;
        }
    }
    return false;
}
