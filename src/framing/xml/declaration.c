#include "framing/xml/declaration.h"

#include "base/ascii.h"
#include "framing/xml/doctype.h"
#include "framing/xml/markup.h"

#include <stdio.h>

static const char opening[] = "<?xml";

bool xml_is_declaration(slice markup) {
    size_t length = strlen(opening);
    return markup.length > length && memcmp(markup.data, opening, length) == 0 &&
           is_white_space(markup.data[length]);
}

slice xml_declared_encoding(slice declaration) {
    const uint8_t *end = declaration.data + declaration.length;
    const uint8_t *quote = memmem(declaration.data, declaration.length, "encoding", strlen("encoding"));
    while (quote != NULL && quote < end && *quote != '"' && *quote != '\'') {
        quote++;
    }
    const uint8_t *close =
        quote != NULL && quote < end ? memchr(quote + 1, *quote, (size_t)(end - quote - 1)) : NULL;
    return close != NULL ? (slice){quote + 1, (size_t)(close - quote - 1)} : (slice){0};
}

static bool starts_with_any(slice name, const char *const *starts) {
    for (; *starts != NULL; starts++) {
        if (starts_in_any_case(name, slice_of(*starts))) {
            return true;
        }
    }
    return false;
}

bool xml_encoding_is_wide(slice name) {
    return starts_with_any(name,
                           NAMES("UTF-16", "UTF16", "UTF-32", "UTF32", "UCS", "ISO-10646-UCS", "Unicode"));
}

recut_status xml_read_head(framing *f, file_head *head, recut_error *err) {
    enum { MOST_BYTES = 4 * KIB };
    (void)err;
    slice rest = {head->bytes.data, min_size(head->bytes.length, MOST_BYTES)};
    bool may_grow = !head->final && rest.length < MOST_BYTES;
    while (rest.length > 0 && is_white_space(rest.data[0])) {
        rest = (slice){rest.data + 1, rest.length - 1};
    }
    bool may_declare =
        !f->encoding_is_known &&
        (rest.length == 0 || memcmp(rest.data, opening, min_size(rest.length, strlen(opening))) == 0);
    const uint8_t *end = may_declare && rest.length > 0 ? memmem(rest.data, rest.length, "?>", 2) : NULL;
    bool needs_more =
        (may_declare && end == NULL && may_grow) || xml_find_doctype(head->bytes, head->final).needs_more;
    head->outcome = needs_more ? HEAD_NEEDS_MORE : HEAD_SETTLED;
    /* Each try reads the prolog again, so a long one is taken in steps that double. */
    f->head_is_short = head->bytes.length < 16 * MOST_BYTES;
    if (end == NULL || !xml_is_declaration(rest)) {
        return RECUT_OK;
    }
    slice name = xml_declared_encoding((slice){rest.data, (size_t)(end - rest.data)});
    if (name.length > 0 && !xml_encoding_is_wide(name) &&
        !starts_with_any(name, NAMES("UTF-8", "UTF8", "US-ASCII", "ASCII"))) {
        snprintf(f->declared_encoding, sizeof f->declared_encoding, "%.*s", (int)name.length, name.data);
    }
    return RECUT_OK;
}
