/* References such as &amp;, &#233; and &uuml;, as far as they need no DTD. */
#ifndef RECUT_FIELDS_XML_REFERENCE_H
#define RECUT_FIELDS_XML_REFERENCE_H

#include "base/bytes.h"

/* TEXT starts with an ampersand. The name between that and a semicolon; empty if there is none. */
slice xml_entity_name(slice text);

/* The text of one of XML's five entities, or of HTML's; else NULL. It is at most a fifth longer than the
 * reference. */
const char *xml_predefined_text(slice name);
const char *xml_html_text(slice name);

/* TEXT starts with &#. The character that it stands for, and the *LENGTH of its reference; 0 if it is none.
 */
uint32_t xml_referenced_character(slice text, size_t *length);

#endif
