/* Records without fields that end in a mark: a line of its own, an empty line or a control code. */
#include "inspect/detect/table.h"

#include <stdio.h>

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
    bool is_label = at > 0 && at < min_size(line.length, 32) && is_one_of(line.data[at], ":=\t");
    return (slice){line.data, is_label ? at + 1 : 0};
}

/* Paragraphs are records if they start alike. Those of prose do not. */
static void propose_paragraphs(const text_sample *s, proposal_list *list) {
    histogram starts = {.count = 0};
    size_t paragraphs = 0;
    size_t filled = 0;
    size_t labelled = 0;
    bool is_open = false;
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line); is_open = line.length > 0) {
        slice label = label_of(slice_from(line, starts_with(line, slice_of("# ")) ? 2 : 0));
        size_t digits = 0;
        while (digits < line.length && is_digit(line.data[digits])) {
            digits++;
        }
        if (line.length > 0 && !is_open) {
            paragraphs++;
            if (label.length > 0 || digits == line.length || holds(line, slice_of(" --> "))) {
                histogram_add(&starts, label.length > 0 ? label : slice_of("1"));
            }
        }
        filled += line.length > 0;
        labelled += label.length > 0;
    }
    histogram_sort(&starts);
    size_t alike = starts.count > 0 ? starts.items[0].count : 0;
    if (alike >= 2 && percent(alike + 1, paragraphs) >= 80 && filled >= 2 * paragraphs) {
        propose_ending(list, "paragraphs", alike >= 3 || labelled == filled ? SCORE_STRONG : SCORE_LIKELY,
                       slice_of("\n\n"), "Empty lines divide it into blocks that start alike.");
    }
}

static bool is_rule(slice line) {
    bool is_made_of_symbols = line.length > 0 && line.length <= 100;
    for (size_t i = 0; is_made_of_symbols && i < line.length; i++) {
        is_made_of_symbols = is_symbol(line.data[i]) && !is_one_of(line.data[i], "\t{}[]()`';,.\\");
    }
    return is_made_of_symbols && !is_one_of(line.data[line.length - 1], line.length == 1 ? "#*>|+" : "") &&
           !holds(line, slice_of("/*")) && !holds(line, slice_of("*/"));
}

/* A line such as $$$$ or // between records. One that underlines a heading follows a line of its length. */
static void propose_rule_lines(const text_sample *s, proposal_list *list) {
    histogram rules = {.count = 0};
    slice last = {0};
    slice previous = {0};
    size_t count = 0;
    size_t other_comments = 0;
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line); previous = line, count++) {
        if (is_rule(line) && count > 0 && (line.length != previous.length || line.length < 4)) {
            histogram_add(&rules, line);
        }
        other_comments += starts_with(line, slice_of("// ")) || starts_with(line, slice_of("-- "));
        last = line.length > 0 ? line : last;
    }
    histogram_sort(&rules);
    if (rules.count == 0 || rules.items[0].count < 2 ||
        (other_comments > 0 && rules.items[0].text.length <= 3)) {
        return;
    }
    struct counted_text rule = rules.items[0];
    bool is_alone = rules.count == 1 || rules.items[1].count * 4 <= rule.count;
    /* A long line of symbols more often divides the sections of a text. */
    size_t lines_each = count / rule.count;
    bool is_regular = (s->final ? slice_equal(last, rule.text) : rule.count >= 10) &&
                      lines_each <= (rule.text.length > 10 ? 15 : 300);
    bool is_markdown = is_one_of(rule.text.data[0], "-=*") && holds(s->bytes, slice_of("\n#"));
    int score = !is_alone || is_markdown              ? SCORE_POSSIBLE
                : is_regular                          ? SCORE_SURE + 5
                : rule.count >= 4 && lines_each <= 12 ? SCORE_LIKELY
                                                      : SCORE_POSSIBLE;
    char ending[128];
    snprintf(ending, sizeof ending, "\n%.*s\n", (int)rule.text.length, (const char *)rule.text.data);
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
            stem.length >= 3 && ends_with(mark, slice_of("\n")) && !is_one_of(stem.data[0], ".-*=`");
        for (size_t at = 0; at < stem.length; at++) {
            is_odd &= !is_one_of(stem.data[at], "{}[]();/'");
        }
        /* EDI has no lines, and ends each segment in a tilde. */
        is_odd |= !holds(without_white_space(s->bytes), slice_of("\n")) && slice_equal(mark, slice_of("~"));
        bool is_frequent = 20 * ends.items[i].count >= occurrences(s->bytes, slice_of("\n"));
        if ((is_code || is_odd) && is_frequent &&
            (s->final ? ends_with(without_white_space(s->bytes), stem) : ends.items[i].count >= 10)) {
            propose_ending(
                list, "delimited records", is_code ? SCORE_SURE : SCORE_LIKELY + 5, mark,
                "The same mark ends each record, and nothing divides the records evenly into fields.");
        }
    }
}

static void propose_statements(const text_sample *s, proposal_list *list) {
    size_t statements = 0;
    size_t inserts = 0;
    bool has_copy = false;
    line_walk lines = lines_of_sample(s);
    for (slice line; next_line(&lines, &line);) {
        statements += ends_with(line, slice_of(";"));
        inserts +=
            starts_with(line, slice_of("INSERT INTO ")) || starts_with(line, slice_of("CREATE TABLE "));
        has_copy |= starts_with(line, slice_of("COPY ")) && ends_with(line, slice_of("FROM stdin;"));
    }
    bool starts_as_sql = false;
    for (const char *const *word =
             NAMES("--", "/*", "BEGIN", "CREATE ", "DROP ", "INSERT ", "PRAGMA ", "SET ", "USE ");
         *word != NULL; word++) {
        starts_as_sql |= starts_with(without_white_space(s->bytes), slice_of(*word));
    }
    if (starts_as_sql && inserts > 0 && statements >= 2) {
        proposal p = {.kind = "SQL statements", .score = has_copy ? SCORE_POSSIBLE : SCORE_SURE + 5};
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
