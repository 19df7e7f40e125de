/* Columns that stand at the same places in every line, with padding between them. A rule under the header
 * says where they are; else the gutters do, which are the places that are blank in all lines. */
#include "base/os.h"
#include "base/utf8.h"
#include "framing/header/aligned.h"
#include "inspect/detect/table.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDEST = 8192, MOST_COLUMNS = 128, MOST_TITLES = 96, MOST_SURE_TITLES = 8, MOST_FOOTER_LINES = 3 };

typedef struct {
    size_t begin, end; /* in characters */
} extent;

typedef struct {
    const text_sample *sample;
    slice lines[MOST_TITLES + 2]; /* the first that are not blank */
    size_t line_count;
    slice body; /* the sample, without the lines that report on a query at its end */
    size_t footer_lines;

    size_t top; /* in LINES: the header, or the first row */
    bool is_ruled;
    slice rows[HEADER_SAMPLE_ROWS]; /* from that one on, without the rule */
    size_t row_count;

    uint32_t filled[WIDEST + 1]; /* for each place, the rows under the top one that have text there */
    bool is_named[WIDEST + 1];   /* the top one has */
    extent columns[MOST_COLUMNS];
    size_t count;
    buffer cells; /* the rows, with tabs between their values */
} aligned_table;

static size_t after_characters(slice line, size_t at, size_t count) {
    for (; count > 0 && at < line.length; count--) {
        while (++at < line.length && utf8_is_continuation(line.data[at])) {
        }
    }
    return at;
}

static slice text_in(slice line, extent e) {
    const size_t begin = after_characters(line, 0, e.begin);
    return without_white_space(
        (slice){line.data + begin, after_characters(line, begin, e.end - e.begin) - begin});
}

/* Such as "14 rows selected.", "(3 rows affected)" or a prompt. */
static bool reports_on_query(slice line) {
    line = without_white_space(line);
    size_t at = starts_with(line, slice_of("("));
    const size_t digits_at = at;
    while (at < line.length && is_digit(line.data[at])) {
        at++;
    }
    return starts_with(line, slice_of("SQL>")) ||
           (at > digits_at && starts_with(slice_from(line, at), slice_of(" row")) &&
            is_one_of(line.data[line.length - 1], ".)"));
}

static void find_body(aligned_table *t) {
    t->body = t->sample->bytes;
    for (slice rest = t->body; t->sample->final && t->footer_lines < MOST_FOOTER_LINES; t->footer_lines++) {
        rest = without_white_space(rest);
        const uint8_t *end = rest.length > 0 ? memrchr(rest.data, '\n', rest.length) : NULL;
        if (end == NULL || !reports_on_query(slice_from(rest, (size_t)(end - rest.data)))) {
            return;
        }
        rest.length = (size_t)(end - rest.data);
        t->body.length = (size_t)(end + 1 - t->body.data);
    }
}

static line_walk lines_of_body(const aligned_table *t, const uint8_t *from) {
    line_walk lines;
    line_walk_open(&lines, t->sample->isa, t->body, (size_t)(from - t->body.data), t->sample->final);
    return lines;
}

/* A report has its heading on each page. */
static bool is_row(const aligned_table *t, slice line) {
    const slice text = without_white_space(line);
    return text.length > 0 && !slice_equal(text, without_white_space(t->lines[t->top])) &&
           !(t->is_ruled && is_rule(line));
}

/* False if a tab makes its places uncertain. */
static bool count_places(slice line, uint32_t *filled) {
    for (size_t i = 0, place = 0; i < line.length && place < WIDEST; i++) {
        if (!utf8_is_continuation(line.data[i])) {
            filled[place++] += line.data[i] != ' ';
        }
    }
    return memchr(line.data, '\t', line.length) == NULL;
}

/* Of at most so many rows. Returns their number, or 0. */
static size_t count_rows(aligned_table *t, size_t most) {
    memset(t->filled, 0, sizeof t->filled);
    bool is_plain = count_places(t->lines[t->top], t->filled);
    for (size_t i = 0; i < WIDEST; i++) {
        t->is_named[i] = t->filled[i] > 0;
        t->filled[i] = 0;
    }
    t->rows[0] = t->lines[t->top];
    size_t count = 1;
    size_t with_tabs = 0; /* a long table may have a stray one in a value */
    line_walk lines = lines_of_body(t, t->lines[t->top].data);
    for (slice line; is_plain && count < most && next_line(&lines, &line);) {
        if (is_row(t, line)) {
            with_tabs += !count_places(line, t->filled);
            is_plain = with_tabs <= count / HEADER_SAMPLE_ROWS;
            if (count++ < HEADER_SAMPLE_ROWS) {
                t->rows[count - 1] = line;
            }
        }
    }
    t->row_count = min_size(count, HEADER_SAMPLE_ROWS);
    return is_plain ? count : 0;
}

static bool is_used(const aligned_table *t, size_t place) {
    const slice rule = t->is_ruled ? t->lines[t->top + 1] : (slice){0};
    return t->is_ruled ? place < rule.length && rule.data[place] != ' '
                       : t->filled[place] > 0 || t->is_named[place];
}

/* One space may also divide the words of a name or a value. Those have no name or no values of their own. */
static bool continues_column(const aligned_table *t, extent e, bool has_header, size_t rows) {
    size_t most = 0;
    bool is_named = false;
    for (size_t place = e.begin; place < e.end; place++) {
        most = max_size(most, t->filled[place]);
        is_named |= t->is_named[place];
    }
    if (t->is_ruled || t->count == 0) {
        return false;
    }
    const bool is_near = e.begin == t->columns[t->count - 1].end + 1;
    return has_header ? !is_named || (is_near && most == 0) : is_near && most == 1 && rows >= SEVERAL;
}

static bool find_columns(aligned_table *t, bool has_header, size_t rows) {
    t->count = 0;
    for (size_t place = 0; place < WIDEST; place++) {
        extent e = {place, place};
        while (e.end < WIDEST && is_used(t, e.end)) {
            place = ++e.end;
        }
        if (e.end > e.begin && continues_column(t, e, has_header, rows)) {
            t->columns[t->count - 1].end = e.end;
        } else if (e.end > e.begin && t->count < MOST_COLUMNS) {
            t->columns[t->count++] = e;
        } else if (e.end > e.begin) {
            return false;
        }
    }
    for (size_t i = 1; t->is_ruled && i < t->count; i++) {
        if (t->filled[t->columns[i].begin - 1] > 0) {
            return false;
        }
    }
    return t->count >= 2;
}

typedef struct {
    size_t values, with_look[LOOKS];
    size_t with_gaps; /* two spaces within, as where two columns run together */
    size_t like_name; /* a space under the first one in the name, likewise */
    size_t marked;    /* a separator at their end, or alone */
    size_t at_left, at_right, padded;
} column_counts;

static column_counts count_values(const aligned_table *t, extent e, bool has_header) {
    column_counts c = {0};
    size_t parting = e.begin;
    while (parting < e.end && !(t->is_named[parting] && !t->is_named[parting + 1])) {
        parting++;
    }
    const bool has_two_words = parting + 2 < e.end && t->is_named[parting + 2];
    for (size_t i = has_header; i < t->row_count; i++) {
        const slice row = t->rows[i];
        const slice value = text_in(row, e);
        if (value.length == 0) {
            continue;
        }
        c.values++;
        c.with_look[look_of(value)]++;
        c.with_gaps += holds(value, slice_of("  "));
        c.like_name += has_two_words && text_in(row, (extent){parting + 1, parting + 2}).length == 0 &&
                       text_in(row, (extent){parting + 2, e.end}).length > 0;
        c.marked += is_one_of(value.data[value.length - 1], ",;|:=") || is_one_of(value.data[0], "|#");
        c.at_left += text_in(row, (extent){e.begin, e.begin + 1}).length > 0;
        c.at_right += text_in(row, (extent){e.end - 1, e.end}).length > 0;
        c.padded += value.data > row.data + 1 && value.data[-1] == ' ' && value.data[-2] == ' ';
    }
    return c;
}

typedef struct {
    bool is_sound;
    size_t filled, typed, padded; /* of the columns */
    size_t cuts[MOST_COLUMNS];    /* where each column but the first starts */
    bool has_unsure_cut;
} column_verdict;

/* A value that is longer than any so far grows away from the side at which its column is aligned. */
static column_verdict judge_columns(const aligned_table *t, bool has_header) {
    column_verdict v = {.is_sound = true};
    bool is_after_right = false;
    for (size_t i = 0; i < t->count; i++) {
        const extent e = t->columns[i];
        const column_counts c = count_values(t, e, has_header);
        const size_t present = c.values - c.with_look[LOOKS_MISSING];
        const size_t words = c.with_look[LOOKS_WORD];
        const bool is_last = i + 1 == t->count;
        const bool is_left = c.at_left == c.values;
        const bool is_right = c.at_right == c.values;
        const bool is_mixed = words > 0 && percent(words, present) < HALF;
        v.filled += c.values > 0;
        v.typed += present > 0 && words == 0;
        v.padded += i > 0 && (c.padded > 0 || e.begin > t->columns[i - 1].end + 1);
        v.is_sound &=
            t->is_ruled || c.values == 0 ||
            ((is_left || is_right || words == 0) && percent(c.marked, c.values) < MOSTLY &&
             (has_header || !is_mixed) && percent(c.with_gaps, c.values) < (is_last ? HALF : A_PART) &&
             percent(c.like_name, c.values) < HALF);
        const size_t after = i > 0 ? t->columns[i - 1].end : 0;
        const bool is_unsure = i > 0 && !t->is_ruled && !is_left && !is_after_right;
        v.cuts[i] = t->is_ruled || (is_left && !(is_right && is_after_right)) ? e.begin
                    : is_after_right                                          ? after
                                                                              : (after + e.begin + 1) / 2;
        v.has_unsure_cut |= is_unsure;
        is_after_right = is_right && (!is_left || words == 0);
    }
    v.cuts[0] = 0;
    return v;
}

static bool has_small_letters(slice text) {
    size_t at = 0;
    while (at < text.length && (text.data[at] < 'a' || text.data[at] > 'z')) {
        at++;
    }
    return at < text.length;
}

/* Fields that have no padding between them run together into such numbers, which no name holds. */
static bool has_long_number(slice text) {
    enum { LONGEST_IN_NAME = 14 }; /* a date and a time */
    size_t digits = 0;
    for (size_t at = 0; at < text.length && digits <= LONGEST_IN_NAME; at++) {
        digits = is_digit(text.data[at]) ? digits + 1 : 0;
    }
    return digits > LONGEST_IN_NAME;
}

/* By the judge of other tables' headers. Commands also name their columns in capitals. */
static recut_status judge_header(aligned_table *t, bool *is_plain, recut_error *err) {
    span rows[HEADER_SAMPLE_ROWS];
    t->cells.length = 0;
    for (size_t i = 0; i < t->row_count; i++) {
        rows[i].begin = (uint32_t)t->cells.length;
        for (size_t j = 0; j < t->count; j++) {
            const slice value = text_in(t->rows[i], t->columns[j]);
            TRY(buffer_append(&t->cells, "\t", j > 0, err));
            TRY(buffer_append(&t->cells, value.data, value.length, err));
        }
        rows[i].end = (uint32_t)t->cells.length;
    }
    csv_dialect tabs = {.quote = CSV_NONE, .escape = CSV_NONE};
    csv_dialect_set_sep(&tabs, slice_of("\t"));
    const name_evidence names = weigh_names(&tabs, t->cells.data, rows, t->row_count);
    *is_plain = names.values == 0 && !has_long_number(t->rows[0]) &&
                (names_are_plain(names) ||
                 (names.has_word && !has_small_letters(t->rows[0]) && has_small_letters(t->rows[1])));
    return RECUT_OK;
}

static bool has_only_comments_above(const aligned_table *t) {
    size_t at = 0;
    while (at < t->top && t->lines[at].data[0] == '#') {
        at++;
    }
    return at == t->top;
}

/* A longer text above the table may be another table. */
static bool has_sure_title(const aligned_table *t, bool has_header) {
    return has_only_comments_above(t) ||
           (has_header && t->top <= (t->is_ruled ? MOST_SURE_TITLES : A_FEW - 1));
}

static void describe(const aligned_table *t, bool has_header, const column_verdict *v, proposal *p) {
    char widths[MOST_COLUMNS * sizeof "8192,"];
    size_t used = 0;
    for (size_t i = 1; i < t->count; i++) {
        used += (size_t)snprintf(widths + used, sizeof widths - used, "%zu,", v->cuts[i] - v->cuts[i - 1]);
    }
    widths[used++] = '*';
    propose_text(p, "widths", (slice){(const uint8_t *)widths, used});
    proposal_explain(p, "Spaces align it in %zu columns%s.", t->count,
                     t->is_ruled  ? ", under a header and a rule"
                     : has_header ? ", under a header"
                                  : "");
    if (has_header) {
        propose_switch(p, "header");
    }
    if (t->top > 0) {
        const size_t above = (size_t)(t->lines[t->top].data - t->body.data);
        propose_number(p, "skip",
                       t->sample->given->skip + count_line_ends[t->sample->isa](t->body.data, above, false));
        proposal_explain(p, "The lines above the %s are a title.", has_header ? "header" : "rows");
    }
    if (!has_sure_title(t, has_header)) {
        proposal_doubt(p, "Do the lines that " OPTION("skip") " drops hold no data?");
    }
    if (t->footer_lines > 0) {
        propose_number(p, "footer", t->footer_lines);
        proposal_explain(p, "It ends in a report on the query.");
    }
    if (v->has_unsure_cut && !t->sample->final) {
        proposal_doubt(p, "A longer value after the sample could reach into another column.");
    }
}

/* Leaves the score 0 unless the table starts at the top line, with or without a header. */
static recut_status try_layout(aligned_table *t, bool has_header, size_t most_rows, proposal *p,
                               recut_error *err) {
    const recut_options *given = t->sample->given;
    *p = (proposal){.kind = "a table of fixed widths"};
    const size_t rows = count_rows(t, most_rows);
    const size_t least = !has_sure_title(t, has_header) ? max_size(t->top, MANY) : t->is_ruled ? 1 : A_FEW;
    if (rows < least || !find_columns(t, has_header, rows)) {
        return RECUT_OK;
    }
    const column_verdict v = judge_columns(t, has_header);
    bool is_header_plain = t->is_ruled || given->header;
    if (!v.is_sound || (v.padded == 0 && !t->is_ruled)) {
        return RECUT_OK;
    }
    TRY(is_header_plain || given->no_header ? RECUT_OK : judge_header(t, &is_header_plain, err));
    const bool is_clear = v.filled >= A_FEW && (has_header || (v.typed >= 2 && rows >= SEVERAL));
    p->score = is_header_plain != has_header     ? 0
               : t->is_ruled                     ? SCORE_VERY_STRONG
               : has_header && is_clear          ? SCORE_OVER_LOGS
               : is_clear || given->no_header    ? SCORE_JUST_OVER_SURE
               : has_header && v.typed > 0       ? SCORE_JUST_OVER_SURE
               : has_header || t->count >= A_FEW ? SCORE_POSSIBLE
                                                 : 0;
    if (p->score > 0) {
        describe(t, has_header, &v, p);
    }
    return RECUT_OK;
}

static bool divides_columns(slice line) {
    return is_rule(line) && holds(without_white_space(line), slice_of(" ")) && !holds(line, slice_of("|")) &&
           !holds(line, slice_of("+"));
}

/* Only a layout that suits the first rows is tried on all the sample. */
static recut_status propose_layouts(aligned_table *t, proposal_list *list, recut_error *err) {
    const recut_options *given = t->sample->given;
    proposal p = {.score = 0};
    for (t->top = 0; p.score == 0 && t->top <= MOST_TITLES && t->top + 1 < t->line_count; t->top++) {
        t->is_ruled = !given->no_header && divides_columns(t->lines[t->top + 1]);
        const bool is_comment = t->top >= A_FEW && t->lines[t->top].data[0] == '#' && !t->is_ruled;
        const bool may_be_top = !is_comment && !is_rule(t->lines[t->top]);
        /* Without a header, only a comment or a rule shows that the line above is no row. */
        const bool may_lack_header = !t->is_ruled && !given->header &&
                                     (has_only_comments_above(t) || divides_columns(t->lines[t->top - 1]));
        for (int has_header = !given->no_header; p.score == 0 && may_be_top && has_header >= !may_lack_header;
             has_header--) {
            TRY(try_layout(t, has_header, HEADER_SAMPLE_ROWS, &p, err));
            TRY(p.score > 0 ? try_layout(t, has_header, SIZE_MAX, &p, err) : RECUT_OK);
        }
    }
    proposals_add(list, &p);
    return RECUT_OK;
}

recut_status propose_widths(const text_sample *s, proposal_list *list, recut_error *err) {
    if (s->given->sep.data != NULL || s->given->widths.data != NULL || s->given->logfmt ||
        (s->is_named && s->given->lines != 1) || looks_binary(s->bytes)) {
        return RECUT_OK;
    }
    aligned_table *t = os_calloc(1, sizeof *t);
    if (t == NULL) {
        return FAIL_MEMORY(err);
    }
    t->sample = s;
    find_body(t);
    line_walk lines = lines_of_body(t, t->body.data);
    for (slice line; t->line_count < COUNT_OF(t->lines) && next_line(&lines, &line);) {
        t->lines[t->line_count] = line;
        t->line_count += without_white_space(line).length > 0;
    }
    recut_status status = propose_layouts(t, list, err);
    buffer_free(&t->cells);
    free(t);
    return status;
}
