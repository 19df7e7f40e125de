/* What a DTD says about the text of records: its entities, and the defaults of attributes. expat reads it. */
#ifndef RECUT_FIELDS_XML_DTD_H
#define RECUT_FIELDS_XML_DTD_H

#include "framing/xml/names.h"

enum { MOST_ENTITY_LEVELS = 40, MOST_DEFAULTS = 256 /* of one element */ };

#define ENDLESS_EXPANSION (SIZE_MAX / 4)

typedef struct {
    slice name;
    slice text;  /* with its references to other entities; its data is NULL if it lies in another file */
    size_t cost; /* the bytes that expanding it passes over, or ENDLESS_EXPANSION */
    size_t levels;
    bool may_hold_records;
} xml_entity;

typedef struct {
    slice element, name;
    slice value; /* decoded; its data is NULL if there is no default */
    size_t order;
} xml_default;

/* Starts as all zeros. Threads may share one. */
typedef struct {
    ARRAY_OF(xml_entity) entities;  /* by name */
    ARRAY_OF(xml_default) defaults; /* by element, and then as they were declared */
} xml_dtd;

/* DOCTYPE is in UTF-8, and may be empty. EXTERNAL, unless its data is NULL, stands in for whatever DTD that
 * names. Nothing else is read. A fault in EXTERNAL is RECUT_USAGE. Free *DTD even after a failure. */
recut_status xml_dtd_read(slice doctype, slice external, xml_dtd *dtd, recut_error *err);

/* Marks the entities that may hold elements that are records of F, and returns whether there are any. */
bool xml_dtd_mark_holders(xml_dtd *dtd, const framing *f);

/* NULL if it is not declared. */
const xml_entity *xml_dtd_entity(const xml_dtd *dtd, slice name);

/* Returns the first of *COUNT. */
const xml_default *xml_dtd_defaults(const xml_dtd *dtd, slice element, size_t *count);

void xml_dtd_free(xml_dtd *dtd);

#endif
