/* For kernels: passes over the tags of a record. The framing has read all its markup, so every tag and quote
 * in it closes. It paired only the record's namesakes, though, so the other tags are paired here. */
#ifndef RECUT_FIELDS_XML_TAGS_H
#define RECUT_FIELDS_XML_TAGS_H

#include "fields/jump_table.h"
#include "framing/framing.h"
#include "framing/xml/markup.h"
#include "simd/block.h"

static const char unpaired[] = "an element in the record is not closed, or is closed under another name";

ALWAYS_INLINE const uint8_t *find_either(const uint8_t *at, const uint8_t *end, uint8_t one, uint8_t other) {
    for (; at < end; at += BLOCK) {
        uint64_t found = block_match_either(block_load(at), one, other);
        if (found != 0) {
            return at + min_size(mask_first(found), (size_t)(end - at));
        }
    }
    return end;
}

ALWAYS_INLINE const uint8_t *find_special(const uint8_t *at, const uint8_t *end) {
    for (; at < end; at += BLOCK) {
        block b = block_load(at);
        uint64_t found = block_match_either(b, '<', '&') | block_match(b, '\r');
        if (found != 0) {
            return at + min_size(mask_first(found), (size_t)(end - at));
        }
    }
    return end;
}

ALWAYS_INLINE const uint8_t *skip_spaces(const uint8_t *at) {
    while (is_white_space(*at)) {
        at++;
    }
    return at;
}

/* Inside a tag, whose > ends the search at the latest. */
ALWAYS_INLINE slice read_name(const uint8_t *name) {
    static const uint8_t ends_of_names[16] = {
        [0] = ' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r', ['>' % 16] = '>', ['/' % 16] = '/'};
    for (size_t length = 0;; length += BLOCK) {
        block b = block_load(name + length);
        uint64_t ends = block_match_set(b, ends_of_names) | block_match(b, '=');
        if (ends != 0) {
            return (slice){name, length + mask_first(ends)};
        }
    }
}

ALWAYS_INLINE bool is_same_name(slice a, slice b) {
    return a.length == b.length && a.length <= BLOCK
               ? (~blocks_equal(block_load(a.data), block_load(b.data)) & mask_prefix(a.length)) == 0
               : slice_equal(a, b);
}

/* AT follows an =. Returns the closing quote of the value, or NULL if it has no quotes. */
ALWAYS_INLINE const uint8_t *find_closing_quote(const uint8_t *at, const uint8_t *end) {
    return *at == '"' || *at == '\'' ? find_either(at + 1, end, *at, *at) : NULL;
}

/* From inside a tag to its >. */
ALWAYS_INLINE const uint8_t *find_tag_end(const uint8_t *at, const uint8_t *end) {
    while (*at != '>' && *(at = find_either(at, end, '>', '=')) == '=' && at < end) {
        at = skip_spaces(at + 1);
        const uint8_t *close = find_closing_quote(at, end);
        at = close != NULL ? close + 1 : at;
    }
    return at;
}

/* AT is a <. */
ALWAYS_INLINE bool starts_tag(const uint8_t *at) {
    return at[1] == '/' || xml_starts_name(at[1]);
}

/* The next start or end tag, or END. */
ALWAYS_INLINE const uint8_t *find_tag(const uint8_t *at, const uint8_t *end) {
    while ((at = find_either(at, end, '<', '<')) < end && !starts_tag(at)) {
        at += xml_read_markup((slice){at, (size_t)(end - at)}, 0).end;
    }
    return at;
}

/* AT is a start tag. Returns the place after the element, or NULL with a fault. JUMPS may be NULL. */
ALWAYS_INLINE const uint8_t *skip_element(const uint8_t *at, const uint8_t *end, size_t most_levels,
                                          jump_table *jumps, const char **fault) {
    slice open[MOST_NESTING];
    uint32_t noted[MOST_NESTING + 1];
    size_t depth = 0;
    do {
        if ((at = find_tag(at, end)) == end) {
            *fault = unpaired;
            return NULL;
        }
        bool closes = at[1] == '/';
        if (jumps != NULL && !closes) {
            noted[depth] = jump_table_open(jumps, at);
        }
        slice name = read_name(at + 1 + closes);
        at = find_tag_end(name.data + name.length, end) + 1;
        if (closes ? depth == 0 || !is_same_name(name, open[--depth]) : depth == most_levels) {
            *fault = closes ? unpaired : "the record has more than 1,024 levels of nesting (the limit)";
            return NULL;
        }
        if (!closes && at[-2] != '/') {
            open[depth++] = name;
        } else if (jumps != NULL) {
            jump_table_close(jumps, noted[depth], at);
        }
    } while (depth > 0);
    return at;
}

/* Declarations of namespaces are no attributes. */
static inline bool declares_namespace(slice name) {
    return name.length >= 5 && memcmp(name.data, "xmlns", 5) == 0 &&
           (name.length == 5 || name.data[5] == ':');
}

#endif
