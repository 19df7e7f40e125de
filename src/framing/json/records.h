/* Takes JSON records: by the kernel while it has no doubt, else a byte at a time. */
#ifndef RECUT_FRAMING_JSON_RECORDS_H
#define RECUT_FRAMING_JSON_RECORDS_H

#include "framing/json/scanner.h"

recut_status json_take_records(json_scan *j, recut_error *err);

/* Takes a comma or the closing bracket of the array or object of records. */
recut_status json_take_punctuation(json_scan *j, recut_error *err);

#endif
