/* Plan tasks and splits as the bytes that Java carries between processes: a version word, the plain
 * struct, and then a split's window. They are not stored, so only the release that made them reads them. */
#ifndef RECUT_PLAN_WIRE_H
#define RECUT_PLAN_WIRE_H

#include "base/bytes.h"

/* Replaces what WIRE holds. */
recut_status wire_encode(const void *plain, size_t size, slice tail, buffer *wire, recut_error *err);

/* Fails with RECUT_USAGE if another release made WIRE. *TAIL borrows from WIRE. */
recut_status wire_decode(slice wire, void *plain, size_t size, slice *tail, recut_error *err);

#endif
