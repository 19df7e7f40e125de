/* From a reading of a table to the options that repeat it, and the reasons for each. */
#include "base/escape.h"
#include "inspect/detect/table.h"

#include <stdio.h>

static escaped_text named(slice mark) {
    static const struct {
        char byte;
        const char *name;
    } names[] = {{',', "commas"}, {'\t', "tabs"}, {';', "semicolons"}, {' ', "spaces"}, {':', "colons"}};
    escaped_text name;
    snprintf(name.text, sizeof name.text, "'%.200s'", escaped_excerpt(mark.data, mark.length, 24).text);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (mark.length == 1 && mark.data[0] == (uint8_t)names[i].byte) {
            snprintf(name.text, sizeof name.text, "%s", names[i].name);
        }
    }
    return name;
}

/* Whether every backslash starts an escape that a database writes, and some stand for a byte or a null. */
static bool has_dump_escapes(const table_reading *t) {
    size_t letters = 0;
    const uint8_t *end = t->bytes.data + t->bytes.length;
    for (const uint8_t *at = t->bytes.data;
         (at = memchr(at, '\\', (size_t)(end - at))) != NULL && at + 1 < end; at += 2) {
        if (!is_one_of(at[1], "nrt0bfvZN\\\"'\r\n") && at[1] != t->syntax.sep.data[0]) {
            return false;
        }
        letters += is_one_of(at[1], "nt\\");
    }
    bool is_dump_separator = t->syntax.sep.data[0] < ' ';
    return t->backslash_nulls > 0 || (letters >= 2 && is_dump_separator);
}

static void describe_values(const text_sample *s, const table_reading *t, bool is_csv, proposal *p) {
    bool unescapes = is_csv && s->given->escape.data == NULL && has_dump_escapes(t);
    bool is_bare = t->syntax.quote == CSV_NONE ||
                   (unescapes && t->syntax.sep.data[0] < ' ' && t->quoted_fields < t->row_count / 2);
    if (is_csv && is_bare) {
        propose_text(p, "quote", slice_of(""));
        proposal_explain(p, "Quotes are plain text.");
    } else if (is_csv && t->syntax.quote != '"') {
        propose_bytes(p, "quote", (slice){&(uint8_t){(uint8_t)t->syntax.quote}, 1});
    }
    if (unescapes) {
        propose_switch(p, "unescape");
        proposal_explain(p, "It has the backslash escapes of a database dump.");
    } else if (t->syntax.escape == '\\' && !s->given->unescape) {
        propose_bytes(p, "escape", slice_of("\\"));
        proposal_explain(p, "A backslash protects the byte after it.");
    }
    if (!unescapes && t->backslash_nulls + t->word_nulls > 0) {
        const char *null = t->backslash_nulls > 0 ? "\\N" : "NULL";
        propose_text(p, "null", slice_of(null));
        proposal_explain(p, "%s marks a missing value.", null);
    }
}

static bool is_sep_line(slice line) {
    line = slice_from(line, starts_with(line, slice_of("\"")));
    return line.length <= 8 && (starts_with(line, slice_of("sep=")) || starts_with(line, slice_of("SEP=")));
}

/* Such as ---,----- under the header, as database shells print it. */
static slice rule_under_header(const table_reading *t) {
    slice row = {t->bytes.data + t->rows[t->listed > 1].begin,
                 t->rows[t->listed > 1].end - t->rows[t->listed > 1].begin};
    size_t at = 0;
    while (at < row.length && (is_one_of(row.data[at], "-+:| ") || row.data[at] == t->syntax.sep.data[0])) {
        at++;
    }
    const uint8_t *dashes = at == row.length ? memmem(row.data, min_size(row.length, 6), "--", 2) : NULL;
    return (slice){row.data, t->listed > 1 && dashes != NULL ? (size_t)(dashes - row.data) + 2 : 0};
}

/* A comment mark is proposed only if it would drop no row. */
static void describe_lines_above(const text_sample *s, const table_reading *t, bool is_csv, proposal *p) {
    text_sample above = first_bytes_of(s, t->rows[0].begin);
    above.final = true;
    bool has_marked_header =
        t->comment.length > 0 && starts_with(slice_from(s->bytes, t->rows[0].begin), t->comment);
    slice mark = has_marked_header ? slice_of("##") : t->comment;
    size_t count = 0;
    size_t comments = 0;
    size_t others = 0;
    line_walk lines = lines_of_sample(&above);
    for (slice line; next_line(&lines, &line); count++) {
        bool is_comment = mark.length > 0 && starts_with(line, mark);
        comments += is_comment;
        others += !is_comment &&
                  !(is_csv && (without_white_space(line).length == 0 || (count == 0 && is_sep_line(line))));
    }
    bool drops_comments = is_csv && comments + t->comments > 0 &&
                          (has_marked_header ? !starts_with(slice_from(s->bytes, t->rows[0].begin), mark)
                                             : t->commented_rows == 0);
    if (s->given->skip == 0 && (others > 0 || (comments > 0 && !drops_comments))) {
        propose_number(p, "skip", count);
        proposal_explain(
            p, count == 1 ? "%zu line stands above the table." : "%zu lines stand above the table.", count);
        drops_comments &= t->comments > 0 && !has_marked_header;
    }
    if (has_marked_header && t->comments > 0 && !drops_comments) {
        proposal_doubt(
            p, "Comments among the rows are read as rows, since --comment would drop the header too.");
    }
    slice rule = rule_under_header(t);
    if (drops_comments) {
        propose_bytes(p, "comment", mark);
        proposal_explain(p, "Lines that start with %s are comments.", named(mark).text);
    } else if (is_csv && rule.length > 0) {
        propose_bytes(p, "comment", rule);
        proposal_explain(p, "A line of dashes stands under the header.");
    }
}

/* What a spreadsheet saves has a header more often than not, unless its first row is too long for names. */
static bool is_usually_headed(const text_sample *s, const table_reading *t) {
    bool is_short = t->rows[0].end - t->rows[0].begin <= 16 * t->width;
    return framing_reads_table(s->given, s->name) ||
           (is_short && t->syntax.row_end.length == 0 && t->syntax.sep.length == 1 &&
            is_one_of(t->syntax.sep.data[0], ",;"));
}

static void describe_header(const text_sample *s, const table_reading *t, int votes, bool is_csv,
                            proposal *p) {
    if (s->given->header || s->given->no_header) {
        return;
    }
    bool has_header = votes > 0 || rule_under_header(t).length > 0 || (votes == 0 && is_usually_headed(s, t));
    bool names_too_few = t->rows[0].width < t->width && t->listed > 1 && t->rows[1].filled > t->rows[0].width;
    if (has_header && names_too_few) {
        proposal_doubt(p, "The first row may be a header, but it has fewer fields than the rest.");
        has_header = false;
    } else if (votes == 0 && rule_under_header(t).length == 0) {
        proposal_doubt(p, has_header ? "The first row is taken as a header; if it is data, add --no-header."
                          : is_csv
                              ? "The first row is taken as data; if it is a header, leave out --no-header."
                              : "The first row is taken as data; if it is a header, add --header.");
    } else {
        proposal_explain(p,
                         has_header ? "The first row names them." : "The first row is data, like the rest.");
    }
    if (has_header != is_csv) {
        propose_switch(p, is_csv ? "no-header" : "header");
    }
}

void table_describe(const text_sample *s, const table_reading *t, const column_survey *columns,
                    bool is_of_lines, proposal *p) {
    slice row_end = t->syntax.row_end;
    bool is_csv = !is_of_lines && (s->given->csv || row_end.length == 0 || t->quoted_fields > 0 ||
                                   t->syntax.escape != CSV_NONE || has_dump_escapes(t));
    if (is_csv) {
        propose_switch(p, "csv");
    }
    if (row_end.length > 0) {
        propose_bytes(p, "record-delimiter", row_end);
        proposal_explain(p, "Each row ends in %s.", named(row_end).text);
    }
    propose_bytes(p, "sep", t->syntax.sep);
    proposal_explain(p, "%s rows have %zu fields, between %s.",
                     t->even_rows == t->row_count      ? "All"
                     : 2 * t->even_rows > t->row_count ? "Most"
                                                       : "Full",
                     t->width, named(t->syntax.sep).text);
    describe_header(s, t, columns->header_votes, is_csv, p);
    describe_values(s, t, is_csv, p);
    describe_lines_above(s, t, is_csv, p);
}
