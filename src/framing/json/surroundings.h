/* Walks what surrounds the records, token by token, and follows the path through it. */
#ifndef RECUT_FRAMING_JSON_SURROUNDINGS_H
#define RECUT_FRAMING_JSON_SURROUNDINGS_H

#include "framing/json/scanner.h"

/* Takes a token that is no part of a record; of a string, only the opening quote. */
recut_status json_take_token(json_scan *j, recut_error *err);
recut_status json_pass_string(json_scan *j, recut_error *err);

#endif
