#include "base/wide_text.h"

#include "base/utf8.h"

typedef struct {
    const char *name;
    size_t width;
    bool big_endian;
} wide_encoding;

static uint32_t unit_at(const wide_encoding *e, const uint8_t *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0; i < e->width; i++) {
        unit = unit << 8 | bytes[e->big_endian ? i : e->width - 1 - i];
    }
    return unit;
}

static bool is_ascii_text(uint32_t unit) {
    return (unit >= ' ' && unit < 0x7F) || unit == '\t' || unit == '\n' || unit == '\r';
}

/* How many units are ASCII text; 0 if the sample is no text in this encoding. In text, few characters have
 * a zero for their low byte, whereas NULs that end records fall on either byte. */
static size_t count_ascii(const wide_encoding *e, slice sample) {
    size_t ascii = 0;
    size_t low_zeros = 0;
    bool in_pair = false;
    for (size_t at = 0; at + e->width <= sample.length; at += e->width) {
        uint32_t unit = unit_at(e, sample.data + at);
        if (unit == 0 || unit > 0x10FFFF || in_pair != (unit >> 10 == 0xDC00 >> 10)) {
            return 0;
        }
        in_pair = unit >> 10 == 0xD800 >> 10;
        ascii += is_ascii_text(unit);
        low_zeros += (unit & 0xFF) == 0;
    }
    return ascii > 2 * low_zeros ? ascii : 0;
}

/* But for its NULs: UTF-8, whose last character the sample may cut, or a Western code page. */
static bool is_narrow_text(slice sample) {
    enum { BYTES_FOR_EACH_ACCENT = 8 };
    size_t invalid = 0;
    for (size_t at = 0; at < sample.length;) {
        uint8_t byte = sample.data[at];
        size_t length = utf8_character_length(sample.data + at, sample.length - at);
        if (byte < ' ' && byte != 0 && byte != '\033' && !is_ascii_text(byte)) {
            return false;
        }
        invalid += length == 0;
        at += max_size(length, 1);
    }
    return invalid * BYTES_FOR_EACH_ACCENT < sample.length;
}

/* In other scripts, only the spaces, separators and line ends are ASCII. So few are evidence only where the
 * bytes are no text as they stand. */
const char *wide_text_encoding(slice start) {
    static const wide_encoding encodings[] = {
        {"utf-32le", 4, false}, {"utf-32be", 4, true}, {"utf-16le", 2, false}, {"utf-16be", 2, true}};
    enum { FEWEST_ASCII = 2, RAREST_ASCII = 64 };
    slice sample = {start.data, min_size(start.length, WIDE_TEXT_SAMPLE)};
    if (memchr(sample.data, '\0', sample.length) == NULL) {
        return NULL;
    }
    size_t units_per_ascii = is_narrow_text(sample) ? 2 : RAREST_ASCII;
    for (const wide_encoding *e = encodings; e < encodings + COUNT_OF(encodings); e++) {
        size_t ascii = count_ascii(e, sample);
        if (ascii >= FEWEST_ASCII && ascii * units_per_ascii >= sample.length / e->width) {
            return e->name;
        }
    }
    return NULL;
}
