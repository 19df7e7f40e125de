/* All that one reading of one file comes to, whether the product or a reference did the reading. */
#ifndef RECUT_TESTS_SUPPORT_OUTCOME_H
#define RECUT_TESTS_SUPPORT_OUTCOME_H

#include "base/bytes.h"

/* A record or a bad stretch. A record's number is its place in the list. */
typedef struct {
    uint64_t offset, length, line;
} extent;

/* Starts as all zeros. */
typedef struct {
    buffer records, stretches; /* of extent */
    size_t unlisted;           /* records that were only counted */
    buffer header, sep;        /* of a CSV file */
    recut_status status;
    uint64_t offset, line; /* of the failure, if its line is not 0 */
    bool may_be_limit;     /* a reference's bad record could be reported by the limit that it runs into */
    bool stops_at_damage;  /* a reference has given as a failure what the product must set aside */
    bool may_warn;         /* the number of warnings is not known */
    size_t warnings;
    buffer reasons;  /* one line for each stretch; references give none */
    buffer messages; /* the warnings and the failure; likewise */
} outcome;

static inline size_t extent_count(const buffer *list) {
    return list->length / sizeof(extent);
}

static inline extent extent_at(const buffer *list, size_t index) {
    return ((const extent *)(const void *)list->data)[index];
}

/* These abort if memory is short. A NUL follows what they have added. */
void add_bytes(buffer *b, const void *bytes, size_t length);
void add_text(buffer *b, const char *text);
void add_repeated(buffer *b, const char *text, size_t times);
#define ADD_FORMATTED(b, ...) must(buffer_printf(b, &(recut_error){0}, __VA_ARGS__))
void must(recut_status status);

static inline const char *text_of(const buffer *b) {
    return b->data != NULL ? (const char *)b->data : "";
}

/* Each returns whether the two agree, and if not adds the first difference to COMPLAINT. */
bool extents_agree(const char *noun, const buffer *expected, const buffer *actual, buffer *complaint);
bool outcomes_agree(const outcome *expected, const outcome *actual, buffer *complaint);
bool wordings_agree(const outcome *expected, const outcome *actual, buffer *complaint);

void outcome_free(outcome *o);

#endif
