/* Puts one text or number on a line, as the `line` form does. */
#ifndef RECUT_FIELDS_ONE_LINE_H
#define RECUT_FIELDS_ONE_LINE_H

#include "base/bytes.h"
#include "simd/isa.h"

/* Appends a valid JSON value without the whitespace outside its strings. JSON lies in a batch or in a buffer
 * other than OUT, so it is padded. */
recut_status append_compact_json(isa kernel, slice json, buffer *out, recut_error *err);

/* Appends any TEXT with backslash, LF, CR and tab written \\, \n, \r and \t, so that it fills one column. */
recut_status append_escaped_column(slice text, buffer *out, recut_error *err);

/* The letter that follows the backslash for one of those four bytes. */
static inline uint8_t escape_letter(uint8_t byte) {
    static const uint8_t by_low_bits[16] = {['\t'] = 't', ['\n'] = 'n', ['\\' % 16] = '\\', ['\r'] = 'r'};
    return by_low_bits[byte % 16];
}

#endif
