/* The XML declaration, and the encoding that it names. */
#ifndef RECUT_FRAMING_XML_DECLARATION_H
#define RECUT_FRAMING_XML_DECLARATION_H

#include "framing/framing.h"

bool xml_is_declaration(slice markup);

/* The name between the quotes, in a whole declaration. Its data is NULL if there is none. */
slice xml_declared_encoding(slice declaration);

/* Whether NAME is that of UTF-16 or UTF-32, which a declaration that reads as ASCII cannot be in. */
bool xml_encoding_is_wide(slice name);

/* Settles F's declared encoding, and asks for bytes until they hold the DOCTYPE. It passes over nothing. */
recut_status xml_read_head(framing *f, file_head *head, recut_error *err);

#endif
