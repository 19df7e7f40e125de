/* A growing list of strings that it owns, fit to be a child's arguments or environment. */
#ifndef RECUT_HADOOP_STREAMING_WORDS_H
#define RECUT_HADOOP_STREAMING_WORDS_H

#include "base/bytes.h"

/* All zeros is an empty list. The strings never move, and a NULL follows the last. */
typedef struct {
    ARRAY_OF(char *) pointers;
} words;

static inline char **words_array(const words *w) {
    return w->pointers.items;
}

static inline size_t words_count(const words *w) {
    return ARRAY_COUNT(w->pointers);
}

static inline char *words_last(const words *w) {
    return words_array(w)[words_count(w) - 1];
}

recut_status words_add(words *w, const char *text, size_t length, recut_error *err);
recut_status words_printf(words *w, recut_error *err, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds the pieces of TEXT that lie between any of SEPARATORS, but for the empty ones. */
recut_status words_add_pieces(words *w, const char *text, const char *separators, recut_error *err);

/* In byte order. */
void words_sort(words *w);

void words_free(words *w);

#endif
