/* Where a bad stretch of JSON ends. */
#ifndef RECUT_TESTS_REFERENCE_JSON_RECOVERY_H
#define RECUT_TESTS_REFERENCE_JSON_RECOVERY_H

#include "reference/walk.h"

typedef struct {
    size_t at;
    bool closed; /* the value came to its end; otherwise a line or the file's end cut it short */
} resumption;

/* CLOSER would close the container that the record is in; it is END at the top level. */
resumption after_bad_record(const walk *w, size_t begin, int closer, bool among_records);

/* DEPTH containers are open at AT. */
size_t after_bad_surroundings(const walk *w, size_t at, size_t depth, bool in_string);

size_t after_stray_punctuation(const walk *w, size_t at);

#endif
