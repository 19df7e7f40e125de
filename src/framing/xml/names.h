/* The names that --xml gives to records. */
#ifndef RECUT_FRAMING_XML_NAMES_H
#define RECUT_FRAMING_XML_NAMES_H

#include "base/utf8.h"
#include "framing/framing.h"
#include "framing/xml/markup.h"

enum { MOST_XML_NAMES = 64, XML_NO_NAME = MOST_XML_NAMES };

/* The XML framing's own state. The names lie in the option, unless a file's copy has them in its encoding. */
typedef struct {
    size_t count;
    slice each[MOST_XML_NAMES];
    bool has_encoded_names;

    /* A file may hold several documents, and no split can know the declarations of any but the first. */
    bool refuses_other_declarations;
    slice declarations; /* of the first, from xml_hash_declarations */

    /* The length of the reference that TEXT starts with, if its entity may hold records; else 0. NULL if none
     * in DTD may. */
    size_t (*holder_length)(const void *dtd, slice text);
    const void *dtd;
} xml_setup;

recut_status xml_names_parse(const char *list, xml_setup *names, recut_error *err);

/* The place in F's list of the first name that NAME matches, or XML_NO_NAME. */
static inline size_t xml_names_find(const framing *f, slice name) {
    const xml_setup *names = f->own;
    if (xml_name_matches(names->each[0], name)) {
        return 0;
    }
    for (size_t i = 1; i < names->count; i++) {
        if (xml_name_matches(names->each[i], name)) {
            return i;
        }
    }
    return XML_NO_NAME;
}

/* Whether a key's STEP could match NAME, which is in the file's own encoding. */
static inline bool xml_step_may_match(const framing *f, slice step, slice name) {
    return xml_name_matches(step, name) ||
           (f->declared_encoding[0] != '\0' && !utf8_is_ascii(step.data, step.length) &&
            !utf8_is_ascii(name.data, name.length));
}

static inline bool xml_is_namesake(const framing *f, slice name) {
    return xml_names_find(f, name) != XML_NO_NAME;
}

#endif
