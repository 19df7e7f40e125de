/* What the prolog of one XML file means for its records. */
#ifndef RECUT_FIELDS_XML_FILE_H
#define RECUT_FIELDS_XML_FILE_H

#include "fields/syntax.h"

/* As the members of field_syntax that have these names. */
recut_status xml_open_file(framing *f, slice head, bool takes_apart, recut_error *err);
recut_status xml_expand_record(const framing *f, slice *record, buffer *room, recut_error *err);
void xml_close_file(void *state);

#endif
