/* Records without fields that end in a mark: a line of its own, an empty line or a control code. */
#include "inspect/detect/table.h"

#include <stdio.h>

enum { LONGEST_LABEL = 32, LONGEST_RULE = 100 };

static void propose_ending(proposal_list *list, const char *kind, int score, slice ending, const char *why) {
    proposal p = {.kind = kind, .score = score};
    propose_bytes(&p, "record-delimiter", ending);
    proposal_explain(&p, "%s", why);
    proposals_add(list, &p);
}

/* Such as "Package:" or "dn:"; empty if the line starts with none. */
static slice label_of(slice line) {
    size_t at = 0;
    while (at < line.length && (is_letter(line.data[at]) || (at > 0 && is_one_of(line.data[at], "-_ ")))) {
        at++;
    }
    bool is_label = at > 0 && at < min_size(line.length, LONGEST_LABEL) && is_one_of(line.data[at], ":=\t");
    return (slice){line.data, is_label ? at + 1 : 0};
}

/* Paragraphs are records if they start alike: with one label, or with a number. Those of prose do not. */
static void propose_paragraphs(const text_sample *s, proposal_list *list) {
    histogram starts = {.count = 0};
    size_t paragraphs = 0;
    bool is_open = false;
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line); is_open = line.length > 0) {
        if (line.length > 0 && !is_open) {
            slice label = label_of(slice_from(line, starts_with(line, slice_of("# ")) ? 2 : 0));
            paragraphs++;
            if (label.length > 0 || look_of(line) == LOOKS_NUMBER) {
                histogram_add(&starts, label.length > 0 ? label : slice_of("1"));
            }
        }
    }
    histogram_sort(&starts);
    size_t alike = starts.count > 0 ? starts.items[0].count : 0;
    /* The first may be a heading. */
    if (alike >= 2 && percent(alike + 1, paragraphs) > MOSTLY) {
        propose_ending(list, "paragraphs",
                       alike >= A_FEW || alike == paragraphs ? SCORE_STRONG : SCORE_LIKELY, slice_of("\n\n"),
                       "Empty lines divide it into blocks that start alike.");
    }
}

static bool is_rule(slice line) {
    bool fits = line.length > 0 && line.length <= LONGEST_RULE;
    for (size_t i = 0; fits && i < line.length; i++) {
        fits = is_symbol(line.data[i]) && !is_one_of(line.data[i], "\t{}[]()`';,.\\");
    }
    return fits && (line.length > 1 || !is_one_of(line.data[0], "#*>|+")) && !holds(line, slice_of("/*"));
}

/* A line such as $$$$ or // between records. One that underlines a heading follows a line of its length,
 * and one in a comment starts other lines too. */
static void propose_rule_lines(const text_sample *s, proposal_list *list) {
    histogram rules = {.count = 0};
    slice last = {0};
    slice previous = {0};
    size_t count = 0;
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line); previous = line, count++) {
        if (is_rule(line) && (line.length != previous.length || line.length <= A_FEW)) {
            histogram_add(&rules, line);
        }
        last = line.length > 0 ? line : last;
    }
    histogram_sort(&rules);
    struct counted_text rule = rules.items[0];
    if (rule.count < 2) {
        return;
    }
    char ending[LONGEST_RULE + sizeof "\n\n"];
    int length =
        snprintf(ending, sizeof ending, "\n%.*s ", (int)rule.text.length, (const char *)rule.text.data);
    if (occurrences(s->bytes, slice_of(ending)) * 100 >= HALF * rule.count) {
        return;
    }
    ending[length - 1] = '\n';
    size_t lines_each = count / rule.count;
    bool is_regular =
        (s->final ? slice_equal(last, rule.text) : rule.count >= MANY) &&
        lines_each <= (rule.text.length > RULE_SHORT ? RULE_LINES_IF_LONG : RULE_LINES_IF_SHORT);
    int score = is_regular                                 ? SCORE_CLEAR
                : rule.count > A_FEW && lines_each <= MANY ? SCORE_LIKELY
                                                           : SCORE_POSSIBLE;

    propose_ending(list, "records between marker lines", score, slice_of(ending),
                   "The same line of symbols stands after each block of text.");
}

/* Symbols at the end of some lines, such as |-|, or a control code anywhere. */
static void propose_marks(const text_sample *s, proposal_list *list) {
    row_end_list ends = {.count = 0};
    find_row_ends(s, &ends);
    for (size_t i = 0; i < ends.count; i++) {
        slice mark = row_end_text(&ends.items[i]);
        slice stem = without_white_space(mark);
        bool is_code = is_one_of(mark.data[0], "\x02\x03\x1c\x1d\x1e") || mark.data[0] == 0;
        bool is_odd =
            stem.length >= A_FEW && ends_with(mark, slice_of("\n")) && !is_one_of(stem.data[0], ".-*=`");
        for (size_t at = 0; at < stem.length; at++) {
            is_odd &= !is_one_of(stem.data[at], "{}[]();/'");
        }
        /* EDI has no lines, and ends each segment in a tilde. */
        is_odd |= !holds(without_white_space(s->bytes), slice_of("\n")) && slice_equal(mark, slice_of("~"));
        bool is_frequent = 100 * ends.items[i].count >= A_TRACE * occurrences(s->bytes, slice_of("\n"));
        if ((is_code || is_odd) && is_frequent &&
            (s->final ? ends_with(without_white_space(s->bytes), stem) : ends.items[i].count >= MANY)) {
            propose_ending(
                list, "delimited records", is_code ? SCORE_SURE : SCORE_VERY_LIKELY, mark,
                "The same mark ends each record, and nothing divides the records evenly into fields.");
        }
    }
}

/* Source code ends its lines in semicolons too, and may quote some SQL. */
static void propose_statements(const text_sample *s, proposal_list *list) {
    size_t ends = 0;
    size_t starts = 0;
    bool has_copy = false;
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line);) {
        ends += ends_with(line, slice_of(";"));
        for (const char *const *word = NAMES("/*!", "ALTER ", "CREATE ", "DROP ", "INSERT ", "SET ");
             *word != NULL; word++) {
            starts += starts_with(line, slice_of(*word));
        }
        has_copy |= starts_with(line, slice_of("COPY ")) && ends_with(line, slice_of("FROM stdin;"));
    }
    if (ends >= 2 && percent(starts, ends) >= HALF) {
        proposal p = {.kind = "SQL statements", .score = has_copy ? SCORE_POSSIBLE : SCORE_CLEAR};
        propose_bytes(&p, "record-delimiter", slice_of(";\n"));
        proposal_explain(&p, "It creates or fills tables, and a semicolon ends each statement's last line.");
        proposals_add(list, &p);
    }
}

static recut_status propose_delimited(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    text_sample part = first_bytes_of(s, 4 * GLANCE_BYTES);
    if (s->is_named) {
        table_propose(s, TABLE_OF_LINES, list);
    } else if (!looks_binary(part.bytes)) {
        propose_paragraphs(&part, list);
        propose_rule_lines(&part, list);
        propose_marks(&part, list);
        propose_statements(&part, list);
    }
    return RECUT_OK;
}

const detector detector_delimited = {propose_delimited, NULL};
