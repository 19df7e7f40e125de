/* A sparse index of each run, by which a merge is cut into ranges of keys.
 *
 * An entry is itself a pair in the format for runs, so the indexes are runs too, and can be merged. Its value
 * is an offset in its run. Its key and place make a bound: no pair before that offset ranks above it, and
 * none from there on ranks below it.
 *
 *   between two keys   the shortest start of the higher key that exceeds the lower, and the place {0, 0}
 *   within one key     that key, and the rank of the next pair's place
 *
 * Entries only save time. Where they would be long there are fewer, or none. */
#ifndef RECUT_SHUFFLE_RUN_INDEX_H
#define RECUT_SHUFFLE_RUN_INDEX_H

#include "shuffle/block.h"
#include "shuffle/runs.h"

typedef struct {
    runs pairs;
    runs index; /* empty if GAP is 0 */
    size_t gap; /* the fewest bytes of pairs between two entries */
} indexed_runs;

/* A place as an entry has it, which leaves {0, 0} to rank below every pair of its key. */
static inline shuffle_place place_rank(shuffle_place place) {
    return (shuffle_place){place.major + 1, place.minor};
}

static inline uint64_t index_entry_offset(pair entry) {
    uint64_t offset;
    memcpy(&offset, pair_value(entry).data, sizeof offset);
    return offset;
}

/* None yet, for up to WRITERS threads. */
indexed_runs indexed_runs_for(const shuffle_plan *plan, size_t gap, size_t writers);

/* Makes the entries of a block in the format for runs. Any threads may at once. */
recut_status indexed_runs_prepare(const indexed_runs *r, sorted_block *block, recut_error *err);

/* As runs_write, for a block that was prepared. It is left clear. */
recut_status indexed_runs_write(indexed_runs *r, size_t partition, sorted_block *block, recut_error *err);
recut_status indexed_runs_end_run(indexed_runs *r, recut_error *err);

void indexed_runs_free(indexed_runs *r);

#endif
