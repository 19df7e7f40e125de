/* Seeded pieces of text, written to standard output. */
#ifndef RECUT_BENCH_PROSE_H
#define RECUT_BENCH_PROSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void prose_begin(void);

/* Writes out what is left, and returns false if any write failed. */
bool prose_end(void);

uint64_t bytes_written(void);

size_t between(size_t least, size_t most);

/* Likewise, but small values are far more common than large ones. */
size_t mostly_small(size_t least, size_t most);

bool one_in(size_t odds);

void put(const char *text);
void put_number(uint64_t number, size_t least_digits);
void put_letters(const char *alphabet, size_t count);
void put_word(void);
void put_date(void);
void put_price(void);

/* How a format spells what is special in its text. */
typedef struct {
    const char *line_end, *quote, *rarity;
} spelling;

/* Words, with a line end, a quotation, a comma or a rarity here and there. */
void put_sentences(size_t words, const spelling *in);

void put_chinese(size_t characters);

/* What is put between these is cut or padded with spaces to WIDTH characters. */
void begin_column(size_t width);
void end_column(void);

void put_right_aligned(uint64_t number, size_t width);

#define PUT_ONE_OF(...)                                                                                      \
    do {                                                                                                     \
        static const char *const choices_[] = {__VA_ARGS__};                                                 \
        put(choices_[mostly_small(0, sizeof choices_ / sizeof *choices_ - 1)]);                              \
    } while (0)

#endif
