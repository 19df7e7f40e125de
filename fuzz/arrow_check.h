/* What Arrow's columnar format and its C interface demand of a batch. */
#ifndef RECUT_FUZZ_ARROW_CHECK_H
#define RECUT_FUZZ_ARROW_CHECK_H

#include <recut/table.h>

/* Each aborts with a finding. They read every buffer to its end, so the address sanitizer finds a short one.
 */
void check_arrow_schema(const struct ArrowSchema *type);
void check_arrow_array(const struct ArrowSchema *type, const struct ArrowArray *array);

#endif
