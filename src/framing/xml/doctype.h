/* Where a file's DOCTYPE lies, and which of its declarations can change a record. */
#ifndef RECUT_FRAMING_XML_DOCTYPE_H
#define RECUT_FRAMING_XML_DOCTYPE_H

#include "base/bytes.h"

enum { LONGEST_PROLOG = 16 << 20 };

typedef struct {
    bool needs_more;
    slice bytes; /* from <!DOCTYPE up to the first tag; empty if there is none within LONGEST_PROLOG */
} xml_doctype;

/* HEAD starts the file, and is all of it if FINAL. */
xml_doctype xml_find_doctype(slice head, bool final);

/* Writes the hashes of the declarations in DOCTYPE that can change a record, in order of size. */
recut_status xml_hash_declarations(slice doctype, buffer *hashes, recut_error *err);

/* Whether MARKUP is such a declaration, and is not among HASHES. */
bool xml_is_other_declaration(slice markup, slice hashes);

#endif
