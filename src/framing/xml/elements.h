/* Finds the outermost elements with the records' names. The state is the number of elements open around the
 * cut. */
#ifndef RECUT_FRAMING_XML_ELEMENTS_H
#define RECUT_FRAMING_XML_ELEMENTS_H

#include "framing/scan.h"
#include "framing/xml/markup.h"

/* The anomaly of a section that holds the opening of another. A comment that does is bad instead. */
static inline size_t xml_anomaly_of(xml_section section) {
    return ANOMALY_OWN + (size_t)section - XML_CDATA;
}

recut_status xml_scan_elements(const framing *f, scan *s, recut_error *err);
guess_quality xml_guess(const framing *f, guess *g);

#endif
