/* A "sep" that divides no record is most likely mistyped, and leaves every record as one field. */
#ifndef RECUT_FRAMING_SEPARATOR_H
#define RECUT_FRAMING_SEPARATOR_H

#include "framing/findings.h"

/* Notes in FOUND's statistics whether it divides any of FOUND's records, which lie in WINDOW. */
void separator_seek(const framing *f, const uint8_t *window, findings *found);

/* Warns if it divided none. STATS are those of a whole file. */
void separator_check(const framing *f, scan_stats stats, const char *file);

#endif
