/* The order of sort -n. */
#ifndef RECUT_VERBS_NUMBER_H
#define RECUT_VERBS_NUMBER_H

#include "base/bytes.h"

/* Appends, as an order-preserving key, the number that TEXT starts with: blanks, a sign, digits and a
 * fraction, each optional, and an exponent too if TEXT is a JSON number. No number at all is 0. */
recut_status append_leading_number(slice text, bool is_json_number, buffer *key, recut_error *err);

#endif
