#include "hadoop_streaming/pair.h"

text_pair pair_from_line(const line_reader *reader, slice line) {
    const uint8_t *end = line.data + line.length;
    slice separator = reader->separator;
    const uint8_t *from = line.data;
    for (int64_t field = 1; !reader->key_only; field++) {
        const uint8_t *found = memmem(from, (size_t)(end - from), separator.data, separator.length);
        if (found == NULL) {
            return (text_pair){line, {end, 0}};
        }
        from = found + separator.length;
        if (field >= reader->key_fields) {
            return (text_pair){{line.data, (size_t)(found - line.data)}, {from, (size_t)(end - from)}};
        }
    }
    return (text_pair){line, {NULL, 0}};
}

recut_status pair_append_tail(const line_writer *writer, slice value, buffer *out, recut_error *err) {
    if (value.data == NULL && writer->spells_null) {
        value = slice_of(NULL_SPELLED);
    }
    if (value.data != NULL && !writer->omits_value) {
        TRY(buffer_append(out, writer->separator.data, writer->omits_key ? 0 : writer->separator.length,
                          err));
        TRY(buffer_append(out, value.data, value.length, err));
    }
    return buffer_append(out, "\n", 1, err);
}

recut_status pair_append_line(const line_writer *writer, text_pair pair, buffer *out, recut_error *err) {
    if (!writer->omits_key) {
        TRY(buffer_append(out, pair.key.data, pair.key.length, err));
    }
    return pair_append_tail(writer, pair.value, out, err);
}
