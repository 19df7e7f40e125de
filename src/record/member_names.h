/* The names in a CSV header, made distinct so that they can name the members of a JSON object. */
#ifndef RECUT_RECORD_MEMBER_NAMES_H
#define RECUT_RECORD_MEMBER_NAMES_H

#include "framing/framing.h"

typedef struct {
    buffer text;           /* each name as a JSON string and a colon */
    ARRAY_OF(size_t) ends; /* of size_t: where each ends in TEXT */
} member_names;

/* A repeat gets _2, _3 and so on, passing over names that the header has itself. HEADER's values are valid
 * UTF-8. *NAMES starts as all zeros, and is freed even after a failure. */
recut_status member_names_make(const framing *f, slice header, member_names *names, recut_error *err);

static inline slice member_name(const member_names *names, size_t column) {
    const size_t *ends = names->ends.items;
    size_t begin = column > 0 ? ends[column - 1] : 0;
    return (slice){names->text.data + begin, ends[column] - begin};
}

void member_names_free(member_names *names);

#endif
