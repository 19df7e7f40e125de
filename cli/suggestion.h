/* Finds the word that a mistyped one was meant to be. */
#ifndef RECUT_CLI_SUGGESTION_H
#define RECUT_CLI_SUGGESTION_H

#include "base/bytes.h"

/* Set TYPED, leave the rest zero, and offer each known word. */
typedef struct {
    slice typed;
    const char *word; /* the nearest so far; NULL if none is near */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *s, const char *word);

#endif
