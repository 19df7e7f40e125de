/* Telling zlib data from text that starts like it, as "x^2", "HK" and "8O" do. */
#include "codec/decompressor.h"

#include "base/utf8.h"

#include <zlib.h>

magic_match zlib_match_header(slice head) {
    enum { METHOD = 0x8F, DEFLATE = 8, NEEDS_DICTIONARY = 0x20, DIVISOR = 31 };
    if (head.length > 0 && (head.data[0] & METHOD) != DEFLATE) {
        return MAGIC_ABSENT;
    }
    if (head.length < 2) {
        return MAGIC_UNDECIDED;
    }
    bool fits = (head.data[1] & NEEDS_DICTIONARY) == 0 && (head.data[0] << 8 | head.data[1]) % DIVISOR == 0;
    return fits ? MAGIC_PRESENT : MAGIC_ABSENT;
}

/* Z_BUF_ERROR means that all of HEAD inflates, but does not end. */
static int inflate_for_nothing(slice head) {
    z_stream z = {.next_in = (Bytef *)head.data, .avail_in = (uInt)head.length};
    int result = inflateInit(&z);
    while (result == Z_OK) {
        uint8_t dropped[4 * KIB];
        z.next_out = dropped;
        z.avail_out = sizeof dropped;
        result = inflate(&z, Z_NO_FLUSH);
    }
    inflateEnd(&z);
    return result;
}

static bool may_start_utf8(slice head) {
    for (size_t at = 0, length = 0; at < head.length; at += length) {
        if ((length = utf8_character_length(head.data + at, head.length - at)) == 0) {
            return false;
        }
    }
    return true;
}

/* Its length is followed by the complement, which inflating has checked. The rest may well be text. */
static bool starts_with_stored_block(slice head) {
    enum { BLOCK_TYPE = 6, THROUGH_COMPLEMENT = 7 };
    return head.length >= THROUGH_COMPLEMENT && (head.data[2] & BLOCK_TYPE) == 0;
}

magic_match zlib_match_data(slice head) {
    magic_match header = zlib_match_header(head);
    /* The usual header starts no UTF-8 text, and damage behind it is then reported as damage. */
    if (header != MAGIC_PRESENT || memcmp(head.data, "\x78\x9c", 2) == 0) {
        return header;
    }
    head.length = min_size(head.length, ZLIB_TRIAL_BYTES);
    int result = inflate_for_nothing(head);
    if (result != Z_BUF_ERROR || starts_with_stored_block(head)) {
        return result == Z_DATA_ERROR ? MAGIC_ABSENT : MAGIC_PRESENT;
    }
    /* Repetitive text can inflate for ever, and a pipe that has sent a line of text may send no more. */
    bool is_whole = head.length == ZLIB_TRIAL_BYTES;
    if (may_start_utf8(head) && (is_whole || head.data[head.length - 1] == '\n')) {
        return MAGIC_ABSENT;
    }
    return is_whole ? MAGIC_PRESENT : MAGIC_UNDECIDED;
}
