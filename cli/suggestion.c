#include "suggestion.h"

#include <ctype.h>

enum { LONGEST_WORD = 32 };

/* The fewest insertions, deletions, replacements and swaps of neighbours, whatever the case of A. */
static size_t edit_distance(slice a, slice b) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = min_size(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = min_size(best, cost[i - 1][j - 1] + (tolower(a.data[i - 1]) != b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1]) {
                best = min_size(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a.length][b.length];
}

void suggestion_offer(suggestion *s, const char *word) {
    slice known = slice_of(word);
    if (max_size(s->typed.length, known.length) > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(s->typed, known);
    size_t shorter = min_size(s->typed.length, known.length);
    bool one_starts_the_other = shorter >= 3 && memcmp(s->typed.data, word, shorter) == 0;
    bool near = distance <= (shorter + 1) / 3 || one_starts_the_other;
    if (near && (s->word == NULL || distance < s->distance)) {
        s->word = word;
        s->distance = distance;
    }
}
