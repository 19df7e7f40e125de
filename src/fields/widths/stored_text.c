#include "fields/widths/stored_text.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "source/transcode.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BYTE_VALUES = UINT8_MAX + 1, SPARE_CONVERTERS = 61 };

/* A call to iconv costs as much as many bytes do, so a table has the bytes that are a character alone. */
struct stored_decoder {
    const char *encoding;
    uint8_t texts[BYTE_VALUES][4];
    uint8_t lengths[BYTE_VALUES]; /* 0 if the byte needs iconv */
    bool is_padding[BYTE_VALUES], is_ascii[BYTE_VALUES];
    bool takes_all;
    _Atomic(iconv_t) spare[SPARE_CONVERTERS]; /* NULL while a thread has it, or before any did */
};

static recut_status fill_table(stored_decoder *d, iconv_t converter, buffer *text, recut_error *err) {
    bool has_space = false;
    d->takes_all = true;
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        bool is_valid = false;
        text->length = 0;
        TRY(transcode_whole(converter, (slice){&(uint8_t){(uint8_t)byte}, 1}, text, &is_valid, err));
        d->lengths[byte] = is_valid && text->length <= sizeof d->texts[0] ? (uint8_t)text->length : 0;
        memcpy(d->texts[byte], text->data, d->lengths[byte]);
        const int ascii = d->lengths[byte] == 1 ? d->texts[byte][0] : -1;
        d->is_ascii[byte] = ascii == (int)byte;
        d->is_padding[byte] = ascii == 0 || (ascii > 0 && is_white_space((uint8_t)ascii)) ||
                              slice_equal(buffer_slice(text), slice_of("\xC2\x85")); /* EBCDIC's line end */
        d->takes_all &= d->lengths[byte] > 0;
        has_space |= ascii == ' ';
    }
    return has_space ? RECUT_OK : FAIL_AS(err, BYTES_WITH_WIDE_TEXT, NULL, ESCAPED(d->encoding));
}

recut_status stored_decoder_open(const char *encoding, stored_decoder **opened, recut_error *err) {
    stored_decoder *d = *opened = os_calloc(1, sizeof *d);
    if (d == NULL) {
        return FAIL_MEMORY(err);
    }
    d->encoding = encoding;
    iconv_t converter;
    TRY(encoding_open_converter(encoding, &converter, err));
    d->spare[0] = converter;
    buffer text = {0};
    recut_status status = fill_table(d, converter, &text, err);
    buffer_free(&text);
    return status;
}

void stored_decoder_close(stored_decoder *d) {
    for (size_t i = 0; d != NULL && i < SPARE_CONVERTERS; i++) {
        if (d->spare[i] != NULL) {
            iconv_close(d->spare[i]);
        }
    }
    free(d);
}

slice stored_without_padding(const stored_decoder *d, slice bytes) {
    while (bytes.length > 0 && d->is_padding[bytes.data[bytes.length - 1]]) {
        bytes.length--;
    }
    while (bytes.length > 0 && d->is_padding[bytes.data[0]]) {
        bytes = slice_from(bytes, 1);
    }
    return bytes;
}

bool stored_decoder_takes_all(const stored_decoder *d) {
    return d->takes_all;
}

bool stored_is_ascii(const stored_decoder *d, slice bytes) {
    size_t at = 0;
    while (at < bytes.length && d->is_ascii[bytes.data[at]]) {
        at++;
    }
    return at == bytes.length;
}

/* Threads have other buffers for their TEXT, so they seldom want the same converter. */
static recut_status convert(stored_decoder *d, slice bytes, buffer *text, bool *is_valid, recut_error *err) {
    _Atomic(iconv_t) *place = &d->spare[(uintptr_t)text % SPARE_CONVERTERS];
    iconv_t converter = atomic_exchange(place, NULL);
    TRY(converter == NULL ? encoding_open_converter(d->encoding, &converter, err) : RECUT_OK);
    recut_status status = transcode_whole(converter, bytes, text, is_valid, err);
    if ((converter = atomic_exchange(place, converter)) != NULL) {
        iconv_close(converter);
    }
    return status;
}

recut_status stored_decode(stored_decoder *d, slice bytes, buffer *text, bool *is_valid, recut_error *err) {
    TRY(buffer_reserve(text, bytes.length * sizeof d->texts[0], err));
    uint8_t *out = text->data + text->length;
    size_t at = 0;
    for (; at < bytes.length && d->lengths[bytes.data[at]] > 0; at++) {
        memcpy(out, d->texts[bytes.data[at]], sizeof d->texts[0]);
        out += d->lengths[bytes.data[at]];
    }
    text->length = (size_t)(out - text->data);
    *is_valid = true;
    return at < bytes.length ? convert(d, slice_from(bytes, at), text, is_valid, err) : RECUT_OK;
}
