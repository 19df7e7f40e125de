/* Reports damaged JSON, and puts the scan in the state in which it resumes. */
#ifndef RECUT_FRAMING_JSON_FAULTS_H
#define RECUT_FRAMING_JSON_FAULTS_H

#include "framing/json/lookahead.h"
#include "framing/json/scanner.h"

/* Shows the bytes around the fault, from the start of its word. */
recut_status json_describe(const json_scan *j, size_t begin, json_extent fault, bad_stretch *bad);

recut_status json_take_bad_record(json_scan *j, bad_stretch bad, size_t wasted, recut_error *err);

/* The record at the cut starts with a valid value, which ends at END and has drawn VERDICT. */
recut_status json_take_false_record(json_scan *j, value_verdict verdict, size_t end, recut_error *err);

/* The rest of the top-level value, if one is open, is given up. */
recut_status json_take_bad_surroundings(json_scan *j, bad_stretch bad, recut_error *err);

/* Sets aside the comment at the cut, and nothing else. *TAKEN is false if there is none to set aside. */
recut_status json_take_comment(json_scan *j, bool *taken, recut_error *err);

#endif
