/* Chooses among the readings of a sample as a table, and scores the best against other framings. */
#include "inspect/detect/table.h"

#include "framing/csv/sample.h"
#include "framing/csv/sep_choice.h"

typedef struct {
    sep_judgement sep;
    table_reading reading;
    int score;
} table;

/* By the file's name, or by an option. */
static bool is_named(const text_sample *s, table_search search) {
    return (search == TABLE_ANY && framing_reads_table(s->given, s->name)) || s->given->sep.data != NULL;
}

/* One damaged row weighs much in a short file. */
static bool is_nearly_even(const table_reading *r) {
    return percent(r->even_rows, r->row_count) >= NEARLY_ALL ||
           (r->even_rows >= 2 && r->even_rows + 1 == r->row_count);
}

static int score_of_evenness(const table_reading *r) {
    int even = percent(r->even_rows, r->row_count);
    size_t divided = r->even_rows + r->short_rows + (r->width > 2 ? r->long_rows : 0);
    bool is_ragged = has_plain_header(r) && percent(divided, r->row_count) >= NEARLY_ALL;
    return even >= ALL_BUT_DAMAGE ? TABLE_EVEN
           : is_nearly_even(r)    ? TABLE_NEARLY_EVEN
           : is_ragged            ? TABLE_RAGGED
                                  : TABLE_NEARLY_EVEN * even * even / (NEARLY_ALL * NEARLY_ALL);
}

/* Among so many separators and row ends, some divide any text fairly evenly by chance. */
static bool is_chance(const text_sample *s, const table *t) {
    const table_reading *r = &t->reading;
    slice sep = r->dialect.sep;
    slice row_end = r->dialect.row_end.text;
    bool is_typed = r->typed_columns > 0;
    if (t->sep.is_usual && (s->given->record_delimiter.data != NULL || row_end.length == 0 ||
                            (sep.data[0] < ' ' && is_control_code(row_end.data[0])))) {
        return false;
    }
    if (!is_nearly_even(r)) {
        return true;
    }
    if (is_typed && has_plain_header(r)) {
        return false;
    }
    if (sep.length == 1 && is_one_of(sep.data[0], " :#")) {
        return sep.data[0] == ' ' ? r->typed_columns < r->columns : !is_typed;
    }
    return r->title_rows > 0 || (r->width == 2 && !is_typed && !has_plain_header(r) &&
                                 (!t->sep.is_usual || row_end.length <= A_FEW));
}

/* As the rows of an array do in source code. */
static bool follows_open_bracket(const table_reading *r) {
    slice above = without_white_space((slice){r->bytes.data, table_start(r)});
    return above.length > 0 && is_one_of(above.data[above.length - 1], "([{");
}

static int score_of(const text_sample *s, const table *t) {
    const table_reading *r = &t->reading;
    if (r->filled_columns < 2 || is_chance(s, t)) {
        return 0;
    }
    if (r->row_count < 2) {
        return t->sep.is_usual && r->width > 2 && !r->is_spaced && !r->divides_brackets && table_start(r) == 0
                   ? SCORE_NEARLY_LINES
                   : 0;
    }
    bool has_header = has_plain_header(r);
    bool is_punctuation = r->dialect.sep.length == 1 && is_one_of(r->dialect.sep.data[0], ",;:");

    int score = score_of_evenness(r) + (int)(min_size(r->width, TABLE_MOST_COLUMNS) / 2) +
                (int)(TABLE_FOR_TYPES * r->typed_columns / r->columns);
    score += is_punctuation ? 0 : TABLE_FOR_NO_PUNCTUATION;

    score -= r->divides_brackets || follows_open_bracket(r) ? TABLE_AGAINST_CODE : 0;
    score -= is_punctuation && r->typed_columns == 0 && r->is_spaced && !has_header ? TABLE_AGAINST_PROSE : 0;
    score -= !has_header && r->title_rows > 0 ? TABLE_AGAINST_TITLE : 0;
    /* Without a header, a log with even fields is still a log. */
    score = has_header ? score + TABLE_FOR_HEADER : score < SCORE_STRONG ? score : SCORE_STRONG - 1;
    /* What is less than likely ranks below plain lines. */
    return score >= SCORE_LIKELY ? score : score * (SCORE_LINES - 1) / (SCORE_LIKELY - 1);
}

static bool is_more_even(const table_reading *a, const table_reading *b) {
    return (uint64_t)a->even_rows * b->row_count > (uint64_t)b->even_rows * a->row_count;
}

/* Takes the other quoting if more rows are sound under it; or as many, if single quotes enclose a column. */
static void try_other(const text_sample *s, csv_dialect d, int quote, int escape, bool whole,
                      table_reading *best) {
    table_reading other;
    d.quote = quote;
    d.escape = escape;
    d.quote_escape = 0;
    table_read(s, &d, whole, &other);
    bool is_better = quote == '\'' ? 2 * other.quoted_fields >= other.row_count && is_nearly_even(&other) &&
                                         !is_more_even(best, &other)
                                   : is_more_even(&other, best);
    if (is_better && other.width > 1) {
        *best = other;
    }
}

/* The usual quoting stands unless the rows speak against it. */
static void read_with_best_quoting(const text_sample *s, csv_dialect d, table_search search, bool whole,
                                   table_reading *r) {
    const recut_options *given = s->given;
    bool may_choose_escape = given->escape.data == NULL && given->quote_escape.data == NULL &&
                             !given->unescape && d.sep.data[0] != '\\';
    csv_dialect_set_sep(&d, d.sep);
    d.quote_escape =
        may_choose_escape && csv_shows_quote_escape(&d, s->bytes, s->final) ? '\\' : d.quote_escape;
    table_read(s, &d, whole, r);
    if (search == TABLE_OF_LINES) {
        return;
    }
    bool is_even = r->even_rows == r->row_count;
    bool may_escape = !is_even && may_choose_escape && holds(s->bytes, slice_of("\\"));
    bool may_be_bare = r->misquoted_rows > 0 && given->quote.data == NULL &&
                       100 * r->misquoted_rows >= A_PART * r->quoted_fields;
    if (may_escape) {
        try_other(s, d, d.quote, '\\', whole, r);
    }
    if (may_be_bare) {
        try_other(s, d, CSV_NONE, d.escape, whole, r);
    }
    if (may_be_bare && may_escape) {
        try_other(s, d, CSV_NONE, '\\', whole, r);
    }
    if (given->quote.data == NULL && r->quoted_fields == 0 &&
        holds(first_bytes_of(s, 4 * KIB).bytes, slice_of("'"))) {
        try_other(s, d, '\'', r->dialect.escape, whole, r);
    }
}

/* Any sep= line is taken at its word, as in reading. */
static sep_judgement judge_sep(const text_sample *s, const csv_dialect *d, table_search search) {
    slice sep = buffer_slice(&s->given->sep);
    if (sep.data == NULL && search != TABLE_OF_LINES) {
        sep = csv_read_sep_line(&(file_head){.bytes = s->bytes});
    }
    if (sep.length > 0) {
        return (sep_judgement){SEP_SURE, sep, .is_usual = true};
    }
    return csv_judge_sep(d, s->bytes, s->final, framing_name_has_extension(s->name, "tsv"));
}

static void try_row_end(const text_sample *whole, slice row_end, table_search search, table *t) {
    /* Lines leave room for the long comments above a VCF table. */
    text_sample s = first_bytes_of(whole, row_end.length == 0 ? 16 * GLANCE_BYTES : 2 * GLANCE_BYTES);
    csv_dialect d = table_dialect(&s, row_end);
    d.quote = search == TABLE_OF_LINES ? CSV_NONE : d.quote;
    *t = (table){.sep = judge_sep(&s, &d, search)};
    if (t->sep.verdict != SEP_NONE && (row_end.length == 0 || !holds(t->sep.sep, row_end))) {
        d.sep = t->sep.sep;
        read_with_best_quoting(&s, d, search, false, &t->reading);
        t->score = score_of(&s, t);
    }
}

/* Whether the separators of SHORTER are only pieces of the separators and row ends of LONGER, as | is of |-|.
 */
static bool is_piece_of(const table_reading *shorter, const table_reading *longer) {
    const csv_dialect *a = &shorter->dialect;
    const csv_dialect *b = &longer->dialect;
    size_t in_separators = (longer->width - 1) * occurrences(b->sep, a->sep);
    return shorter->width - 1 + occurrences(a->row_end.text, a->sep) ==
               in_separators + occurrences(b->row_end.text, a->sep) &&
           b->sep.length + b->row_end.text.length > a->sep.length + a->row_end.text.length &&
           !is_more_even(shorter, longer);
}

static bool is_better(const table *a, const table *b) {
    if (a->score >= SCORE_LIKELY && b->score > 0 && is_piece_of(&b->reading, &a->reading)) {
        return true;
    }
    return a->score > b->score && !(b->score >= SCORE_LIKELY && is_piece_of(&a->reading, &b->reading));
}

/* A trailer often has only a line end after it. */
static bool ends_last_row(slice text, slice stem, const table_reading *r) {
    text = without_white_space(text);
    size_t last_line = text.length;
    while (last_line > 0 && !is_line_end(text.data[last_line - 1])) {
        last_line--;
    }
    return ends_with(text, stem) || (stem.length >= A_FEW && r->even_rows >= A_FEW &&
                                     ends_with(without_white_space((slice){text.data, last_line}), stem));
}

/* A row end must end the file, and must not merely be a separator with a last value that never changes. */
static bool is_true_row_end(const text_sample *s, const table_reading *r, const table *by_lines) {
    slice end = r->dialect.row_end.text;
    slice stem = without_white_space(end);
    bool ends_file = !s->final || ends_last_row(s->bytes, stem, r);
    bool is_empty_field = occurrences(end, r->dialect.sep) * r->dialect.sep.length == end.length;
    /* A manual may show a small table after pages of text. */
    slice to_header_end = {r->bytes.data, r->head.header.place.end};
    bool is_in_text =
        has_plain_header(r) && occurrences(to_header_end, slice_of("\n")) > max_size(r->row_count, MANY);
    if (r->head.header.fields != r->width || is_in_text || is_empty_field) {
        return false;
    }
    if (!ends_with(end, slice_of("\n"))) {
        bool is_joined_lines = r->multi_line_rows + 1 >= r->row_count && by_lines->score >= SCORE_LIKELY;
        return r->title_rows == 0 && r->row_count >= A_FEW &&
               (is_control_code(end.data[0]) || (!is_joined_lines && (end.length >= A_FEW || ends_file)));
    }
    bool may_be_value = end.length <= r->dialect.sep.length + 2 && !is_control_code(end.data[0]) &&
                        (end.length == 2 || starts_with(end, r->dialect.sep));
    return ends_file && (!may_be_value || r->multi_line_rows > 0);
}

/* *BEST borrows from ENDS. */
static void find_best(const text_sample *s, table_search search, row_end_list *ends, table *best) {
    try_row_end(s, buffer_slice(&s->given->record_delimiter), search, best);
    if (s->given->record_delimiter.data == NULL && search == TABLE_ANY) {
        find_row_ends(s, ends);
    }
    table by_lines = *best;
    for (size_t i = 0; i < ends->count; i++) {
        table t;
        try_row_end(s, row_end_text(&ends->items[i]), search, &t);
        if (t.score >= (is_named(s, search) ? SCORE_LIKELY : 1) &&
            is_true_row_end(s, &t.reading, &by_lines) && is_better(&t, best)) {
            *best = t;
        }
    }
}

/* A name or an option that says "table" gives way only to markup. */
static int score_of_named(const text_sample *s, int score) {
    slice text = without_white_space(s->bytes);
    bool may_be_markup = text.length > 0 && is_one_of(text.data[0], "{[<");
    return !may_be_markup ? TABLE_AT_MOST : score > SCORE_LIKELY ? score : SCORE_LIKELY;
}

/* Reads all the sample with SEP, and with T's row end. Returns the proposal, or one with the score 0. */
static proposal describe_with(const text_sample *s, const table *t, slice sep, table_search search,
                              int score) {
    csv_dialect d = table_dialect(s, t->reading.row_count > 0 ? t->reading.dialect.row_end.text
                                                              : buffer_slice(&s->given->record_delimiter));
    d.quote = search == TABLE_OF_LINES ? CSV_NONE : d.quote;
    d.sep = sep;
    table_reading r;
    read_with_best_quoting(s, d, search, true, &r);
    bool is_unlike_lines = has_plain_header(&r) || (r.multi_line_rows > 0 && r.misquoted_rows == 0);
    proposal p = {.kind = "a table", .score = score < TABLE_AT_MOST ? score : TABLE_AT_MOST};
    if (r.row_count == 0 || (search == TABLE_UNLIKE_LINES && !is_unlike_lines)) {
        return (proposal){.score = 0};
    }
    if (!is_named(s, search)) {
        int in_all = score_of(s, &(table){t->sep, r, 0});
        p.score = in_all < p.score ? in_all : p.score;
    }
    table_describe(s, &r, search == TABLE_OF_LINES, &p);
    if (percent(r.even_rows + r.short_rows, r.row_count) < MOSTLY && !is_nearly_even(&r)) {
        proposal_doubt(&p, "Its rows differ much in their numbers of fields.");
    }
    return p;
}

void table_propose(const text_sample *s, table_search search, proposal_list *list) {
    if (looks_binary(s->bytes) && s->given->sep.data == NULL && s->given->record_delimiter.data == NULL) {
        return;
    }
    row_end_list ends = {.count = 0};
    table t;
    find_best(s, search, &ends, &t);
    int score = is_named(s, search) ? score_of_named(s, t.score) : t.score;
    if (score < (search == TABLE_ANY ? SCORE_POSSIBLE : SCORE_LIKELY)) {
        return;
    }
    /* Reading takes a named table for one column unless the separator is clear. */
    bool is_one_column = t.sep.verdict == SEP_NONE || (is_named(s, search) && t.sep.verdict == SEP_FAINT &&
                                                       t.reading.dialect.row_end.text.length == 0);
    slice other = t.sep.verdict == SEP_DOUBTFUL ? t.sep.rival : is_one_column ? t.sep.sep : (slice){0};
    proposal p = describe_with(s, &t, is_one_column ? t.sep.idle : t.sep.sep, search, score);
    if (other.length > 0) {
        proposal_doubt(&p, "Its separator could also be %s.", mark_named(other).text);
    } else if (t.sep.verdict == SEP_FAINT) {
        proposal_doubt(&p, "The separator could also be a part of the values.");
    }
    if (is_one_column) {
        doubt_if_aligned(s, &p);
    }
    proposals_add(list, &p);
    if (other.length > 0 && search == TABLE_ANY) {
        p = describe_with(s, &t, other, search, score < SCORE_LIKELY ? score : SCORE_LIKELY - 1);
        proposal_doubt(&p, "Its separator is not clear.");
        proposals_add(list, &p);
    }
}

static recut_status propose_csv(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    table_propose(s, TABLE_ANY, list);
    return RECUT_OK;
}

const detector detector_csv = {propose_csv, NULL};
