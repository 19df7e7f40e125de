/* The text of a logfmt field that is encoded. */
#ifndef RECUT_FIELDS_LOGFMT_TEXT_H
#define RECUT_FIELDS_LOGFMT_TEXT_H

#include "base/bytes.h"
#include "simd/isa.h"

/* Of one pair, the value; of a record, its words. Returns the length, which is at most that of ENCODED. */
size_t logfmt_decode(isa kernel, slice encoded, uint8_t *out);

#endif
