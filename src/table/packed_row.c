/* A value is a byte that says whether it is there, and then its members, or its bytes or items after their
 * number if that varies. */
#include "table/packed_row.h"

static recut_status pack_members(const column *c, size_t row, buffer *out, recut_error *err);

static recut_status pack(const column *c, size_t row, buffer *out, recut_error *err) {
    const uint8_t is_present = !column_is_null(c, row);
    TRY(buffer_append(out, &is_present, 1, err));
    if (!is_present || c->kind == TYPE_STRUCT) {
        return is_present ? pack_members(c, row, out, err) : RECUT_OK;
    }
    if (!column_has_offsets(c)) {
        const size_t width = type_kinds[c->kind].width;
        return buffer_append(out, c->values.data + row * width, width, err);
    }
    const size_t begin = column_offset_at(c, row);
    const uint32_t length = (uint32_t)(column_offset_at(c, row + 1) - begin);
    TRY(buffer_append(out, &length, sizeof length, err));
    if (kind_is_text(c->kind)) {
        return length > 0 ? buffer_append(out, c->text.data + begin, length, err) : RECUT_OK;
    }
    for (size_t item = begin; item < begin + length; item++) {
        TRY(pack(c->children, item, out, err));
    }
    return RECUT_OK;
}

static recut_status pack_members(const column *c, size_t row, buffer *out, recut_error *err) {
    for (size_t i = 0; i < type_child_count(c->type); i++) {
        TRY(pack(&c->children[i], row, out, err));
    }
    return RECUT_OK;
}

recut_status row_pack(const column *table, size_t row, buffer *out, recut_error *err) {
    return pack_members(table, row, out, err);
}

typedef struct {
    const uint8_t *at;
    size_t bytes; /* that the rows may take in columns, where a null is as wide as a value */
} unpacker;

static recut_status unpack_members(unpacker *u, column *c, size_t row, recut_error *err);

static recut_status unpack(unpacker *u, column *c, size_t row, recut_error *err) {
    if (*u->at++ == 0) {
        return RECUT_OK;
    }
    TRY(column_prepare(c, row, err));
    if (!column_has_offsets(c)) {
        column_put(c, u->at, type_kinds[c->kind].width);
        u->at += type_kinds[c->kind].width;
        return unpack_members(u, c, row, err);
    }
    const size_t begin = column_end_offset(c);
    uint32_t length;
    memcpy(&length, u->at, sizeof length);
    u->at += sizeof length;
    column_put(c, &(uint32_t){(uint32_t)(begin + length)}, sizeof length);
    if (kind_is_text(c->kind)) {
        u->at += length;
        return buffer_append(&c->text, u->at - length, length, err);
    }
    u->bytes += length * c->children->row_bytes;
    for (size_t item = begin; item < begin + length; item++) {
        TRY(unpack(u, c->children, item, err));
    }
    return RECUT_OK;
}

static recut_status unpack_members(unpacker *u, column *c, size_t row, recut_error *err) {
    for (size_t i = 0; i < type_child_count(c->type); i++) {
        TRY(unpack(u, &c->children[i], row, err));
    }
    return RECUT_OK;
}

recut_status rows_unpack(slice *rows, column *table, size_t *count, recut_error *err) {
    unpacker u = {rows->data, 0};
    for (*count = 0; u.at < rows->data + rows->length && u.bytes < 4 * MIB; ++*count) {
        TRY(unpack_members(&u, table, *count, err));
        u.bytes += table->row_bytes;
    }
    *rows = slice_from(*rows, (size_t)(u.at - rows->data));
    return RECUT_OK;
}
