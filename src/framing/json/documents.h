/* Small documents, taken whole: the kernel checks a run of them, and a walk that checks nothing then picks
 * out their records. Going token by token would start the kernel anew for each array. */
#ifndef RECUT_FRAMING_JSON_DOCUMENTS_H
#define RECUT_FRAMING_JSON_DOCUMENTS_H

#include "framing/json/scanner.h"

/* The cut is at the opening bracket of a top-level value that is no record itself. It may take nothing. */
recut_status json_take_documents(json_scan *j, recut_error *err);

/* Passes over members or elements that lie off the path, as many as the kernel vouches for; perhaps none. */
void json_pass_off_path(json_scan *j);

#endif
