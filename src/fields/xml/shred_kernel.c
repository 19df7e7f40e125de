/* Each step returns the place after what it takes, or NULL at a doubt. An element's prefix is the < and its
 * name. An attribute's runs from the space before its name to its opening quote. */
#include "fields/xml/shred_kernel.h"

#include "fields/members.h"
#include "fields/shred_forecast.h"
#include "fields/xml/tags.h"
#include "fields/xml/text_kernel.h"
#include "simd/utf8_kernel.h"

typedef struct {
    shredder *s;
    const uint8_t *end; /* of the record */
} descent;

ALWAYS_INLINE xml_decoding decoding_of(const descent *d, const uint8_t *at, const uint8_t *end) {
    return (xml_decoding){at, end, d->s->text.data + d->s->text.length};
}

ALWAYS_INLINE field keep_decoded(const descent *d, const xml_decoding *decoded) {
    buffer *text = &d->s->text;
    slice kept = {text->data + text->length, (size_t)(decoded->out - text->data) - text->length};
    text->length += kept.length;
    return (field){kept, FIELD_TEXT, false};
}

static const uint8_t *take_encoded_text(const descent *d, const uint8_t *at, field *text) {
    xml_decoding decoding = decoding_of(d, at, d->end);
    bool is_known = KERNEL(decode_xml_content)(&decoding, true);
    *text = keep_decoded(d, &decoding);
    return is_known && decoding.at < d->end ? decoding.at : NULL;
}

/* Up to the next start or end tag. */
ALWAYS_INLINE const uint8_t *take_text(const descent *d, const uint8_t *at, field *text) {
    const uint8_t *special = find_special(at, d->end);
    if (UNLIKELY(special == d->end || *special != '<' || !starts_tag(special))) {
        return take_encoded_text(d, at, text);
    }
    *text = (field){{at, (size_t)(special - at)}, FIELD_TEXT, false};
    return special;
}

/* AT is a tag, which must close an element of NAMED; or the record, if that is NULL. */
ALWAYS_INLINE const uint8_t *take_end_tag(const descent *d, const shred_node *named, const uint8_t *at) {
    if (named == NULL) {
        return find_tag_end(at, d->end) + 1 == d->end ? d->end : NULL;
    }
    if (UNLIKELY(at[1] != '/' || prefix_differences(named, block_load(at + 1)) != 1)) {
        return NULL;
    }
    at += 1 + named->prefix_length;
    return *at == '>' || *(at = skip_spaces(at)) == '>' ? at + 1 : NULL;
}

static const uint8_t *take_encoded_value(const descent *d, const uint8_t *at, field *cell) {
    xml_decoding decoding = decoding_of(d, at, find_either(at, d->end, at[-1], at[-1]));
    bool is_known = KERNEL(decode_xml_attribute)(&decoding);
    *cell = keep_decoded(d, &decoding);
    return is_known ? decoding.end + 1 : NULL;
}

/* AT follows the opening quote. */
ALWAYS_INLINE const uint8_t *take_attribute_value(const descent *d, shred_node *node, size_t row,
                                                  const uint8_t *at) {
    if (UNLIKELY(node->role > SHRED_SOURCE || node->fields[row].kind != FIELD_MISSING)) {
        return node->role == SHRED_SKIPPED ? find_either(at, d->end, at[-1], at[-1]) + 1 : NULL;
    }
    const uint8_t quote = at[-1];
    block b = block_load(at);
    uint64_t stops = block_match_either(b, quote, '&') | block_below(b, ' ');
    if (UNLIKELY(stops == 0 || at[mask_first(stops)] != quote)) {
        return take_encoded_value(d, at, &node->fields[row]);
    }
    node->fields[row] = (field){{at, mask_first(stops)}, FIELD_TEXT, false};
    return at + mask_first(stops) + 1;
}

/* Passes what is no member: spaces before the end of a tag, or a declaration of a namespace. Otherwise it
 * sets *MEMBER, and stays at FROM. */
static const uint8_t *find_attribute(const descent *d, shred_node *parent, shred_forecast *forecast,
                                     const uint8_t *from, shred_node **member) {
    const uint8_t *at = skip_spaces(from);
    if (*at == '>' || (at[0] == '/' && at[1] == '>')) {
        return at;
    }
    slice name = read_name(at);
    at = skip_spaces(at + name.length);
    const uint8_t *open = *at == '=' ? skip_spaces(at + 1) : at;
    const uint8_t *close = *at == '=' ? find_closing_quote(open, d->end) : NULL;
    if (close == NULL || ends_with(name, slice_of(":nil"))) {
        return NULL;
    }
    if (declares_namespace(name)) {
        return close + 1;
    }
    uint8_t *marked = d->s->text.data + d->s->text.length;
    marked[0] = '@';
    memcpy(marked + 1, name.data, name.length);
    if ((*member = shred_find_member(d->s, parent, (slice){marked, name.length + 1}, true)) == NULL) {
        return NULL;
    }
    shred_learn(forecast, *member, (slice){from, (size_t)(open + 1 - from)});
    return from;
}

/* AT follows the element's name. Returns the > or the /> that ends the tag. */
ALWAYS_INLINE const uint8_t *take_attributes(const descent *d, shred_node *node, size_t row,
                                             const uint8_t *at, uint32_t *state) {
    shred_forecast *forecast = &node->first_attribute;
    while (at != NULL && *at != '>' && (at[0] != '/' || at[1] != '>')) {
        shred_node *member = member_as_forecast(forecast, at);
        if (UNLIKELY(member == NULL)) {
            shred_node *found = NULL;
            at = find_attribute(d, node, forecast, at, &found);
            if ((member = found) == NULL) {
                continue;
            }
        }
        at = take_attribute_value(d, member, row, at + member->prefix_length);
        forecast = &member->next;
        *state = SHRED_PRESENT;
    }
    return at;
}

static const uint8_t *take_struct(const descent *d, const shred_node *named, shred_node *node, size_t row,
                                  const uint8_t *at);

/* The whole element at AT. Its parents count towards the limit on nesting. */
static const uint8_t *take_whole(const descent *d, shred_node *node, size_t row, const uint8_t *at) {
    const char *fault = NULL;
    const uint8_t *after = skip_element(at, d->end, MOST_NESTING - MOST_SHRED_DEPTH, NULL, &fault);
    if (after != NULL && node->role != SHRED_SKIPPED) {
        node->fields[row] = (field){{at, (size_t)(after - at)}, FIELD_ELEMENT, true};
    }
    return after;
}

/* AT is a start tag with the name of NAMED. */
ALWAYS_INLINE const uint8_t *take_element(const descent *d, shred_node *named, size_t row,
                                          const uint8_t *at) {
    shred_node *node = named;
    if (node->role == SHRED_LIST) {
        node->states[row] = (node->states[row] == SHRED_ABSENT ? SHRED_PRESENT : node->states[row]) + 1;
        if (!shred_add_item(d->s, node, &row)) {
            return NULL;
        }
        node = node->children;
    }
    const uint8_t *after_name = at + named->prefix_length;
    if (node->role == SHRED_STRUCT) {
        return take_struct(d, named, node, row, after_name);
    }
    if (UNLIKELY(node->role == SHRED_LIST ||
                 (node->role != SHRED_SKIPPED && node->fields[row].kind != FIELD_MISSING))) {
        return NULL;
    }
    if (node->role == SHRED_VALUE && *after_name == '>') {
        const uint8_t *tag = take_text(d, after_name + 1, &node->fields[row]);
        if (tag == NULL || tag[1] == '/') {
            return tag != NULL ? take_end_tag(d, named, tag) : NULL;
        }
    } else if (node->role == SHRED_VALUE && after_name[0] == '/' && after_name[1] == '>') {
        node->fields[row] = (field){{after_name, 0}, FIELD_TEXT, false};
        return after_name + 2;
    }
    return take_whole(d, node, row, at);
}

static shred_node *find_element(const descent *d, shred_node *parent, shred_forecast *forecast,
                                const uint8_t *at) {
    slice name = read_name(at + 1);
    shred_node *member = name.length + 1 < BLOCK ? shred_find_member(d->s, parent, name, true) : NULL;
    if (member != NULL) {
        shred_learn(forecast, member, (slice){at, name.length + 1});
    }
    return member;
}

ALWAYS_INLINE bool ends_name(uint8_t byte) {
    return byte == '>' || byte == '/' || is_white_space(byte);
}

/* One name may start another, so a prefix is not enough. */
ALWAYS_INLINE bool is_element_of(const shred_node *node, block b, const uint8_t *at) {
    return prefix_differences(node, b) == 0 && ends_name(at[node->prefix_length]);
}

ALWAYS_INLINE const uint8_t *skip_indent(const uint8_t *at) {
    static const uint8_t spaces[16] = {[0] = ' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
    if (*at == '<') {
        return at;
    }
    uint64_t visible = ~block_match_set(block_load(at), spaces);
    return visible != 0 ? at + mask_first(visible) : skip_spaces(at);
}

/* The content from AT lies before the end tag. */
typedef struct {
    const uint8_t *end_tag;
    bool has_text, has_elements;
} content;

/* As the walk judges it: comments and white space are no text. AT is the first byte that is no space. */
ALWAYS_INLINE bool is_own_text(const uint8_t *at, const field *text) {
    return *at != '<' || without_white_space(text->raw).length > 0;
}

ALWAYS_INLINE content take_children(const descent *d, shred_node *node, size_t row, const uint8_t *at) {
    content found = {0};
    for (shred_forecast *forecast = &node->first; at != NULL && at < d->end;) {
        at = skip_indent(at);
        if (at[0] == '<' && at[1] == '/') {
            found.end_tag = at;
            break;
        }
        block b = block_load(at);
        shred_node *member = forecast->likely;
        if (UNLIKELY(*at != '<' ||
                     (!is_element_of(member, b, at) && !is_element_of(member = forecast->other, b, at)))) {
            if (*at != '<' || !starts_tag(at)) {
                field text;
                const uint8_t *tag = take_text(d, at, &text);
                found.has_text |= is_own_text(at, &text);
                at = tag;
                continue;
            }
            if ((member = find_element(d, node, forecast, at)) == NULL) {
                break;
            }
        }
        found.has_elements = true;
        forecast = &member->next;
        at = take_element(d, member, row, at);
    }
    return found;
}

/* All the text from AT, for an element that has children. */
static bool take_mixed_text(const descent *d, const shred_node *node, size_t row, const uint8_t *at,
                            content found) {
    const buffer *room = &d->s->text;
    if (xml_decoded_room((size_t)(d->end - at)) > room->capacity - room->length) {
        return false;
    }
    xml_decoding decoding = decoding_of(d, at, found.end_tag);
    if (!KERNEL(decode_xml_content)(&decoding, false)) {
        return false;
    }
    field text = keep_decoded(d, &decoding);
    if (found.has_text || without_white_space(text.raw).length > 0) {
        node->fields[row] = text;
    }
    return true;
}

static bool skips_own_text(const descent *d, shred_node *node) {
    const shred_node *own = node->own_text;
    own = own != NULL ? own : shred_find_member(d->s, node, slice_of(OWN_TEXT_NAME), true);
    return own != NULL && own->role == SHRED_SKIPPED;
}

/* AT follows the element's name. */
static const uint8_t *take_struct(const descent *d, const shred_node *named, shred_node *node, size_t row,
                                  const uint8_t *at) {
    uint32_t state = SHRED_MERE_TEXT;
    if (UNLIKELY(node->states[row] != SHRED_ABSENT) ||
        (at = take_attributes(d, node, row, at, &state)) == NULL) {
        return NULL;
    }
    node->states[row] = state;
    if (*at++ == '/') {
        return at + 1;
    }
    const shred_node *own = node->own_text;
    if (own != NULL && own->role == SHRED_VALUE) {
        field text;
        const uint8_t *tag = take_text(d, at, &text);
        if (tag != NULL && tag[1] == '/') {
            if (is_own_text(skip_spaces(at), &text)) {
                own->fields[row] = text;
            }
            return take_end_tag(d, named, tag);
        }
        d->s->text.length -= text.raw.data != at ? text.raw.length : 0;
    }
    content found = take_children(d, node, row, at);
    if (found.end_tag == NULL) {
        return NULL;
    }
    node->states[row] = found.has_elements ? SHRED_PRESENT : state;
    bool wants_text = found.has_text || (own != NULL && own->takes_inner_text);
    if (UNLIKELY(wants_text) && !skips_own_text(d, node) &&
        (own == NULL || own->role != SHRED_VALUE || !take_mixed_text(d, own, row, at, found))) {
        return NULL;
    }
    return take_end_tag(d, named, found.end_tag);
}

bool KERNEL(shred_xml)(shredder *s, slice record) {
    const descent d = {s, record.data + record.length};
    slice name = read_name(record.data + 1);
    size_t row = 0;
    return KERNEL(is_all_utf8)(record) && shred_add_item(s, &s->records, &row) &&
           take_struct(&d, NULL, s->records.children, row, name.data + name.length) == d.end;
}
