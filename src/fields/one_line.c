#include "fields/one_line.h"

#include "fields/one_line_kernel.h"

recut_status append_compact_json(isa kernel, slice json, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, json.length, err));
    span whole = {0, (uint32_t)json.length};
    line_task task = {.bytes = json.data, .spans = &whole, .count = 1};
    out->length = compact_records[kernel](&task, out->data, out->length) - 1; /* less its LF */
    return RECUT_OK;
}

recut_status append_escaped_column(slice text, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, 2 * text.length, err));
    uint8_t *to = out->data + out->length;
    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = text.data[i];
        if (byte == '\\' || byte == '\t' || is_line_end(byte)) {
            *to++ = '\\';
            byte = escape_letter(byte);
        }
        *to++ = byte;
    }
    out->length = (size_t)(to - out->data);
    return RECUT_OK;
}
