/* Copies text up to the first byte that a form must escape or quote. */
#ifndef RECUT_RECORD_CELLS_KERNEL_H
#define RECUT_RECORD_CELLS_KERNEL_H

#include "base/bytes.h"
#include "simd/isa.h"

typedef enum { SPECIAL_IN_JSON, SPECIAL_IN_CSV, SPECIAL_IN_QUOTES, SPECIAL_IN_TSV } special_bytes;

/* Returns how many bytes it copied. Both sides are padded. */
typedef size_t copy_plain_text_kernel(slice text, special_bytes special, uint8_t *out);
DECLARE_KERNEL(copy_plain_text);

#endif
