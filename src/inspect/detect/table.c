/* Chooses among the readings of a sample as a table, and says the best in options. */
#include "inspect/detect/table.h"

#include "base/escape.h"

typedef struct {
    table_reading reading;
    column_survey columns;
    int score;
} table;

static bool is_text(slice a, const char *b) {
    return slice_equal(a, slice_of(b));
}

static bool is_declared(const text_sample *s) {
    return framing_reads_table(s->given, s->name) || s->given->sep.data != NULL;
}

/* Such as " 09:41:" in the first row. */
static bool has_time_of_day(const table_reading *r) {
    const uint8_t *b = r->bytes.data;
    bool found = false;
    for (size_t at = r->rows[0].begin; at + 7 <= r->rows[0].end; at++) {
        found |= is_one_of(b[at], " T") && is_digit(b[at + 1]) && is_digit(b[at + 2]) && b[at + 3] == ':' &&
                 is_digit(b[at + 4]) && b[at + 6] == ':';
    }
    return found;
}

/* How much more, or less, an even count of this separator says than one of commas. */
static int weight_of_separator(const table *t) {
    slice sep = t->reading.syntax.sep;
    uint8_t byte = sep.data[0];
    bool has_header = t->columns.header_votes >= 3;
    if (byte == '\t' || is_control_code(byte)) {
        return 4;
    }
    if (sep.length > 1) {
        return t->reading.width > 2 || has_header ? 4 : -12;
    }
    if (byte == ' ') {
        bool is_numeric = t->columns.typed_columns == t->columns.columns;
        return (has_header && t->columns.typed_columns > 0) || is_numeric ? -14 : -100;
    }
    if (is_one_of(byte, ",;|~^")) {
        return byte == ',' ? 0 : is_one_of(byte, ";|") ? 1 : -3;
    }
    /* Colons and the like also divide times and addresses, into a few short pieces. */
    return has_header ||
                   (t->reading.width >= 4 && t->columns.longest_value > 4 && !has_time_of_day(&t->reading))
               ? -12
               : -100;
}

static int score_of_evenness(const table *t) {
    const table_reading *r = &t->reading;
    int even = percent(r->even_rows, r->row_count);
    /* One damaged row weighs much in a short file. */
    bool has_one_odd_row = r->even_rows >= 3 && r->even_rows + 1 == r->row_count;
    bool is_ragged =
        t->columns.header_votes >= 2 && percent(r->even_rows + r->short_rows, r->row_count) >= 95;
    return even >= 98                      ? 72
           : even >= 90 || has_one_odd_row ? 62
           : is_ragged                     ? 54
           : even >= 75                    ? 44
           : even >= 60                    ? 24
                                           : even / 5;
}

/* As the rows of an array do in source code. */
static bool follows_open_bracket(const table_reading *r) {
    slice above = without_white_space((slice){r->bytes.data, r->rows[0].begin});
    return above.length > 0 && is_one_of(above.data[above.length - 1], "([{");
}

/* Among so many separators and row ends, some divide any text fairly evenly by chance. */
static bool is_chance(const text_sample *s, const table *t) {
    const table_reading *r = &t->reading;
    slice sep = r->syntax.sep;
    bool is_usual_sep =
        s->given->sep.data != NULL ||
        (sep.length == 1 && (is_one_of(sep.data[0], ",;|\t") || is_control_code(sep.data[0])));
    bool is_usual_end = s->given->record_delimiter.data != NULL || r->syntax.row_end.length == 0;
    bool is_even =
        percent(r->even_rows, r->row_count) >= 90 || (r->even_rows >= 3 && r->even_rows + 1 == r->row_count);
    bool is_typed = t->columns.typed_columns > 0;
    bool is_named = t->columns.header_votes >= 3;
    bool is_plain_text =
        !is_typed && !is_named && r->width == 2 && (!is_usual_sep || r->syntax.row_end.length < 4);
    return !(is_usual_sep && is_usual_end) &&
           (!is_even || is_plain_text || (r->title_rows > 0 && !(is_typed && is_named)) ||
            r->comments > r->row_count);
}

static int score_of(const text_sample *s, const table *t) {
    const table_reading *r = &t->reading;
    const column_survey *c = &t->columns;
    if (r->width < 2 || c->filled_columns < 2 || (r->row_count < 2 && !is_declared(s)) || is_chance(s, t)) {
        return 0;
    }
    bool has_header = c->header_votes >= 2;
    bool is_punctuation = r->syntax.sep.length == 1 && is_one_of(r->syntax.sep.data[0], ",;:!");
    int score = score_of_evenness(t) + weight_of_separator(t);
    score += (int)(min_size(r->width, 8) / 2 + 6 * c->typed_columns / c->columns);
    score -= c->divides_brackets || follows_open_bracket(r) ? 45 : 0;
    score -= r->title_rows == 0                                ? 0
             : 2 * r->title_rows > r->row_count && !has_header ? 40
             : has_header                                      ? 4
                                                               : 14;
    score -= is_punctuation && c->is_spaced && c->typed_columns == 0 && c->header_votes < 3 ? 45 : 0;
    score -= !has_header && c->typed_columns == 0 && is_punctuation && r->width == 2 ? 15 : 0;
    score -= !has_header && r->row_count < 3 ? 15 : 0;
    /* Without a header, a log with even fields is still a log. */
    score = has_header ? score + 14 : score < SCORE_STRONG ? score : SCORE_STRONG - 1;
    score += is_declared(s) && score > 0 ? 25 : 0;
    /* What is less than likely ranks below plain lines. */
    return score >= SCORE_LIKELY ? score : score * (SCORE_LINES - 1) / (SCORE_LIKELY - 1);
}

static void try_syntax(const text_sample *s, table_syntax syntax, bool whole, table *t) {
    table_read(s, syntax, whole, &t->reading);
    t->columns = t->reading.listed > 0 ? table_survey_columns(&t->reading) : (column_survey){0};
    t->score = score_of(s, t);
}

static int byte_option(const buffer *option, int unset) {
    return option->data == NULL ? unset : option->length == 0 ? CSV_NONE : option->data[0];
}

/* Takes the other syntax if more rows are sound under it. */
static void try_other(const text_sample *s, table_syntax other, bool whole, table *best) {
    table t;
    try_syntax(s, other, whole, &t);
    const table_reading *a = &t.reading;
    const table_reading *b = &best->reading;
    uint64_t share = (uint64_t)a->even_rows * b->row_count;
    uint64_t former = (uint64_t)b->even_rows * a->row_count;
    bool finds_quotes = other.quote == '\'' && 2 * a->quoted_fields >= a->row_count && b->quoted_fields == 0;
    if (a->width > 1 && (other.quote == '\'' ? finds_quotes && share >= former : share > former)) {
        *best = t;
    }
}

/* The usual quoting stands unless the rows speak against it. */
static void try_quotings(const text_sample *s, table_syntax syntax, table_search search, bool whole,
                         table *t) {
    const recut_options *given = s->given;
    syntax.quote = search == TABLE_OF_LINES ? CSV_NONE : byte_option(&given->quote, '"');
    syntax.escape = byte_option(&given->escape, given->unescape ? '\\' : CSV_NONE);
    try_syntax(s, syntax, whole, t);
    if (search != TABLE_ANY || syntax.sep.data[0] == '\\') {
        return;
    }
    bool is_even = t->reading.even_rows == t->reading.row_count;
    bool may_escape = !is_even && given->escape.data == NULL && holds(t->reading.bytes, slice_of("\\"));
    bool may_be_bare = !is_even && given->quote.data == NULL &&
                       4 * t->reading.misquoted_rows >= t->reading.quoted_fields &&
                       holds(t->reading.bytes, slice_of("\""));
    table_syntax other = syntax;
    if (may_escape) {
        other.escape = '\\';
        try_other(s, other, whole, t);
    }
    other = syntax;
    other.quote = CSV_NONE;
    if (may_be_bare) {
        try_other(s, other, whole, t);
    }
    other.escape = '\\';
    if (may_be_bare && may_escape) {
        try_other(s, other, whole, t);
    }
    other = t->reading.syntax;
    other.quote = '\'';
    if (given->quote.data == NULL && t->reading.quoted_fields == 0 &&
        holds(first_bytes_of(s, 4 * KIB).bytes, slice_of("'"))) {
        try_other(s, other, whole, t);
    }
}

/* Whether the separators of SHORTER are only pieces of the separators and row ends of LONGER, as ~ is of ~@~.
 */
static bool is_piece_of(const table_reading *shorter, const table_reading *longer) {
    slice piece = shorter->syntax.sep;
    size_t in_separators = (longer->width - 1) * occurrences(longer->syntax.sep, piece);
    size_t in_row_end =
        occurrences(longer->syntax.row_end, piece) - occurrences(shorter->syntax.row_end, piece);
    return shorter->width - 1 == in_separators + in_row_end &&
           longer->syntax.sep.length + longer->syntax.row_end.length >
               piece.length + shorter->syntax.row_end.length;
}

static bool is_as_even(const table_reading *a, const table_reading *b) {
    return (uint64_t)a->even_rows * b->row_count >= (uint64_t)b->even_rows * a->row_count;
}

static bool is_better(const table *a, const table *b) {
    if (a->score >= SCORE_LIKELY && b->score > 0 && is_piece_of(&b->reading, &a->reading) &&
        is_as_even(&a->reading, &b->reading)) {
        return true;
    }
    if (b->score >= SCORE_LIKELY && a->score > 0 && is_piece_of(&a->reading, &b->reading) &&
        is_as_even(&b->reading, &a->reading)) {
        return false;
    }
    return a->score > b->score;
}

/* A row end must end the file, and must not merely be a separator with a last value that never changes. */
static bool is_true_row_end(const text_sample *s, const table *t, const table *by_lines) {
    const table_reading *r = &t->reading;
    slice end = r->syntax.row_end;
    if (!ends_with(end, slice_of("\n"))) {
        bool is_joined_lines = r->multi_line_rows + 1 >= r->row_count && by_lines->score >= SCORE_LIKELY;
        return !is_joined_lines && r->rows[0].width == r->width && r->title_rows == 0 && r->row_count >= 3 &&
               (end.length >= 3 || is_control_code(end.data[0]) || !s->final ||
                ends_with(without_white_space(s->bytes), end)) &&
               (by_lines->score < SCORE_SURE || r->row_count > 2 * by_lines->reading.row_count);
    }
    slice stem = {end.data, end.length - 1};
    bool may_be_value = stem.length <= r->syntax.sep.length + 1 && !is_control_code(stem.data[0]) &&
                        (stem.length == 1 || starts_with(stem, r->syntax.sep));
    return r->rows[0].width == r->width && (may_be_value ? r->multi_line_rows > 0 : true) &&
           (r->ends_with_row_end || !s->final ||
            ends_with(without_white_space(s->bytes), without_white_space(stem)));
}

/* BEST[0] is the best reading, and BEST[1] the best with another separator. */
static void rank(const table *t, table best[2]) {
    bool is_rival = !holds(t->reading.syntax.sep, best[0].reading.syntax.sep) &&
                    !holds(best[0].reading.syntax.sep, t->reading.syntax.sep);
    if (is_better(t, &best[0])) {
        best[1] = is_rival ? best[0] : best[1];
        best[0] = *t;
    } else if (is_rival && t->score > best[1].score) {
        best[1] = *t;
    }
}

/* A quick test, blind to quotes, that spares most readings: SEP occurs as often in most of the first rows. */
static bool may_be_even(const text_sample *s, slice sep, slice row_end) {
    enum { ROWS = 24 };
    slice rest = first_bytes_of(s, 2 * GLANCE_BYTES).bytes;
    slice line_end = slice_of(holds(rest, slice_of("\n")) ? "\n" : "\r");
    delimiter end = {.text = row_end.length > 0 ? row_end : line_end,
                     .takes_cr = ends_with(row_end, slice_of("\n"))};
    size_t counts[ROWS];
    size_t rows = 0;
    size_t most = 0;
    for (size_t at; rows < ROWS && (at = delimiter_find(&end, rest, 0)) < rest.length; rows++) {
        counts[rows] = occurrences((slice){rest.data, at}, sep);
        rest = slice_from(rest, at + end.text.length);
        size_t alike = 0;
        for (size_t i = 0; i <= rows; i++) {
            alike += counts[i] == counts[rows] && counts[i] > 0;
        }
        most = max_size(most, alike);
    }
    return most > 0 && (row_end.length == 0 ? 4 : 2) * most > rows;
}

typedef struct {
    mark_list seps, row_ends;
    table best[2];
} search_state;

static void search_syntaxes(const text_sample *s, table_search search, search_state *state) {
    const recut_options *given = s->given;
    if (given->sep.data == NULL) {
        table_find_separators(s, search >= TABLE_AT_A_GLANCE, &state->seps);
    }
    if (given->record_delimiter.data == NULL && search == TABLE_ANY) {
        table_find_row_ends(s, &state->row_ends);
    }
    size_t sep_count = given->sep.data != NULL ? 1 : state->seps.count;
    table by_lines = {.score = 0};
    for (size_t e = 0; e <= state->row_ends.count; e++) {
        slice row_end =
            e == 0 ? buffer_slice(&given->record_delimiter) : mark_text(&state->row_ends.items[e - 1]);
        for (size_t i = 0; i < sep_count; i++) {
            slice sep =
                given->sep.data != NULL ? buffer_slice(&given->sep) : mark_text(&state->seps.items[i]);
            bool is_unusual = e > 0 || (sep.length > 1 && row_end.length == 0 && given->sep.data == NULL);
            if ((e > 0 && (holds(sep, row_end) || is_text(sep, " "))) ||
                (is_unusual && !may_be_even(s, sep, row_end))) {
                continue;
            }
            table t;
            /* Room for the long comments above a VCF table. */
            bool is_usual =
                e == 0 && (given->sep.data != NULL || is_one_of(sep.data[0], ",\t")) && sep.length == 1;
            text_sample part = first_bytes_of(s, is_usual ? 16 * GLANCE_BYTES : 2 * GLANCE_BYTES);
            try_quotings(&part, (table_syntax){.sep = sep, .row_end = row_end}, search, false, &t);
            if (t.score > 0 && (e == 0 || is_true_row_end(s, &t, &by_lines))) {
                rank(&t, state->best);
            }
        }
        by_lines = e == 0 ? state->best[0] : by_lines;
    }
}

static void propose_single_column(const text_sample *s, proposal_list *list) {
    proposal p = {.kind = "a table", .score = SCORE_LIKELY};
    propose_switch(&p, "csv");
    proposal_explain(&p, s->is_named ? "As the options say." : "Its name says so.");
    proposal_doubt(&p, "No separator divides the rows evenly, so it may have only one column.");
    proposals_add(list, &p);
}

void table_propose(const text_sample *s, table_search search, proposal_list *list) {
    if (looks_binary(s->bytes) && s->given->sep.data == NULL && s->given->record_delimiter.data == NULL) {
        return;
    }
    search_state state = {.best[0].reading.syntax.sep = slice_of("\n")};
    search_syntaxes(s, search, &state);
    for (table *t = state.best; t < state.best + COUNT_OF(state.best) && t->score >= SCORE_POSSIBLE; t++) {
        bool is_best = t == state.best;
        int first_score = t->score;
        int highest = is_best ? SCORE_CERTAIN - 6 : SCORE_LIKELY - 1; /* below JSON and XML */
        if (is_best && search < TABLE_AT_A_GLANCE) {
            try_quotings(s, t->reading.syntax, search, true, t);
        }
        bool is_unlike_lines = t->columns.header_votes >= 2 ||
                               (t->reading.multi_line_rows > 0 && t->reading.misquoted_rows == 0);
        bool is_wanted = search == TABLE_OF_LINES ? t->score >= SCORE_LIKELY
                                                  : search != TABLE_UNLIKE_LINES || is_unlike_lines;
        if (is_wanted && t->reading.listed > 0) {
            proposal p = {.kind = "a table", .score = t->score < highest ? t->score : highest};
            table_describe(s, &t->reading, &t->columns, search == TABLE_OF_LINES, &p);
            if (is_best && state.best[1].score + 2 >= first_score) {
                slice rival = state.best[1].reading.syntax.sep;
                proposal_doubt(&p, "The separator '%s' divides the rows about as well.",
                               ESCAPED_BYTES(rival.data, rival.length));
            }
            proposals_add(list, &p);
        }
    }
    if (search == TABLE_ANY && framing_reads_table(s->given, s->name) && state.best[0].score < SCORE_LIKELY) {
        propose_single_column(s, list);
    }
}

static recut_status propose_csv(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    table_propose(s, TABLE_ANY, list);
    return RECUT_OK;
}

const detector detector_csv = {propose_csv, NULL};
