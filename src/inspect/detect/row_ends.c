/* The strings that may end a table's rows. */
#include "inspect/detect/table.h"

enum { TRIED_OF_EACH_KIND = 4 };

static void add_row_end(row_end_list *list, slice text, bool ends_line, size_t count) {
    struct row_end end = {.length = text.length + ends_line, .count = count};
    memcpy(end.bytes, text.data, text.length);
    end.bytes[text.length] = '\n';
    if (count >= 2 && list->count < COUNT_OF(list->items)) {
        list->items[list->count++] = end;
    }
}

static void add_commonest(const histogram *sorted, bool ends_line, row_end_list *list) {
    for (size_t i = 0; i < min_size(sorted->count, TRIED_OF_EACH_KIND); i++) {
        add_row_end(list, sorted->items[i].text, ends_line, sorted->items[i].count);
    }
}

/* An empty last field adds a separator to the symbols that end a line, so their common end is the mark. */
static void add_line_tails(const text_sample *s, row_end_list *list) {
    histogram tails = {.count = 0};
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line);) {
        for (size_t length = 1; length <= min_size(line.length, LONGEST_SYMBOL_RUN); length++) {
            slice tail = slice_from(line, line.length - length);
            if (slice_equal(tail, slice_of("<EOR>")) || slice_equal(tail, slice_of("<EOL>")) ||
                (length > 1 ? is_made_of_symbols(tail) && symbol_run_may_be_mark(tail)
                            : is_control_code(tail.data[0]) || is_one_of(tail.data[0], "|~^$#@"))) {
                histogram_add(&tails, tail);
            }
        }
    }
    histogram_sort(&tails);
    add_commonest(&tails, true, list);
}

/* ESC starts a colour. */
static void add_control_codes(slice bytes, row_end_list *list) {
    histogram codes = {.count = 0};
    for (const uint8_t *at = bytes.data; at < bytes.data + bytes.length; at++) {
        if (is_control_code(*at) && *at != 0x1B) {
            histogram_add(&codes, (slice){at, 1});
        }
    }
    histogram_sort(&codes);
    add_commonest(&codes, false, list);
}

void find_row_ends(const text_sample *s, row_end_list *found) {
    text_sample part = first_bytes_of(s, 4 * GLANCE_BYTES);
    add_line_tails(&part, found);
    for (const char *const *word = NAMES("<EOR>", "<EOL>", "~"); *word != NULL; word++) {
        add_row_end(found, slice_of(*word), false, occurrences(part.bytes, slice_of(*word)));
    }
    add_control_codes(part.bytes, found);
    histogram runs = {.count = 0};
    symbol_runs_count(part.bytes, &runs);
    add_commonest(&runs, false, found);
}
