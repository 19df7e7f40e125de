#include "framing/xml/doctype.h"

#include "framing/xml/markup.h"

#include <stdlib.h>
#include <xxhash.h>

static size_t find_bracket(slice bytes, size_t at) {
    const uint8_t *found = at < bytes.length ? memchr(bytes.data + at, '<', bytes.length - at) : NULL;
    return found != NULL ? (size_t)(found - bytes.data) : bytes.length;
}

/* Before a DOCTYPE, text ends the search as a tag does: such a file may never have either. */
xml_doctype xml_find_doctype(slice head, bool final) {
    const bool is_cut = head.length > LONGEST_PROLOG;
    head.length = min_size(head.length, LONGEST_PROLOG);
    size_t begin = SIZE_MAX;
    size_t at = 0;
    for (;;) {
        while (at < head.length && is_white_space(head.data[at])) {
            at++;
        }
        at = begin != SIZE_MAX ? find_bracket(head, at) : at;
        if (at < head.length && (head.data[at] != '<' || (at + 1 < head.length && head.data[at + 1] != '!' &&
                                                          head.data[at + 1] != '?'))) {
            break;
        }
        xml_markup m = at < head.length ? xml_read_markup(head, at) : (xml_markup){.kind = XML_UNCLOSED};
        if (m.kind == XML_UNCLOSED) {
            return (xml_doctype){.needs_more = !final && !is_cut};
        }
        begin = begin == SIZE_MAX && starts_with(slice_from(head, at), slice_of("<!DOCTYPE")) ? at : begin;
        at = m.end;
    }
    return (xml_doctype){.bytes = begin != SIZE_MAX ? (slice){head.data + begin, at - begin} : (slice){0}};
}

/* A default or an entity's text stands in quotes. So does the address of an entity that is no text, as
 * patents declare one for each drawing. */
static bool can_change_records(slice markup) {
    if (!starts_with(markup, slice_of("<!ENTITY")) && !starts_with(markup, slice_of("<!ATTLIST"))) {
        return false;
    }
    size_t after_quotes = markup.length;
    while (after_quotes > 0 && markup.data[after_quotes - 1] != '"' &&
           markup.data[after_quotes - 1] != '\'') {
        after_quotes--;
    }
    return after_quotes > 0 &&
           !starts_with(without_white_space(slice_from(markup, after_quotes)), slice_of("NDATA"));
}

static int by_size(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

recut_status xml_hash_declarations(slice doctype, buffer *hashes, recut_error *err) {
    for (size_t at = 0; (at = find_bracket(doctype, at)) < doctype.length;) {
        slice markup = {doctype.data + at, xml_read_markup(doctype, at).end - at};
        if (can_change_records(markup)) {
            TRY(buffer_append(hashes, &(uint64_t){XXH3_64bits(markup.data, markup.length)}, sizeof(uint64_t),
                              err));
        }
        at += markup.length;
    }
    if (hashes->length > 0) {
        qsort(hashes->data, hashes->length / sizeof(uint64_t), sizeof(uint64_t), by_size);
    }
    return RECUT_OK;
}

bool xml_is_other_declaration(slice markup, slice hashes) {
    if (!can_change_records(markup)) {
        return false;
    }
    uint64_t hash = XXH3_64bits(markup.data, markup.length);
    return hashes.length == 0 ||
           bsearch(&hash, hashes.data, hashes.length / sizeof hash, sizeof hash, by_size) == NULL;
}
