/* Hints that other options would suit a file better. They come from the detectors of `inspect`, which see
 * only the first bytes of a reading's first file, as those pass by. */
#ifndef RECUT_READER_HINTS_H
#define RECUT_READER_HINTS_H

#include "reader/range.h"

/* One for each open file. Starts as all zeros. */
typedef struct {
    buffer bytes;
    bool is_done;
} hint_sample;

/* Takes a file's accepted results in order. Fails only for memory. */
recut_status hints_take(hint_sample *h, const read_config *config, const scan_result *accepted,
                        recut_error *err);

/* If CONFIG has failed to open for lack of an option, adds what the file at PATH suggests to ERR. */
void hints_add_to_refusal(const read_config *config, const char *path, recut_error *err);

#endif
