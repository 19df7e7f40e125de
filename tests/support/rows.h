/* Table tests of the framings. A row says what a file must give. It is read with and without rejects, at
 * every split size, by every route, on every kernel, and then behind padding at every alignment to a block.
 */
#ifndef RECUT_TESTS_SUPPORT_ROWS_H
#define RECUT_TESTS_SUPPORT_ROWS_H

#include "support/generate.h"

typedef struct {
    uint64_t offset, line;
    const char *text;
    const char *reason; /* words in it */
} expected_stretch;

/* It describes the reading with rejects. The one without must fail at the first stretch, for its reason. */
typedef struct {
    const char *name, *options, *input;
    const char *records[8];
    expected_stretch bad[4];
    /* Words in the failure without rejects, if that comes later: damage may first leave a valid value. */
    const char *fails_later;
    const char *header;
    const char *warns; /* a warning's code in brackets, or words in it; NULL if there must be none */
    recut_status fails;
    const char *says; /* the same for the failure */
} framing_row;

void check_rows(const file_kind *kind, const framing_row *rows, size_t count);

/* Reads BYTES whole on every kernel. Of ROW, only the name and the options count. */
void check_every_kernel(const framing_row *row, slice bytes, bool rejects);

#endif
