/* XML as Spark's reader converts it. */
#include "scalars.h"
#include "values.h"
#include "xml_members.h"

#include "table/misfit.h"

static recut_status put_xml_text(spark_values *v, column *c, size_t row, slice text, recut_error *err) {
    const spark_options *o = v->options;
    text = o->trims_xml ? java_trimmed(text) : text;
    const bool is_null = (o->null.data != NULL && slice_equal(text, o->null)) ||
                         (!kind_is_text(c->kind) && without_white_space(text).length == 0);
    return is_null ? column_fill(c, row + 1, err) : spark_put_text(v, c, row, text, FIELD_TEXT, err);
}

static recut_status put_entries(spark_values *v, column *c, const field *element, name_list *keys,
                                recut_error *err) {
    xml_members m = xml_members_of(v->options, &v->out->decoder, *element);
    recut_status status = RECUT_OK;
    while ((status = xml_members_next(&m, err)) == RECUT_OK) {
        if (name_list_search(keys, m.name) != NAME_ABSENT) {
            return refuse_keys(c, err);
        }
        size_t row = 0;
        TRY(name_list_add(keys, m.name, err));
        TRY(spark_add_item(v, c, &row, err));
        TRY(spark_put_text(v, &c->children->children[MAP_KEY], row, m.name, FIELD_TEXT, err));
        TRY(spark_put_xml(v, &c->children->children[MAP_VALUE], row, &m.value, err));
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status put_map(spark_values *v, column *c, size_t row, const field *element, recut_error *err) {
    TRY(spark_open(c, row, err));
    name_list keys = {0};
    recut_status status = put_entries(v, c, element, &keys, err);
    name_list_free(&keys);
    return status;
}

recut_status spark_put_xml(spark_values *v, column *c, size_t row, const field *value, recut_error *err) {
    field_decoder *d = &v->out->decoder;
    if (value->kind == FIELD_ELEMENT && c->kind == TYPE_STRUCT) {
        TRY(spark_open(c, row, err));
        return spark_put_xml_members(v, c, row, value, err);
    }
    field text = field_simplified(d->framing, *value);
    if (field_is_null(text) && (value->kind != FIELD_ELEMENT || v->options->is_exact)) {
        return column_fill(c, row + 1, err);
    }
    if (text.kind == FIELD_ELEMENT && !element_is_childless(d->framing, &text)) {
        if (c->kind == TYPE_MAP) {
            return put_map(v, c, row, value, err);
        }
        TRY(kind_is_text(c->kind) ? element_markup(d, *value, &text, err)
                                  : refuse_value(v->out, c, *value, err));
    }
    slice decoded;
    TRY(decoded_text(d, text, &decoded, err));
    return put_xml_text(v, c, row, decoded, err);
}

/* A call that has none of Spark's options may spell @id and #text too. */
static size_t member_index(const spark_options *o, const name_list *names, const xml_members *m) {
    size_t index = xml_member_index(o, names, m->name);
    if (index != NAME_ABSENT) {
        return index;
    }
    if (m->part != XML_ATTRIBUTE) {
        return name_list_search(names, m->part == XML_TEXT ? slice_of(OWN_TEXT_NAME) : o->wildcard);
    }
    if (o->attribute_prefix.length != 1) {
        return NAME_ABSENT;
    }
    m->decoder->name.data[0] = '@';
    return xml_member_index(o, names, m->name);
}

static recut_status put_member(spark_values *v, column *c, size_t row, const field *value, recut_error *err) {
    if (c->kind != TYPE_LIST) {
        TRY(spark_make_way(v, c, row, &(field){value->raw, FIELD_ELEMENT, true}, err));
        return spark_put_xml(v, c, row, value, err);
    }
    TRY(c->length <= row ? spark_open(c, row, err) : RECUT_OK);
    TRY(spark_add_item(v, c, &row, err));
    return spark_put_xml(v, c->children, row, value, err);
}

/* Of a record that has a misfit, Spark keeps the columns that came before it. */
recut_status spark_put_xml_members(spark_values *v, column *c, size_t row, const field *element,
                                   recut_error *err) {
    xml_members m = xml_members_of(v->options, &v->out->decoder, *element);
    recut_status status = RECUT_OK;
    while (!v->is_malformed && (status = xml_members_next(&m, err)) == RECUT_OK) {
        const size_t index = member_index(v->options, &c->type->names, &m);
        if (index != NAME_ABSENT && !c->children[index].is_skipped) {
            column *member = &c->children[index];
            status = put_member(v, member, row, &m.value, err);
            TRY(c->parent == NULL ? spark_settle(v, member, row, status) : status);
        }
    }
    return v->is_malformed || status == RECUT_END ? RECUT_OK : status;
}
