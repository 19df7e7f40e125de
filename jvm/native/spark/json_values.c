/* JSON as Spark's reader converts it. */
#include "values.h"

#include "table/misfit.h"

/* Whether TEXT was Base64. It decodes in place, and so leaves the text in the decoder's memory. */
static bool decode_base64(buffer *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = 0;
    size_t count = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < text->length; i++) {
        const uint8_t byte = text->data[i];
        const char *digit = memchr(digits, byte, sizeof digits - 1);
        if (digit == NULL && byte > ' ' && (byte != '=' || count % 4 < 2)) {
            return false;
        }
        const size_t place = count % 4;
        count += byte > ' ';
        bits = digit != NULL ? bits << 6 | (uint32_t)(digit - digits) : bits;
        if (digit != NULL && place > 0) {
            text->data[length++] = (uint8_t)(bits >> (6 - 2 * place));
        }
    }
    text->length = length;
    return count % 4 == 0;
}

static recut_status put_binary(spark_values *v, column *c, size_t row, const field *value, slice text,
                               recut_error *err) {
    buffer *bytes = &v->out->decoder.markup;
    bytes->length = 0;
    TRY(buffer_append(bytes, text.data, text.length, err));
    return value->kind == FIELD_STRING && decode_base64(bytes)
               ? spark_put_text(v, c, row, buffer_slice(bytes), FIELD_TEXT, err)
               : refuse_value(v->out, c, *value, err);
}

static recut_status put_items(spark_values *v, column *c, size_t row, const field *value, recut_error *err) {
    TRY(spark_open(c, row, err));
    child_walk walk = children_of(v->out->decoder.framing, *value);
    for (child_field child; children_next(&walk, &child);) {
        column *item = c->children;
        TRY(spark_add_item(v, c, &row, err));
        if (c->kind == TYPE_MAP) {
            TRY(spark_put_json(v, &item->children[MAP_KEY], row, &child.name, err));
            item = &item->children[MAP_VALUE];
        }
        TRY(spark_put_json(v, item, row, &child.value, err));
    }
    return RECUT_OK;
}

recut_status spark_put_json(spark_values *v, column *c, size_t row, const field *value, recut_error *err) {
    if (field_is_null(*value)) {
        return column_fill(c, row + 1, err);
    }
    if (c->kind == TYPE_STRUCT && value->kind == FIELD_OBJECT) {
        TRY(spark_open(c, row, err));
        return spark_put_json_members(v, c, row, value, err);
    }
    if (kind_has_items(c->kind) && value->kind == (c->kind == TYPE_MAP ? FIELD_OBJECT : FIELD_ARRAY)) {
        return put_items(v, c, row, value, err);
    }
    slice text = value->raw;
    if (value->kind == FIELD_STRING || !v->options->keeps_json_text) {
        TRY(decoded_text(&v->out->decoder, *value, &text, err));
    }
    return c->kind == TYPE_BINARY ? put_binary(v, c, row, value, text, err)
                                  : spark_put_text(v, c, row, text, value->kind, err);
}

recut_status spark_put_json_members(spark_values *v, column *c, size_t row, const field *object,
                                    recut_error *err) {
    member_walk w;
    members_begin(&w, v->out->decoder.framing, object);
    size_t expected = 0;
    recut_status status = RECUT_OK;
    while ((status = members_next(&w, &v->out->decoder, err)) == RECUT_OK) {
        const size_t index = name_list_find(&c->type->names, w.name, expected);
        expected = index != NAME_ABSENT ? index + 1 : expected;
        if (index != NAME_ABSENT && !c->children[index].is_skipped) {
            column *member = &c->children[index];
            TRY(spark_make_way(v, member, row, &w.child.value, err));
            TRY(spark_settle(v, member, row, spark_put_json(v, member, row, &w.child.value, err)));
        }
    }
    return status == RECUT_END ? RECUT_OK : status;
}
