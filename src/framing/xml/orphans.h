/* What comes before a stray end tag is the content of a record that has lost its start tag. */
#ifndef RECUT_FRAMING_XML_ORPHANS_H
#define RECUT_FRAMING_XML_ORPHANS_H

#include "framing/scan.h"
#include "framing/xml/names.h"

/* What a look ahead has settled, between two records. Starts as all zeros for each scan. */
typedef struct {
    size_t clear_to;                 /* no orphaned content starts before here */
    size_t orphan_end;               /* if some starts right there, the end of its end tag; else 0 */
    size_t names_at[MOST_XML_NAMES]; /* where each next stands as it would in an end tag */
} xml_outlook;

/* Looks ahead from the cut; if that stays at CLEAR_TO and no content starts there, the window is too short.
 * Orphaned content reaches back from its end tag to the record before it, or to a tag that has no partner
 * within it, but no more than 256K. So it is the same from whichever cut it is sought. */
void xml_look_ahead(const framing *f, const scan *s, xml_section_ends *ends, xml_outlook *outlook);

#endif
