/* The records of one mapper, between their acceptance and its reading them. */
#ifndef RECUT_JOB_MAP_INPUT_H
#define RECUT_JOB_MAP_INPUT_H

#include "job/plan.h"
#include "job/spool.h"
#include "source/file_facts.h"

/* A path, and the file that it led to before any reading began. */
typedef struct {
    const char *path; /* borrowed; NULL if it cannot be opened again */
    file_facts facts;
} file_origin;

file_origin file_origin_of(const char *path);

/* A split of a file that can be read again holds only where its records are; any other holds a copy of them.
 */
typedef struct {
    input input; /* with a name and header of its own */
    split_bounds bounds;
    buffer heading; /* what the mapper reads first */
    uint64_t first_number, count;
    uint64_t first_offset, end_offset; /* of the records' bytes */
    size_t longest_batch;

    file_origin origin; /* without a path if the split holds copies */
    cut from;
    spool copies;
} map_input;

/* For records of B's input from the one at FROM, which may be B's count if there will be none.
 * Free *MADE even after a failure. */
recut_status map_input_make(const batch *b, size_t from, file_origin origin, map_input **made,
                            recut_error *err);

/* Adds records [FROM, TO) of B. LINES belongs to B. */
recut_status map_input_add(map_input *s, const batch *b, size_t from, size_t to, line_finder *lines,
                           recut_error *err);

typedef recut_status map_input_taker(void *context, const batch *b, size_t from, size_t to, recut_error *err);

/* Gives TAKE the records that were added, in order, as R first read them; or fails if the file has changed.
 */
recut_status map_input_read(map_input *s, const read_config *r, map_input_taker *take, void *context,
                            recut_error *err);

/* Accepts NULL. */
void map_input_free(map_input *s);

#endif
