/* An XML record as a tree: the text of its elements and attributes. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/outline.h"
#include "fields/xml/children_kernel.h"
#include "fields/xml/file.h"
#include "fields/xml/items.h"
#include "fields/xml/path.h"
#include "fields/xml/reference.h"
#include "fields/xml/shred_kernel.h"
#include "fields/xml/text_kernel.h"
#include "framing/xml/markup.h"

static field root_of(slice record) {
    return (field){record, FIELD_ELEMENT, true};
}

static field name_of(slice record) {
    size_t end = 1;
    while (!is_white_space(record.data[end]) && record.data[end] != '/' && record.data[end] != '>') {
        end++;
    }
    return (field){{record.data + 1, end - 1}, FIELD_TEXT, false};
}

static bool next_child(child_walk *walk, child_field *child) {
    return next_xml_child[walk->framing->isa](walk, child);
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    enum { SHOWN_NAME_BYTES = 40 };
    TRY(buffer_reserve(scratch, xml_decoded_room(encoded.raw.length), err));
    xml_decoding d = {encoded.raw.data, encoded.raw.data + encoded.raw.length, scratch->data};
    if (!(encoded.kind == FIELD_ELEMENT ? decode_xml_content[f->isa](&d, false)
                                        : decode_xml_attribute[f->isa](&d))) {
        slice name = xml_entity_name((slice){d.at, (size_t)(d.end - d.at)});
        return FAIL_AS(err, ENTITY_UNKNOWN, NULL,
                       escaped_excerpt(name.data, name.length, SHOWN_NAME_BYTES).text);
    }
    scratch->length = (size_t)(d.out - scratch->data);
    return RECUT_OK;
}

static bool shred(const framing *f, shredder *s, slice record) {
    return shred_xml[f->isa](s, record);
}

static field simplify(const framing *f, field which) {
    return simplify_xml_field[f->isa](which);
}

const field_syntax syntax_xml = {.open_file = xml_open_file,
                                 .close_file = xml_close_file,
                                 .expand = xml_expand_record,
                                 .root = root_of,
                                 .name_of = name_of,
                                 .next_child = next_child,
                                 .shred = shred,
                                 .find_items = xml_find_items,
                                 .outline = &outline_of_xml,
                                 .decode = decode,
                                 .parse_path = xml_parse_path,
                                 .find_mark = xml_find_mark,
                                 .simplify = simplify,
                                 .matches = xml_name_matches,
                                 .names_repeat = true,
                                 .may_be_malformed = true,
                                 .key_advice = XML_KEY_ADVICE};
