/* Reports damaged JSON, and puts the scan in the state in which it resumes. */
#ifndef RECUT_FRAMING_JSON_FAULTS_H
#define RECUT_FRAMING_JSON_FAULTS_H

#include "framing/json/scanner.h"

/* Shows the bytes around the fault, from the start of its word. */
recut_status json_describe(const scan *s, size_t begin, json_extent fault, bad_stretch *bad);

recut_status json_take_bad_record(json_scan *j, bad_stretch bad, size_t wasted, recut_error *err);

/* The rest of the top-level value is given up, unless the damage is a STRAY part of none. */
recut_status json_take_bad_surroundings(json_scan *j, bad_stretch bad, bool stray, recut_error *err);

#endif
