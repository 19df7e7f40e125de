/* Keys into XML records, such as author/@lang, k[1], k[*] and tag[@k=name]/@v. */
#ifndef RECUT_FIELDS_XML_PATH_H
#define RECUT_FIELDS_XML_PATH_H

#include "fields/syntax.h"

#define XML_KEY_ADVICE                                                                                       \
    "for XML, use a path from the record, such as title, revision/id, @id, author[1]/@lang, author[*] or "   \
    "tag[@k=name]/@v; . is the record itself"

recut_status xml_parse_path(const char *key, field_path *path, recut_error *err);
const char *xml_find_mark(const char *keys, char mark);

#endif
