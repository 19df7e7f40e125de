/* The option "each". Items take the place of records as soon as those are found, so all that follows, from
 * their numbers on, treats them as records. Only three things tell them apart: keys that start with ../, the
 * cuts, which stay between records, and a bad item, which makes its whole record bad. */
#ifndef RECUT_READER_EACH_H
#define RECUT_READER_EACH_H

#include "base/name_list.h"
#include "fields/items.h"
#include "framing/findings.h"
#include "reader/batch.h"

/* All zeros without the option. */
typedef struct {
    const field_syntax *record_syntax; /* the framing has that of the items */
    field_path path;
} item_path;

/* F has just been given its syntax. Close *EACH even after a failure. */
recut_status item_path_open(framing *f, item_path *each, recut_error *err);
void item_path_close(item_path *each);

/* Replaces the spans of FOUND, which lie in BYTES, by those of their items. ITEMS gets the holders, and keeps
 * the spans of the records. A record that cannot be taken apart moves to the bad stretches. */
recut_status items_replace_records(const item_path *each, const input *in, const uint8_t *bytes,
                                   findings *found, item_list *items, recut_error *err);

/* Whether a reading has met the path, and until it has, the paths that it met instead. Starts as zeros. */
typedef struct {
    path_reach reach;
    uint64_t records, sampled_bytes;
    name_list others;
} item_census;

/* Call it for each batch, in order. */
recut_status item_census_add(item_census *c, const item_path *each, const batch *b, recut_error *err);

/* After the last batch of the last file: refuses a path that no record had. */
recut_status item_census_finish(const item_census *c, const item_path *each, const framing *f, bool silent,
                                recut_error *err);

void item_census_free(item_census *c);

#endif
