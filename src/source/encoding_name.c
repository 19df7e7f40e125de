#include "source/encoding_name.h"

#include "base/ascii.h"
#include "base/escape.h"
#include "base/os.h"

#include <errno.h>
#include <stdio.h>

enum { LONGEST_NAME = 64 };

/* Python's names that iconv lacks however they are punctuated, with only their letters and digits.
 *
 * glibc's Shift_JIS reads a backslash as a yen sign and ~ as an overline, which would undo every escape in a
 * file. Like web browsers, this takes the name for the Windows code page, which leaves ASCII alone. */
static const struct {
    const char *known, *others;
} aliases[] = {
    {"ASCII", "646 ansix341968 ansix341986 iso646irv1991"},
    {"BIG5", "big5tw csbig5 xmactradchinese"},
    {"BIG5-HKSCS", "hkscs"},
    {"CP037", "037 ibm039"},
    {"CP273", "273"},
    {"CP424", "424"},
    {"CP775", "775"},
    {"CP858", "csibm858"},
    {"CP861", "cpis csibm861"},
    {"CP932", "932 mskanji shiftjis sjis csshiftjis xmacjapanese"},
    {"CP949", "949 ms949 korean ksc5601 ksc56011987 ksx1001 xmackorean"},
    {"CP950", "950 ms950"},
    {"CP1125", "1125 ibm1125 cp866u"},
    {"CP1140", "1140"},
    {"CP1250", "1250"},
    {"CP1251", "1251"},
    {"CP1252", "1252"},
    {"CP1253", "1253"},
    {"CP1254", "1254"},
    {"CP1255", "1255"},
    {"CP1256", "1256"},
    {"CP1257", "1257"},
    {"CP1258", "1258"},
    {"EUC-JISX0213", "eucjis2004 eucjisx0213 jisx0213"},
    {"GB18030", "gb180302000"},
    {"GB2312", "chinese csiso58gb231280 eucgb2312cn gb23121980 gb231280 isoir58 xmacsimpchinese"},
    {"GBK", "936"},
    {"HP-ROMAN8", "cp1051 ibm1051"},
    {"ISO-2022-JP-2", "iso2022jp1"},
    {"ISO-2022-JP-3", "iso2022jp3 iso2022jp2004"},
    {"ISO-8859-1", "8859 iso8859 iso885911987 latin"},
    {"ISO-8859-2", "iso885921987"},
    {"ISO-8859-3", "iso885931988"},
    {"ISO-8859-4", "iso885941988"},
    {"ISO-8859-5", "iso885951988"},
    {"ISO-8859-6", "iso885961987"},
    {"ISO-8859-7", "iso885971987"},
    {"ISO-8859-8", "iso885981988"},
    {"ISO-8859-9", "iso885991989"},
    {"ISO-8859-10", "iso8859101992"},
    {"ISO-8859-11", "iso8859112001 thai"},
    {"ISO-8859-14", "iso8859141998"},
    {"ISO-8859-15", "l9"},
    {"ISO-8859-16", "iso8859162001"},
    {"JOHAB", "ms1361"},
    {"MAC-CENTRALEUROPE", "maccentraleurope maccenteuro maclatin2"},
    {"MACINTOSH", "macroman"},
    {"PT154", "ptcp154 csptcp154 cp154 cyrillicasian"},
    {"RK1048", "kz1048"},
    {"SHIFT_JISX0213", "shiftjis2004 sjis2004 sjisx0213"},
    {"TIS-620", "tis6200 tis62025290 tis62025291"},
    {"UTF-7", "u7 unicode11utf7"},
    {"UTF-8", "u8 utf utf8sig utf8ucs2 utf8ucs4 cp65001"},
    {"UTF-16", "u16"},
    {"UTF-16BE", "unicodebigunmarked"},
    {"UTF-16LE", "unicodelittleunmarked"},
    {"UTF-32", "u32"},
};

typedef struct {
    char text[LONGEST_NAME + 1];
} spelling;

/* NAME in lower case, with JOINER or, if that is NUL, nothing in place of its punctuation. */
static spelling respelled(const char *name, char joiner) {
    spelling s = {""};
    for (size_t length = 0; *name != '\0' && length < LONGEST_NAME; name++) {
        char letter = (char)(strchr("-_ .:", *name) != NULL ? joiner : ascii_lower((uint8_t)*name));
        s.text[length] = letter;
        length += letter != '\0';
    }
    return s;
}

static bool is_among(const char *name, const char *words) {
    spelling bare = respelled(name, '\0');
    for (size_t length; *words != '\0'; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (slice_equal(slice_of(bare.text), (slice){(const uint8_t *)words, length})) {
            return true;
        }
    }
    return false;
}

static const char *iconv_name(const char *encoding) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (is_among(encoding, aliases[i].others)) {
            return aliases[i].known;
        }
    }
    return encoding;
}

static recut_status open_converter(const char *encoding, bool encodes, iconv_t *converter, recut_error *err) {
    if (os_faulted(OS_ALLOCATE)) {
        return FAIL_MEMORY(err);
    }
    spelling dashed = respelled(encoding, '-');
    spelling bare = respelled(encoding, '\0');
    const char *const tried[] = {iconv_name(encoding), dashed.text, bare.text};
    /* iconv drops the characters that it does not expect, and takes an empty name for the locale's. */
    bool is_name =
        strchr(encoding, '/') == NULL && (is_letter((uint8_t)encoding[0]) || is_digit((uint8_t)encoding[0]));
    for (size_t i = 0; is_name && i < COUNT_OF(tried); i++) {
        *converter = encodes ? iconv_open(tried[i], "UTF-8") : iconv_open("UTF-8", tried[i]);
        if ((intptr_t)*converter != -1) {
            return RECUT_OK;
        }
        if (errno != EINVAL) {
            return FAIL_OS(err, errno, "cannot load the encoding %s", ESCAPED(encoding));
        }
    }
    return FAIL(err, RECUT_USAGE,
                OPTION_AS("encoding", "%s") " is not known; iconv -l lists the names", ESCAPED(encoding));
}

recut_status encoding_open_converter(const char *encoding, iconv_t *converter, recut_error *err) {
    return open_converter(encoding, false, converter, err);
}

recut_status encoding_open_encoder(const char *encoding, iconv_t *converter, recut_error *err) {
    return open_converter(encoding, true, converter, err);
}

const char *encoding_without_byte_order(const char *encoding) {
    const char *name = iconv_name(encoding);
    return is_among(name, "utf16 ucs2 unicode csunicode") ? "UTF-16"
           : is_among(name, "utf32")                      ? "UTF-32"
                                                          : NULL;
}
