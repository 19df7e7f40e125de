/* What a key comes to if it may match any number of times: where names repeat, or under a *. */
#ifndef RECUT_RECORD_MATCHES_H
#define RECUT_RECORD_MATCHES_H

#include "record/key_list.h"
#include "record/path_walk.h"

/* One key's working memory. Starts as all zeros. */
typedef struct {
    buffer fields, text;
} match_room;

/* KEY is a path, which W has just sought. *FOUND lasts until ROOM is used again. Unless the list keeps
 * elements, whatever makes the record bad is found here, and not when the field is decoded. */
recut_status matches_to_field(const key_list *list, const record_key *key, path_walk *w, match_room *room,
                              field *found, recut_error *err);

#endif
