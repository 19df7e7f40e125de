/* One reading of a sample as a table: where the table starts, and how even its rows are. */
#include "inspect/detect/table.h"

enum { MOST_TITLE_ROWS = 40 };

typedef struct {
    table_reading *t;
    bool final;
    size_t at;
} row_walk;

/* The quote closes at the end of the field, and is doubled or escaped inside it. */
static bool is_well_quoted(const csv_dialect *d, slice text) {
    size_t at = 1;
    while (at < text.length &&
           (text.data[at] != d->quote || (at + 1 < text.length && text.data[at + 1] == d->quote))) {
        at += text.data[at] == d->quote || text.data[at] == d->escape ? 2 : 1;
    }
    return at + 1 == text.length;
}

static void count_field(table_reading *t, slice raw, table_row *row) {
    slice text = without_white_space(raw);
    row->width++;
    row->filled += text.length > 0;
    if (text.length > 0 && text.data[0] == t->dialect.quote) {
        bool is_sound = is_well_quoted(&t->dialect, text);
        row->is_sound &= is_sound;
        t->quoted_fields += is_sound;
    }
    t->backslash_nulls += slice_equal(raw, slice_of("\\N"));
    t->word_nulls += slice_equal(raw, slice_of("NULL"));
}

/* False if the sample ends too soon. A comment's quotes open nothing, so IS_LINE keeps a row to its line. */
static bool read_row(row_walk *w, bool is_line, table_row *row) {
    table_reading *t = w->t;
    slice bytes = t->bytes;
    size_t ending = 0;
    if (is_line && (bytes.length = csv_find_row_end(&t->dialect, bytes, w->at, w->final, &ending),
                    ending == DELIMITER_UNDECIDED)) {
        return false;
    }
    *row = (table_row){.begin = w->at, .is_sound = true};
    csv_field field;
    do {
        field = csv_read_field(&t->dialect, bytes, w->at, w->final || is_line);
        count_field(t, (slice){bytes.data + w->at, field.end - w->at}, row);
        w->at = field.next;
    } while (field.ending == CSV_AT_SEP);
    row->end = field.end;
    w->at += ending;
    if (row->filled > 0) {
        t->ends_with_row_end = w->at > row->end;
    }
    return w->final || is_line || field.ending == CSV_AT_ROW_END || field.ending == CSV_RUNAWAY;
}

static bool is_marked(const table_reading *t, size_t at) {
    return t->comment.length > 0 && starts_with(slice_from(t->bytes, at), t->comment);
}

/* Passes over empty rows. */
static bool next_row(row_walk *w, table_row *row) {
    for (bool follows_gap = false; w->at < w->t->bytes.length; follows_gap = true) {
        if (!read_row(w, is_marked(w->t, w->at), row)) {
            break;
        }
        if (row->filled > 0) {
            row->follows_gap = follows_gap;
            return true;
        }
    }
    return false;
}

static slice comment_mark(const text_sample *s, table_syntax syntax) {
    if (s->given->comment.data != NULL || syntax.row_end.length > 0) {
        return buffer_slice(&s->given->comment);
    }
    for (const char *const *mark = NAMES("//", "--", "%", "@HD", "@SQ", "!", "; "); *mark != NULL; mark++) {
        if (starts_with(without_white_space(s->bytes), slice_of(*mark))) {
            return (slice){(const uint8_t *)*mark, **mark == '@' ? 1 : strlen(*mark)};
        }
    }
    return slice_of(syntax.sep.data[0] == '#' ? "" : "#");
}

static size_t commonest_width(const table_reading *t) {
    size_t width = 0;
    size_t most = 0;
    for (size_t i = 0; i < t->listed && most < t->listed - i; i++) {
        size_t count = 0;
        for (size_t j = i; j < t->listed; j++) {
            count += t->rows[j].width == t->rows[i].width;
        }
        if (t->rows[i].width > 1 && (count > most || (count == most && t->rows[i].width > width))) {
            width = t->rows[i].width;
            most = count;
        }
    }
    return max_size(width, 1);
}

/* A spreadsheet pads a title with separators, so it is the filled fields that tell. */
static size_t count_title_rows(const table_reading *t) {
    size_t titles = 0;
    size_t fullest = 0;
    for (size_t i = 0; i < t->listed; i++) {
        fullest = t->rows[i].width == t->width ? max_size(fullest, t->rows[i].filled) : fullest;
    }
    for (; titles < min_size(t->listed, MOST_TITLE_ROWS); titles++) {
        const table_row *row = &t->rows[titles];
        bool is_sparse = row->filled == 1 ? fullest > 2 || row->width == 1 : row->filled == 2 && fullest > 3;
        bool is_before_gap = false;
        for (size_t i = titles + 1;
             i < min_size(t->listed, MOST_TITLE_ROWS) && t->rows[i - 1].width != t->width; i++) {
            is_before_gap |= t->rows[i].follows_gap && t->rows[i].width == t->width;
        }
        if (!is_sparse && !is_before_gap && 2 * row->width > t->width) {
            break;
        }
    }
    return titles + 2 <= t->listed ? titles : 0;
}

/* Lists the rows from AT on. One that starts like a comment counts if it is as wide as the first, or if it is
 * the first and TAKES_FIRST. */
static row_walk list_rows(table_reading *t, bool final, size_t at, bool takes_first) {
    row_walk w = {t, final, at};
    t->listed = 0;
    while (t->listed < ROWS_LISTED && next_row(&w, &t->rows[t->listed])) {
        const table_row *row = &t->rows[t->listed];
        bool is_like_first = t->listed == 0 ? takes_first : row->width > 1 && row->width == t->rows[0].width;
        t->listed += !is_marked(t, row->begin) || is_like_first;
    }
    return w;
}

/* Rows that leave off their last empty fields are narrower than the header, but none is wider. */
static void widen_to_header(table_reading *t) {
    size_t fitting = 0;
    for (size_t i = 0; i < t->listed; i++) {
        fitting += t->rows[i].width > 1 && t->rows[i].width <= t->rows[0].width;
    }
    if (t->rows[0].width > t->width && t->rows[0].filled == t->rows[0].width && fitting == t->listed) {
        t->width = t->rows[0].width;
    }
}

/* Where the table starts if the last comments are as wide as it: they may be rows, or a header such as
 * #CHROM. Else where the first listed row does. */
static size_t start_among_comments(table_reading *t, bool final) {
    size_t first = t->rows[0].begin;
    size_t run = first;
    size_t last = first;
    row_walk w = {t, final, 0};
    for (table_row row; next_row(&w, &row) && row.begin < first;) {
        bool is_as_wide = row.width == t->width && row.is_sound;
        last = is_as_wide ? row.begin : first;
        bool is_remark = row.end - row.begin > t->comment.length &&
                         is_one_of(t->bytes.data[row.begin + t->comment.length], " #");
        run = !is_as_wide || is_remark ? first : min_size(run, row.begin);
    }
    if (last == first || table_survey_columns(t).header_votes > 0) {
        return first;
    }
    list_rows(t, final, last, true);
    return table_survey_columns(t).header_votes > 0 ? last : run;
}

static size_t find_start(table_reading *t, const text_sample *s) {
    list_rows(t, s->final, 0, false);
    if (t->listed == 0 && s->given->comment.data == NULL) {
        t->comment.length = 0;
        list_rows(t, s->final, 0, false);
    }
    t->width = commonest_width(t);
    if (t->listed == 0) {
        return t->bytes.length;
    }
    t->title_rows = s->given->skip == 0 ? count_title_rows(t) : 0;
    bool may_start_in_comments = t->title_rows == 0 && t->rows[0].begin > 0 && s->given->comment.data == NULL;
    return may_start_in_comments ? start_among_comments(t, s->final) : t->rows[t->title_rows].begin;
}

static void count_row(table_reading *t, const table_row *row) {
    bool is_as_wide = row->width == t->width;
    if (t->row_count > 0 && is_marked(t, row->begin)) {
        t->commented_rows += is_as_wide;
        t->comments += !is_as_wide;
        if (!is_as_wide) {
            return;
        }
    }
    t->row_count++;
    t->even_rows += is_as_wide && row->is_sound;
    t->short_rows += row->width > 1 && row->width < t->width && row->is_sound;
    t->misquoted_rows += !row->is_sound;
    t->multi_line_rows += memchr(t->bytes.data + row->begin, '\n', row->end - row->begin) != NULL;
}

void table_read(const text_sample *s, table_syntax syntax, bool whole, table_reading *t) {
    *t = (table_reading){.syntax = syntax, .bytes = s->bytes, .comment = comment_mark(s, syntax)};

    recut_options ending = {.exact = s->given->exact};
    ending.record_delimiter = (buffer){(uint8_t *)syntax.row_end.data, syntax.row_end.length, 0};
    t->dialect =
        (csv_dialect){.quote = syntax.quote, .escape = syntax.escape, .row_end = delimiter_of(&ending)};
    csv_dialect_set_sep(&t->dialect, syntax.sep);

    size_t start = find_start(t, s);
    list_rows(t, s->final, start, true);
    if (t->listed == 0) {
        return;
    }
    widen_to_header(t);
    t->quoted_fields = t->backslash_nulls = t->word_nulls = 0;
    row_walk w = {t, s->final, start};
    for (table_row row; (whole || t->row_count < ROWS_LISTED) && next_row(&w, &row);) {
        count_row(t, &row);
    }
}
