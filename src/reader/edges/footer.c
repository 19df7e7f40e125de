/* Totals, trailers and remarks under the last row of data. */
#include "base/ascii.h"
#include "base/tally.h"
#include "reader/edges/judge.h"
#include "reader/edges/trailer_text.h"

#include <math.h>

/* The rows that are taken for data. */
typedef struct {
    const edge_table *table;
    size_t first, end;
} table_body;

/* How one row differs from them. The counts are of columns. */
typedef struct {
    size_t filled, words, numbers;
    size_t always_filled, lacking; /* in every row of the body; and of those, not in this one */
    size_t words_for_numbers, numbers_for_words;
    size_t labels, loose_labels;    /* such as "Total", and such as "Total for May" */
    size_t sums, wrong_sums, large; /* its number is the column's sum, is not, or is at least that */
    size_t most_summed;
    slice word; /* the first */
} row_shape;

static const char *const total_words[] = {
    "total",  "totals", "grand total", "sum",  "summe", "gesamt", "insgesamt", "totaal", "totale", "totalt",
    "totaux", "Итого",  "Всего",       "合计", "总计",  "合計",   "總計",      "합계",   NULL};

static bool is_total_label(slice text) {
    while (text.length > 0 && is_one_of(text.data[text.length - 1], ":*. ")) {
        text.length--;
    }
    return is_listed(text, total_words);
}

static bool has_label_above(const table_body *b, size_t column) {
    for (size_t row = b->first; row < b->end; row++) {
        if (is_total_label(edge_cell_at(b->table, row, column)->text)) {
            return true;
        }
    }
    return false;
}

static void weigh_number(const table_body *b, size_t column, double number, column_habits h, row_shape *s) {
    /* A first column is mostly one of ids, which rise, and 1 and 2 make 3. */
    if (h.nonzero < (column > 0 ? 2 : 3) || h.numbers < h.filled) {
        return;
    }
    bool is_sum = !b->table->rows->has_omitted && number != 0 && fabs(number - h.sum) <= 1e-9 * fabs(h.sum);
    s->sums += is_sum;
    s->wrong_sums += !is_sum;
    s->large += is_sum || (column > 0 && number != 0 && fabs(number) >= fabs(h.sum));
    s->most_summed = is_sum ? max_size(s->most_summed, h.nonzero) : s->most_summed;
}

static row_shape shape_of(const table_body *b, size_t row) {
    row_shape s = {0};
    for (size_t i = 0; i < b->table->width; i++) {
        const edge_cell *cell = edge_cell_at(b->table, row, i);
        const column_habits h = habits_of(b->table, i, b->first, b->end);
        const bool is_always_filled = h.filled > 0 && h.filled == b->end - b->first;
        s.always_filled += is_always_filled;
        s.lacking += is_always_filled && cell->text.length == 0;
        s.filled += cell->look != LOOKS_MISSING;
        if (cell->look == LOOKS_NUMBER) {
            s.numbers++;
            s.numbers_for_words += h.filled > 0 && h.words == h.filled;
            weigh_number(b, i, cell->number, h, &s);
        } else if (cell->look == LOOKS_WORD) {
            s.word = s.words++ == 0 ? cell->text : s.word;
            s.words_for_numbers += is_typed(h);
            /* In a column of categories, the total is one of them. */
            if ((mentions_one_of(cell->text, total_words) ||
                 is_listed(cell->text, NAMES("all", "overall", "world"))) &&
                !has_label_above(b, i)) {
                *(is_total_label(cell->text) ? &s.labels : &s.loose_labels) += 1;
            }
        }
    }
    return s;
}

static bool is_sparse(const row_shape *s) {
    return s->lacking > 0 && 2 * s->lacking >= s->always_filled;
}

static bool is_total(const row_shape *s) {
    enum { NO_CHANCE = 6 };
    if (s->numbers == 0 || s->words > max_size(s->labels + s->loose_labels, 1)) {
        return false;
    }
    bool stands_out = s->lacking > 0 || s->words_for_numbers > 0;
    return s->labels > 0 || (s->loose_labels > 0 && (s->sums > 0 || (stands_out && s->large > 0))) ||
           (s->large > 0 && is_sparse(s) && s->filled == s->numbers) || (s->sums > 0 && stands_out) ||
           (s->wrong_sums == 0 && s->sums * s->most_summed >= NO_CHANCE);
}

static bool is_mentioned_above(const table_body *b, const char *const *words) {
    for (size_t row = b->first; row < b->end; row++) {
        if (mentions_one_of(edge_text(b->table, row), words)) {
            return true;
        }
    }
    return false;
}

static bool is_trailer(const table_body *b, size_t row, const row_shape *s) {
    const char *const *tags = NAMES("trl", "tlr", "trlr", "trailer", "footer", "eof", "end");
    const char *const *counted =
        NAMES("rows", "records", "count", "row", "record", "rowcount", "recordcount");
    const edge_table *t = b->table;
    const slice text = edge_text(t, row);
    const trailer_counts counts = counts_before(t, b->first, b->end, row);
    const bool has_count = trailer_text_counts(text, counts);
    const bool has_tag = is_listed(first_word_of(text), tags) && !is_mentioned_above(b, tags);
    if (has_tag && (edge_row_at(t->rows, row)->is_bad ||
                    (!counts.are_known && text.length > 0 && is_letter(text.data[0]) &&
                     s->numbers + 1 >= s->filled && trailer_text_has_number(text)))) {
        return true;
    }
    if (t->width <= 1 || edge_row_at(t->rows, row)->is_bad) {
        const bool says_so = (mentions_one_of(text, tags) && !is_mentioned_above(b, tags)) ||
                             (mentions_one_of(text, counted) && !is_mentioned_above(b, counted));
        return (has_count && says_so && (has_tag || b->end > b->first + 1)) ||
               (has_tag && s->words_for_numbers > 0);
    }
    if (!has_tag && memchr(text.data, '\n', text.length) != NULL) {
        return false;
    }
    const bool is_misshapen = is_sparse(s) || t->fields[row] < t->fields[b->first];
    const edge_cell *lead = edge_cell_at(t, row, 0);
    const bool has_odd_lead = lead->look == LOOKS_WORD && is_typed(habits_of(t, 0, b->first, b->end));
    const bool leads_with_nines = lead->text.length > 0 && lead->text.data[0] == '9' && lead->number >= 9 &&
                                  memcmp(lead->text.data, lead->text.data + 1, lead->text.length - 1) == 0;
    if (has_count &&
        (has_tag || has_odd_lead || (is_misshapen && (lead->look == LOOKS_WORD || leads_with_nines)))) {
        return true;
    }
    return (has_tag && (is_misshapen || s->words_for_numbers > 0)) ||
           (has_odd_lead && s->numbers > 0 && (is_misshapen || s->numbers_for_words > 0)) ||
           (s->filled == 1 && is_misshapen && mentions_one_of(text, counted) &&
            trailer_text_has_number(text));
}

static bool is_remark(const row_shape *s) {
    return s->filled == 1 && s->words == 1 && s->lacking > 0 && s->lacking + 1 >= s->always_filled;
}

/* A name alone may be a row whose values are not known. */
static bool is_plain_remark(const row_shape *s) {
    size_t spaces = 0;
    for (size_t i = 0; i < s->word.length; i++) {
        spaces += s->word.data[i] == ' ';
    }
    return is_remark(s) &&
           (s->words_for_numbers > 0 || holds(s->word, slice_of(": ")) || (spaces >= 3 && s->lacking >= 2));
}

/* A message names the row of the highest kind. */
typedef enum { NOT_PLAIN, REMARK, TOTAL, TRAILER } row_kind;

/* Whether every row under the body may belong to a footer, and one plainly does. */
static bool is_footer(const table_body *b, const char **kind, size_t *shown) {
    static const char *const kinds[] = {[REMARK] = "a remark", [TOTAL] = "a total", [TRAILER] = A_TRAILER};
    row_kind best = NOT_PLAIN;
    for (size_t row = b->table->count; row-- > b->end;) {
        const row_shape s = shape_of(b, row);
        const bool is_last = row + 1 == b->table->count;
        const row_kind rank = is_total(&s)             ? TOTAL
                              : is_trailer(b, row, &s) ? (is_last ? TRAILER : REMARK)
                              : is_plain_remark(&s)    ? REMARK
                                                       : NOT_PLAIN;
        if (rank == NOT_PLAIN && !is_remark(&s) && !edge_row_is_rule(b->table, row)) {
            return false;
        }
        if (rank > best) {
            best = rank;
            *shown = row;
        }
    }
    *kind = kinds[best];
    return best != NOT_PLAIN;
}

/* Each try takes one more row from the body. A footer's earlier rows may hide that its later ones differ. */
size_t find_footer(const edge_table *t, size_t first, const char **kind, size_t *shown) {
    enum { MOST_ROWS = 12 };
    const size_t rows = t->count - first;
    *kind = NULL;
    for (size_t taken = min_size(rows > 1 ? rows - 1 : rows, MOST_ROWS); taken > 0; taken--) {
        /* A few rows say too little of what is usual to outvote more. */
        if ((taken <= 2 || 2 * taken <= rows + 1) &&
            is_footer(&(table_body){t, first, t->count - taken}, kind, shown)) {
            return taken;
        }
    }
    *kind = NULL;
    return 0;
}
