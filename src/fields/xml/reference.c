#include "fields/xml/reference.h"

#include "framing/xml/markup.h"

#include <stdlib.h>

slice xml_entity_name(slice text) {
    size_t end = 1;
    while (end < text.length &&
           (xml_starts_name(text.data[end]) ||
            (end > 1 && (is_digit(text.data[end]) || text.data[end] == '-' || text.data[end] == '.')))) {
        end++;
    }
    return (slice){text.data + 1, end < text.length && text.data[end] == ';' ? end - 1 : 0};
}

const char *xml_predefined_text(slice name) {
    return slice_equal(name, slice_of("amp"))    ? "&"
           : slice_equal(name, slice_of("lt"))   ? "<"
           : slice_equal(name, slice_of("gt"))   ? ">"
           : slice_equal(name, slice_of("quot")) ? "\""
           : slice_equal(name, slice_of("apos")) ? "'"
                                                 : NULL;
}

/* Arrays and not pointers, so that loading the program need not touch the table. */
typedef struct {
    char name[32], text[8];
} html_entity;

static const html_entity html_entities[] = {
#include "fields/xml/html_entities.inc"
};

static int by_name(const void *left, const void *right) {
    return strcmp(((const html_entity *)left)->name, ((const html_entity *)right)->name);
}

const char *xml_html_text(slice name) {
    html_entity wanted = {"", ""};
    if (name.length >= sizeof wanted.name) {
        return NULL;
    }
    memcpy(wanted.name, name.data, name.length);
    const html_entity *found =
        bsearch(&wanted, html_entities, COUNT_OF(html_entities), sizeof wanted, by_name);
    return found != NULL ? found->text : NULL;
}

/* The code of the reference at the start of TEXT, which may be a surrogate; or 0. */
static uint32_t referenced_code(slice text, size_t *length) {
    enum { PAST_UNICODE = 0x110000 };
    bool is_hex = starts_with(text, slice_of("&#x"));
    uint32_t point = 0;
    size_t at = strlen("&#") + is_hex;
    for (; at < text.length && point < PAST_UNICODE; at++) {
        uint32_t letter = (uint32_t)(text.data[at] | 0x20) - 'a';
        uint32_t digit = is_hex && letter < 6 ? letter + 10 : (uint32_t)text.data[at] - '0';
        if (digit >= 10 && !(is_hex && letter < 6)) {
            break;
        }
        point = point * (is_hex ? 16 : 10) + digit;
    }
    *length = at + 1;
    return at < text.length && text.data[at] == ';' && point < PAST_UNICODE ? point : 0;
}

/* XML forbids it, but Java's and Android's writers give a character past U+FFFF as its two surrogates. */
uint32_t xml_referenced_character(slice text, size_t *length) {
    uint32_t point = referenced_code(text, length);
    if (point >> 11 != 0xD800 >> 11) {
        return point;
    }
    slice rest = slice_from(text, *length);
    size_t more = 0;
    uint32_t low = starts_with(rest, slice_of("&#")) ? referenced_code(rest, &more) : 0;
    *length += more;
    return point < 0xDC00 && low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00)
                                                       : 0;
}
