#include "source/magic.h"

static const char unpack[] = "unpack it first";
static const char export_text[] = "export it as CSV or JSON first";

/* The first match counts: the mark of UTF-32LE begins with that of UTF-16LE. */
static const magic_number magic_numbers[] = {
    {"UTF-8", {MAGIC_BYTES("\xef\xbb\xbf")}, NULL},
    {"UTF-32LE", {MAGIC_BYTES("\xff\xfe\0\0")}, NULL},
    {"UTF-32BE", {MAGIC_BYTES("\0\0\xfe\xff")}, NULL},
    {"UTF-16LE", {MAGIC_BYTES("\xff\xfe")}, NULL},
    {"UTF-16BE", {MAGIC_BYTES("\xfe\xff")}, NULL},

    {"a zip archive",
     {MAGIC_BYTES("PK\3\4")},
     "save a workbook as CSV; any other zip is read only as a local file, named as an input, or through "
     "unzip -p"},
    {"a volume of a zip archive",
     {MAGIC_BYTES("PK\7\10PK\3\4")},
     "join the volumes with zip -FF NAME.zip --out JOINED.zip"},
    {"an empty zip archive", {MAGIC_BYTES("PK\5\6")}, "check how it was made"},
    {"a 7z archive", {MAGIC_BYTES("7z\xbc\xaf\x27\x1c")}, unpack},
    {"a RAR archive", {MAGIC_BYTES("Rar!\x1a\x07")}, unpack},
    {"a tar archive", {MAGIC_BYTES("ustar\0\x30\x30"), .offset = 257}, unpack},
    {"a tar archive", {MAGIC_BYTES("ustar  \0"), .offset = 257}, unpack},
    {"LZ4 data", {MAGIC_BYTES("\x04\x22\x4d\x18")}, "pipe it through lz4 -dc"},
    {"compress (.Z) data", {MAGIC_BYTES("\x1f\x9d")}, "pipe it through gzip -dc"},
    {"LZMA data", {MAGIC_BYTES("\x5d\0\0")}, "pipe it through xz -dc"},
    {"LZO data", {MAGIC_BYTES("\x89LZO\0")}, "pipe it through lzop -dc"},
    {"Snappy data", {MAGIC_BYTES("\xff\x06\0\0sNaPpY")}, unpack},
    {"a Hadoop SequenceFile", {MAGIC_BYTES("SEQ\6")}, "print it with hadoop fs -text"},
    {"an old Office file", {MAGIC_BYTES("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")}, export_text},
    {"a Parquet file", {MAGIC_BYTES("PAR1\x15")}, export_text},
    {"an Avro file", {MAGIC_BYTES("Obj\x01\x02"), .high = "Obj\x01\x1f"}, export_text},
};

const magic_number *magic_find(slice head) {
    for (const magic_number *s = magic_numbers; s < magic_numbers + COUNT_OF(magic_numbers); s++) {
        if (magic_pattern_match(&s->pattern, head) == MAGIC_PRESENT) {
            return s;
        }
    }
    return NULL;
}

bool magic_is_undecided(slice head) {
    bool undecided = false;
    for (codec which = 0; which < CODEC_COUNT; which++) {
        undecided |= codec_match_file(which, head) == MAGIC_UNDECIDED;
    }
    for (const magic_number *s = magic_numbers; s < magic_numbers + COUNT_OF(magic_numbers); s++) {
        undecided |= magic_pattern_match(&s->pattern, head) == MAGIC_UNDECIDED;
    }
    return undecided;
}
