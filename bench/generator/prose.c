#include "prose.h"

#include "../../tests/support/rng.h"

#include <stdio.h>

enum { WORDS = 20000, MOST_SYLLABLES = 4, LONGEST_SYLLABLE = 5, SEED = 1 };

static rng chance = {SEED};
static char vocabulary[WORDS][MOST_SYLLABLES * LONGEST_SYLLABLE + 1];
static char pending[64 * 1024];
static size_t pending_length;
static uint64_t flushed;
static int64_t column_room = INT64_MAX; /* in characters; below 0 while they are dropped */

static void flush(void) {
    fwrite(pending, 1, pending_length, stdout);
    flushed += pending_length;
    pending_length = 0;
}

static void put_byte(char byte) {
    column_room -= (byte & 0xC0) != 0x80;
    if (column_room < 0) {
        return;
    }
    if (pending_length == sizeof pending) {
        flush();
    }
    pending[pending_length++] = byte;
}

/* As in a language, the common words, which come first, are the short ones. */
void prose_begin(void) {
    static const char *const onsets[] = {"t", "s", "r", "n", "l", "m",  "d",  "p",  "k",
                                         "b", "g", "f", "v", "h", "st", "ch", "tr", ""};
    static const char *const rimes[] = {"a",  "e",  "i",  "o",  "u",  "an", "er",
                                        "in", "on", "es", "al", "ou", "ing"};
    for (size_t i = 0; i < WORDS; i++) {
        char *end = vocabulary[i];
        for (size_t n = between(1, i < 500 ? 2 : MOST_SYLLABLES); n > 0; n--) {
            end = stpcpy(end, RNG_PICK(&chance, onsets));
            end = stpcpy(end, RNG_PICK(&chance, rimes));
        }
    }
}

bool prose_end(void) {
    flush();
    return fflush(stdout) == 0 && ferror(stdout) == 0;
}

uint64_t bytes_written(void) {
    return flushed + pending_length;
}

size_t between(size_t least, size_t most) {
    return least + rng_below(&chance, most - least + 1);
}

size_t mostly_small(size_t least, size_t most) {
    double fraction = (double)(rng_word(&chance) >> 11) / (double)(1ULL << 53);
    return least + (size_t)(fraction * fraction * fraction * (double)(most - least + 1));
}

bool one_in(size_t odds) {
    return rng_one_in(&chance, odds);
}

void put(const char *text) {
    for (; *text != '\0'; text++) {
        put_byte(*text);
    }
}

void put_number(uint64_t number, size_t least_digits) {
    if (number >= 10 || least_digits > 1) {
        put_number(number / 10, least_digits > 0 ? least_digits - 1 : 0);
    }
    put_byte((char)('0' + number % 10));
}

void put_letters(const char *alphabet, size_t count) {
    for (size_t size = strlen(alphabet); count > 0; count--) {
        put_byte(alphabet[rng_below(&chance, size)]);
    }
}

void put_word(void) {
    put(vocabulary[mostly_small(0, one_in(2) ? WORDS / 100 : WORDS - 1)]);
}

void put_date(void) {
    put_number(between(2019, 2025), 4);
    put("-");
    put_number(between(1, 12), 2);
    put("-");
    put_number(between(1, 28), 2);
}

void put_price(void) {
    put_number(mostly_small(0, 5000), 1);
    put(".");
    put_number(between(0, 99), 2);
}

void put_sentences(size_t words, const spelling *in) {
    put_word();
    for (size_t i = 1; i < words; i++) {
        size_t turn = between(0, 99);
        put(turn < 7 ? in->line_end : turn < 15 ? ", " : turn < 20 ? ". " : " ");
        put(turn == 20 ? in->quote : turn == 21 ? in->rarity : "");
        put_word();
        put(turn == 20 ? in->quote : "");
    }
}

void put_chinese(size_t characters) {
    for (; characters > 0; characters--) {
        size_t code = one_in(12) ? 0xFF0C : 0x4E00 + 7 * mostly_small(0, 2900);
        put_byte((char)(0xE0 | code >> 12));
        put_byte((char)(0x80 | (code >> 6 & 0x3F)));
        put_byte((char)(0x80 | (code & 0x3F)));
    }
}

void begin_column(size_t width) {
    column_room = (int64_t)width;
}

void end_column(void) {
    while (column_room > 0) {
        put_byte(' ');
    }
    column_room = INT64_MAX;
}

void put_right_aligned(uint64_t number, size_t width) {
    for (uint64_t rest = number; rest >= 10; rest /= 10) {
        width--;
    }
    for (; width > 1; width--) {
        put_byte(' ');
    }
    put_number(number, 1);
}
