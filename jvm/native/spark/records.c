#include "records.h"

#include "loose_json.h"
#include "xml_members.h"

#include "base/diagnostic.h"

static recut_status keep_damage(void *context, const reject *bad, recut_error *err) {
    spark_records *r = context;
    if (!spark_records_have_damage(r)) {
        r->damage_taken = r->damage.bytes.length = 0;
        buffer_recycle(&r->damaged_bytes);
    }
    const struct damage found = {bad->offset, r->damaged_bytes.length, bad->bytes.length};
    TRY(buffer_append(&r->damaged_bytes, bad->bytes.data, bad->bytes.length, err));
    return ARRAY_APPEND(r->damage, &found, err);
}

void spark_records_open(spark_records *r, const spark_options *o, read_config *reading, const input *in) {
    r->options = o;
    r->framing = in->framing;
    r->framing.syntax = o->is_loose ? &syntax_json : in->framing.syntax;
    r->decoder.framing = &r->framing;
    r->csv = (csv_fields){.options = o, .dialect = &r->framing.dialect, .text = &r->decoder.text};
    if (spark_goes_on(o)) {
        reading->rejects = (reject_handler){keep_damage, r};
    }
}

bool spark_records_next_damage(spark_records *r, const batch *b, size_t next, slice *text) {
    if (!spark_records_have_damage(r)) {
        return false;
    }
    const struct damage *found = &r->damage.items[r->damage_taken];
    if (next < b->count && found->offset > b->start.offset + b->spans[next].begin) {
        return false;
    }
    r->damage_taken++;
    *text = (slice){r->damaged_bytes.data + found->begin, found->length};
    return true;
}

/* Where Spark fails on no record, a null is a row of nulls. */
static recut_status take_json_row(const spark_records *r, const field *value, const row_taker *taker,
                                  recut_error *err) {
    if (field_is_null(*value) && r->options->mode == MODE_UNSAID) {
        static const uint8_t empty[BUFFER_PADDING] = "{}";
        return taker->take(taker->context, &(field){{empty, 2}, FIELD_OBJECT, true}, err);
    }
    if (value->kind != FIELD_OBJECT) {
        return FAIL_AS(err, NO_OBJECT, NULL);
    }
    return taker->take(taker->context, value, err);
}

/* The elements of an array are rows, unless it is itself an element. */
static recut_status split_json(const spark_records *r, slice text, const row_taker *taker, recut_error *err) {
    const field root = r->framing.syntax->root(text);
    if (root.kind != FIELD_ARRAY || r->framing.type == &framing_json) {
        return take_json_row(r, &root, taker, err);
    }
    child_walk walk = children_of(&r->framing, root);
    for (child_field child; children_next(&walk, &child);) {
        TRY(take_json_row(r, &child.value, taker, err));
    }
    return RECUT_OK;
}

/* Spark ignores all that follows a value, such as a comma. Only what may be more rows is read on. */
static recut_status split_loose_json(spark_records *r, slice text, const row_taker *taker, recut_error *err) {
    do {
        recut_status status = loose_json_next(r->options, &text, &r->strict_json, err);
        if (status != RECUT_OK) {
            return status == RECUT_END ? RECUT_OK : status;
        }
        TRY(split_json(r, buffer_slice(&r->strict_json), taker, err));
        text = without_white_space(text);
    } while (text.length > 0 && (text.data[0] == '{' || text.data[0] == '['));
    return RECUT_OK;
}

/* The walk refuses elements that nest too deep for this. */
static recut_status split_xml(const spark_records *r, const field *element, const row_taker *taker,
                              recut_error *err) {
    if (xml_is_row(r->options, element->raw)) {
        return taker->take(taker->context, element, err);
    }
    child_walk walk = children_of(&r->framing, *element);
    for (child_field child; children_next(&walk, &child);) {
        TRY(child.is_attribute ? RECUT_OK : split_xml(r, &child.value, taker, err));
    }
    return walk.fault != NULL ? FAIL_AS(err, MALFORMED_RECORD, NULL, walk.fault) : RECUT_OK;
}

recut_status spark_records_split(spark_records *r, slice text, bool is_damage, const row_taker *taker,
                                 recut_error *err) {
    if (r->options->format == SPARK_CSV) {
        return taker->take(taker->context, &(field){text, FIELD_TEXT, true}, err);
    }
    if (r->options->format == SPARK_JSON) {
        return is_damage || r->options->is_loose ? split_loose_json(r, text, taker, err)
                                                 : split_json(r, text, taker, err);
    }
    if (is_damage) {
        return FAIL_AS(err, MALFORMED_RECORD, NULL, "its tags do not pair");
    }
    field root;
    TRY(record_as_text(&r->framing, &r->text, &text, err));
    TRY(record_root(&r->framing, &r->text, text, &root, err));
    return split_xml(r, &root, taker, err);
}

void spark_records_close(spark_records *r) {
    field_decoder_free(&r->decoder);
    record_decoder_free(&r->text);
    buffer_free(&r->strict_json);
    buffer_free(&r->damage.bytes);
    buffer_free(&r->damaged_bytes);
}
