#include "fields/xml/children_kernel.h"

#include "fields/xml/tags.h"

enum { AT_START, IN_START_TAG, IN_CONTENT, AT_END };

/* xsi:nil is no attribute. Its prefix may be bound outside the record, and programs make up their own, so any
 * counts.
 */
ALWAYS_INLINE bool states_nil(slice name, slice value) {
    return UNLIKELY(ends_with(name, slice_of(":nil"))) &&
           (slice_equal(value, slice_of("true")) || slice_equal(value, slice_of("false")) ||
            slice_equal(value, slice_of("1")) || slice_equal(value, slice_of("0")));
}

static bool next_attribute(child_walk *walk, child_field *child) {
    const uint8_t *start = walk->parent.raw.data;
    const uint8_t *end = start + walk->parent.raw.length;
    for (;;) {
        const uint8_t *at = skip_spaces(start + walk->at);
        if (*at == '>' || (at[0] == '/' && at[1] == '>')) {
            walk->state = *at == '>' && !walk->ends_with_attributes ? IN_CONTENT : AT_END;
            walk->at = (size_t)(at + 1 - start);
            return false;
        }
        slice name = read_name(at);
        at = skip_spaces(at + name.length);
        const uint8_t *open = *at == '=' ? skip_spaces(at + 1) : at;
        const uint8_t *close = *at == '=' ? find_closing_quote(open, end) : NULL;
        if (close == NULL) {
            walk->fault = "an attribute in the record has no value in quotes";
            walk->state = AT_END;
            return false;
        }
        walk->at = (size_t)(close + 1 - start);
        slice value = {open + 1, (size_t)(close - open - 1)};
        if (states_nil(name, value)) {
            walk->is_nil = value.data[0] == 't' || value.data[0] == '1';
        } else if (!declares_namespace(name)) {
            *child = (child_field){{name, FIELD_TEXT, false}, true, {value, FIELD_TEXT, true}};
            return true;
        }
    }
}

static __attribute__((noinline)) const uint8_t *pass_parent(child_walk *walk, const uint8_t *at,
                                                            const uint8_t *end) {
    if (walk->jumps == NULL) {
        return skip_element(at, end, MOST_NESTING, NULL, &walk->fault);
    }
    const uint8_t *known = jump_table_find(walk->jumps, at);
    return known != NULL ? known : skip_element(at, end, MOST_NESTING, walk->jumps, &walk->fault);
}

/* Most elements are empty or mere text, and need no stack of names. */
ALWAYS_INLINE const uint8_t *pass_element(child_walk *walk, slice name, const uint8_t *end) {
    const uint8_t *content = find_tag_end(name.data + name.length, end) + 1;
    if (content[-2] == '/') {
        return content;
    }
    const uint8_t *tag = find_either(content, end, '<', '<');
    const bool is_leaf = (size_t)(end - tag) > name.length + 2 && tag[1] == '/' &&
                         tag[name.length + 2] == '>' && is_same_name(name, (slice){tag + 2, name.length});
    return is_leaf ? tag + name.length + strlen("</>") : pass_parent(walk, name.data - 1, end);
}

static bool next_element(child_walk *walk, child_field *child) {
    const uint8_t *start = walk->parent.raw.data;
    const uint8_t *end = start + walk->parent.raw.length;
    const uint8_t *at = find_tag(start + walk->at, end);
    const uint8_t *after = NULL;
    slice name = {0};
    walk->passed = (slice){start + walk->at, (size_t)(at - start) - walk->at};
    if (at == end || at[1] == '/') {
        walk->fault = at == end || find_tag_end(at, end) + 1 != end ? unpaired : NULL;
    } else {
        name = read_name(at + 1);
        after = pass_element(walk, name, end);
    }
    if (after == NULL) {
        walk->state = AT_END;
        return false;
    }
    *child =
        (child_field){{name, FIELD_TEXT, false}, false, {{at, (size_t)(after - at)}, FIELD_ELEMENT, true}};
    walk->at = (size_t)(after - start);
    return true;
}

bool KERNEL(next_xml_child)(child_walk *walk, child_field *child) {
    if (walk->state == AT_START && walk->parent.kind == FIELD_ELEMENT) {
        walk->at = 1 + read_name(walk->parent.raw.data + 1).length;
        walk->state = IN_START_TAG;
    }
    return (walk->state == IN_START_TAG && next_attribute(walk, child)) ||
           (walk->state == IN_CONTENT && next_element(walk, child));
}

static bool is_nil(field element) {
    child_walk walk = {.parent = element, .at = 1 + read_name(element.raw.data + 1).length};
    for (child_field child; next_attribute(&walk, &child);) {
    }
    return walk.is_nil;
}

ALWAYS_INLINE bool is_plain_attribute(slice value) {
    uint64_t found = 0;
    for (size_t at = 0; at < value.length; at += BLOCK) {
        block b = block_load(value.data + at);
        found |= (block_below(b, ' ') | block_match(b, '&')) & mask_prefix(value.length - at);
    }
    return found == 0;
}

/* An element that says it is nil, but has content, keeps that. */
field KERNEL(simplify_xml_field)(field which) {
    if (which.kind != FIELD_ELEMENT) {
        which.is_encoded = which.is_encoded && !is_plain_attribute(which.raw);
        return which;
    }
    const uint8_t *end = which.raw.data + which.raw.length;
    const uint8_t *text = find_tag_end(which.raw.data, end) + 1;
    const uint8_t *visible = text < end ? skip_spaces(text) : end;
    const uint8_t *special = find_special(visible, end);
    bool is_end_tag = special < end && special[0] == '<' && special[1] == '/';
    if (text < end && !(is_end_tag && find_tag_end(special, end) + 1 == end)) {
        return which;
    }
    if (special == visible && is_nil(which)) {
        return (field){{text, 0}, FIELD_NULL, false};
    }
    bool has_cr = visible > text && memchr(text, '\r', (size_t)(visible - text)) != NULL;
    return has_cr ? which : (field){{text, (size_t)(special - text)}, FIELD_TEXT, false};
}
