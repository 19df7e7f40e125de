/* Rows of units or dashes under the header. */
#include "base/ascii.h"
#include "base/tally.h"
#include "reader/edges/judge.h"

static bool is_plainly_unit(slice text) {
    return is_one_of(text.data[0], "([") || holds(text, slice_of("°")) ||
           is_listed(text, NAMES("unit", "units", "%", "$", "£", "€", "usd", "eur", "gbp", "mm", "cm", "m",
                                 "km", "mg", "g", "kg", "ml", "s", "ms", "min", "m/s", "km/h", "mg/l", "degc",
                                 "hpa", "kpa", "kwh", "ppm", "years", "text", "string"));
}

/* As a value does that is out of range, mistyped or not known. */
static bool may_be_value(slice text) {
    return is_one_of(text.data[0], "<>~+-") || (is_digit(text.data[0]) && !holds(text, slice_of("/"))) ||
           is_listed(text,
                     NAMES("unknown", "missing", "nd", "n.a.", "nil", "tbd", "error", "..", "...", "*", "x"));
}

/* It has words where the rows from FIRST to END have numbers, and nothing else in it speaks for data. */
static bool holds_units(const edge_table *t, size_t row, size_t first, size_t end) {
    size_t words = 0;
    size_t plain = 0;
    bool words_differ = false;
    bool has_text = false;
    slice word = {0};
    for (size_t i = 0; i < t->width; i++) {
        const edge_cell *cell = edge_cell_at(t, row, i);
        if (cell->look == LOOKS_MISSING) {
            continue;
        }
        if (cell->look != LOOKS_WORD) {
            return false;
        }
        if (!is_typed(habits_of(t, i, first, end))) {
            has_text |= !is_plainly_unit(cell->text);
        } else if (!may_be_value(cell->text)) {
            words_differ |= words++ > 0 && !slice_equal(word, cell->text);
            plain += is_plainly_unit(cell->text);
            word = cell->text;
        }
    }
    return words > 0 && (plain == words || words_differ || (words == 1 && !has_text));
}

size_t find_subheader(const edge_table *t, size_t end, const char **kind, size_t *shown) {
    enum { MOST_ROWS = 3 };
    *shown = 0;
    for (size_t rows = min_size(end, MOST_ROWS); rows > 0; rows--) {
        size_t row = 0;
        while (row < rows && !edge_row_at(t->rows, row)->is_bad &&
               (edge_row_is_rule(t, row) || holds_units(t, row, rows, end))) {
            row++;
        }
        if (row == rows) {
            *kind = edge_row_is_rule(t, 0) ? "dashes" : "units or more names";
            return rows;
        }
    }
    return 0;
}
