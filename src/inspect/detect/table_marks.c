/* The strings that may separate a table's fields or end its rows. */
#include "inspect/detect/table.h"

enum { LONGEST_RUN = 8, RUNS_TRIED = 5 };

static void add_mark(mark_list *list, slice text, bool ends_line, size_t count) {
    struct mark m = {.length = text.length + ends_line, .count = count};
    memcpy(m.bytes, text.data, text.length);
    m.bytes[text.length] = '\n';
    for (size_t i = 0; i < list->count; i++) {
        if (slice_equal(mark_text(&list->items[i]), mark_text(&m))) {
            return;
        }
    }
    if (list->count < MOST_MARKS) {
        list->items[list->count++] = m;
    }
}

static void add_if_held(mark_list *list, slice bytes, const char *const *texts) {
    for (; *texts != NULL; texts++) {
        if (holds(bytes, slice_of(*texts))) {
            add_mark(list, slice_of(*texts), false, occurrences(bytes, slice_of(*texts)));
        }
    }
}

static bool is_made_of(slice text, const char *set) {
    size_t at = 0;
    while (at < text.length && is_one_of(text.data[at], set)) {
        at++;
    }
    return at == text.length;
}

/* Brackets make a mark only around it, as in <|>. */
static bool is_markup(slice run) {
    static const char openers[] = "<[{(";
    static const char closers[] = ">]})";
    const char *opener = run.data[0] != 0 ? strchr(openers, run.data[0]) : NULL;
    size_t is_enclosed = opener != NULL && run.data[run.length - 1] == (uint8_t)closers[opener - openers];
    size_t at = is_enclosed;
    while (at < run.length - is_enclosed && !is_one_of(run.data[at], "<>[]{}()'`\x1b")) {
        at++;
    }
    return at < run.length - is_enclosed || (run.length == 2 && is_enclosed && run.data[0] != '<');
}

/* Not empty fields, nor a piece of a path, a comment, a number or a sentence. */
static bool may_be_mark(slice run) {
    return run.length >= 2 && run.length <= LONGEST_RUN && !is_made_of(run, ",;\t.-=") && !is_markup(run) &&
           !holds(run, slice_of("/")) && (!holds(run, slice_of("\t")) || starts_with(run, slice_of("\t|"))) &&
           !is_one_of(run.data[0], "\\.)?");
}

static void add_commonest_runs(slice bytes, mark_list *list) {
    histogram runs = {.count = 0};
    for (size_t at = 0; at < bytes.length; at++) {
        while (at < bytes.length && is_one_of(bytes.data[at], ".)?")) {
            at++; /* these end a value */
        }
        slice run = {bytes.data + at, 0};
        for (; at < bytes.length && is_symbol(bytes.data[at]); at++) {
            run.length++;
        }
        if (may_be_mark(run)) {
            histogram_add(&runs, run);
        }
    }
    histogram_sort(&runs);
    for (size_t i = 0; i < min_size(runs.count, RUNS_TRIED) && runs.items[i].count >= 2; i++) {
        add_mark(list, runs.items[i].text, false, runs.items[i].count);
    }
}

/* ESC starts a colour. */
static void add_control_codes(slice bytes, mark_list *list) {
    size_t counts[0x80] = {0};
    for (size_t i = 0; i < bytes.length; i++) {
        counts[bytes.data[i] & 0x7F] += is_control_code(bytes.data[i]);
    }
    for (size_t code = 0, added = 0; code < COUNT_OF(counts) && added < RUNS_TRIED; code++) {
        if (counts[code] >= 2 && code != 0x1B) {
            add_mark(list, (slice){&(uint8_t){(uint8_t)code}, 1}, false, counts[code]);
            added++;
        }
    }
}

void table_find_separators(const text_sample *s, bool only_usual, mark_list *found) {
    slice bytes = first_bytes_of(s, 4 * GLANCE_BYTES).bytes;
    add_if_held(found, bytes, NAMES(",", "\t", ";", "|"));
    if (!only_usual) {
        add_control_codes(bytes, found);
        add_commonest_runs(bytes, found);
        add_if_held(
            found, bytes,
            NAMES("~", "^", "¦", "§", "¬", "þ", "│", "｜", "<SEP>", ":", "*", "#", "@", "!", "$", " "));
    }
}

/* An empty last field adds a separator to the symbols that end a line, so their common end is the mark. */
static void add_line_tail(const text_sample *s, mark_list *list) {
    histogram tails = {.count = 0};
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line);) {
        for (size_t length = 1;
             length <= min_size(line.length, LONGEST_RUN) && is_symbol(line.data[line.length - length]);
             length++) {
            histogram_add(&tails, slice_from(line, line.length - length));
        }
    }
    histogram_sort(&tails);
    for (size_t i = 0, added = 0; i < tails.count && added < RUNS_TRIED && tails.items[i].count >= 2; i++) {
        slice tail = tails.items[i].text;
        if (tail.length > 1 ? may_be_mark(tail)
                            : is_control_code(tail.data[0]) || is_one_of(tail.data[0], "|~^$#@")) {
            add_mark(list, tail, true, tails.items[i].count);
            added++;
        }
    }
}

void table_find_row_ends(const text_sample *s, mark_list *found) {
    text_sample part = first_bytes_of(s, 4 * GLANCE_BYTES);
    add_line_tail(&part, found);
    add_if_held(found, part.bytes, NAMES("<EOR>\n", "<EOL>\n", "<EOR>", "<EOL>", "~"));
    add_control_codes(part.bytes, found);
    add_commonest_runs(part.bytes, found);
}
