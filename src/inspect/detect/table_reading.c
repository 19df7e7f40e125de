/* One reading of a sample as a table: where the table starts, and how even its rows are. */
#include "inspect/detect/table.h"

enum { COLUMNS_SURVEYED = 64 };

typedef struct {
    span place;
    size_t width, filled;
    bool is_sound; /* its quotes are */
} table_row;

typedef struct {
    table_reading *t;
    bool final;
    size_t at;
} row_walk;

/* The first rows, without comments and damaged ones. */
typedef struct {
    span places[HEADER_SAMPLE_ROWS];
    size_t count;
    slice underline;
} row_list;

static slice text_at(const table_reading *t, span place) {
    return (slice){t->bytes.data + place.begin, place.end - place.begin};
}

/* Between commas, "big" box is read as it stands. Between tabs or the like it shows that nothing is quoted.
 */
static void count_field(table_reading *t, slice raw, table_row *row) {
    const csv_dialect *d = &t->dialect;
    slice text = without_white_space(raw);
    row->width++;
    row->filled += text.length > 0;
    if (text.length > 0 && text.data[0] == d->quote) {
        bool is_quoted = csv_find_closing_quote(d, text, 1) + 1 == text.length;
        row->is_sound &= is_quoted || (d->quote == '"' && is_one_of(d->sep.data[0], ",;"));
        t->quoted_fields += is_quoted;
    }
    t->backslash_nulls += slice_equal(raw, slice_of("\\N"));
    t->word_nulls += slice_equal(raw, slice_of("NULL"));
}

static bool is_marked(const table_reading *t, size_t at) {
    return t->comment.length > 0 && starts_with(slice_from(t->bytes, at), t->comment);
}

/* False if the sample ends too soon. A comment keeps to its line, and so does a field with damaged quotes. */
static bool read_row(row_walk *w, table_row *row) {
    table_reading *t = w->t;
    slice bytes = t->bytes;
    size_t ending = 0;
    bool is_line = is_marked(t, w->at);
    bytes.length = is_line ? csv_find_row_end(&t->dialect, bytes, w->at, w->final, &ending) : bytes.length;
    *row = (table_row){.place.begin = (uint32_t)w->at, .is_sound = true};
    csv_field field = {.ending = CSV_AT_SEP};
    while (field.ending == CSV_AT_SEP) {
        field = csv_read_field(&t->dialect, bytes, w->at, w->final || is_line);
        if (field.ending == CSV_RUNAWAY || (field.ending == CSV_IN_QUOTES && (w->final || is_line))) {
            field.end = field.next = csv_find_row_end(&t->dialect, t->bytes, w->at, w->final, &ending);
            field.ending = CSV_AT_ROW_END;
            row->is_sound = false;
        }
        count_field(t, (slice){bytes.data + w->at, field.end - w->at}, row);
        w->at = field.next;
    }
    if (ending == DELIMITER_UNDECIDED) {
        return false;
    }
    row->place.end = (uint32_t)field.end;
    w->at += ending;

    return w->final || is_line || field.ending == CSV_AT_ROW_END;
}

/* Passes over empty rows. */
static bool next_row(row_walk *w, table_row *row) {
    while (w->at < w->t->bytes.length && read_row(w, row)) {
        if (row->filled > 0) {
            return true;
        }
    }
    return false;
}

static slice comment_mark(const text_sample *s, const csv_dialect *d) {
    if (s->given->comment.data != NULL || d->row_end.text.length > 0) {
        return buffer_slice(&s->given->comment);
    }
    for (const char *const *mark = NAMES("//", "%", "@HD", "@SQ"); *mark != NULL; mark++) {
        if (starts_with(without_white_space(s->bytes), slice_of(*mark))) {
            return (slice){(const uint8_t *)*mark, **mark == '@' ? 1 : strlen(*mark)};
        }
    }
    return slice_of(d->sep.data[0] == '#' ? "" : "#");
}

/* Such as ---,----- as database shells print it. Short dashes alone may stand for missing values. */
static bool is_underline(const table_reading *t, slice row) {
    size_t at = 0;
    while (at < row.length && (is_one_of(row.data[at], "-+:| ") || row.data[at] == t->dialect.sep.data[0])) {
        at++;
    }
    return at == row.length && holds(row, slice_of(t->dialect.sep.data[0] == '|' ? "---" : "----"));
}

/* Lists the rows from AT on. One that starts like a comment counts if it is as wide as the first, or if it is
 * the first and TAKES_FIRST. */
static void list_rows(table_reading *t, bool final, size_t at, bool takes_first, row_list *list) {
    row_walk w = {t, final, at};
    size_t first_width = 0;
    list->count = list->underline.length = 0;
    for (table_row row; list->count < HEADER_SAMPLE_ROWS && next_row(&w, &row);) {
        bool is_like_first = list->count == 0 ? takes_first : row.width == first_width;
        if (list->count == 1 && list->underline.length == 0 && is_underline(t, text_at(t, row.place))) {
            list->underline = text_at(t, row.place);
        } else if ((row.is_sound || list->count == 0) && (!is_marked(t, row.place.begin) || is_like_first)) {
            first_width = list->count == 0 ? row.width : first_width;
            list->places[list->count++] = row.place;
        }
    }
}

static void judge_from(table_reading *t, bool final, size_t at, row_list *list) {
    list_rows(t, final, at, true, list);
    t->head = header_judge(&t->dialect, t->bytes.data, list->places, list->count, true);
}

/* Where the table starts if the last comments are as wide as it: they may be rows, or a header such as
 * #CHROM. Else where it was taken to. */
static size_t start_among_comments(table_reading *t, bool final, row_list *list) {
    size_t first = table_start(t);
    size_t run = first;
    size_t last = first;
    row_walk w = {t, final, 0};
    for (table_row row; next_row(&w, &row) && row.place.begin < first;) {
        bool is_as_wide = row.width == t->head.width && row.is_sound;
        bool is_remark = row.place.end - row.place.begin > t->comment.length &&
                         is_one_of(t->bytes.data[row.place.begin + t->comment.length], " #");
        last = is_as_wide && (row.width > 1 || !is_remark) ? row.place.begin : first;
        run = !is_as_wide || is_remark ? first : min_size(run, row.place.begin);
    }
    if (last == first || header_leaning(&t->head) > 0) {
        return first;
    }
    judge_from(t, final, last, list);
    return header_leaning(&t->head) > 0 ? last : run;
}

/* Leaves LIST with the table's own rows. */
static void find_start(table_reading *t, const text_sample *s, row_list *list) {
    const recut_options *given = s->given;
    list_rows(t, s->final, 0, false, list);
    if (list->count == 0 && given->comment.data == NULL) {
        t->comment.length = 0;
        list_rows(t, s->final, 0, false, list);
    }
    t->head = header_judge(&t->dialect, t->bytes.data, list->places, list->count, given->skip > 0);
    /* Where something else ends rows, lines above data may as well be a part of its first value. */
    if (list->count > 0 && t->dialect.row_end.text.length > 0 && table_start(t) < list->places[0].end &&
        !has_plain_header(t)) {
        t->head = header_judge(&t->dialect, t->bytes.data, list->places, list->count, true);
    }
    while (t->title_rows < list->count && list->places[t->title_rows].begin < table_start(t)) {
        t->title_rows++;
    }
    t->may_start_higher = t->head.verdict == HEADER_IS_LOWER && t->head.first.fields >= t->head.width;
    bool may_start_in_comments = t->title_rows == 0 && table_start(t) > 0 && given->comment.data == NULL;
    if (list->count > 0) {
        judge_from(t, s->final,
                   may_start_in_comments ? start_among_comments(t, s->final, list) : table_start(t), list);
    }
    t->underline = list->underline;
}

static bool has_open_bracket(slice text) {
    int depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        depth += is_one_of(text.data[i], "([{") - is_one_of(text.data[i], ")]}");
    }
    return depth != 0;
}

static void survey_columns(table_reading *t, const row_list *list) {
    struct {
        size_t values, typed;
        bool is_filled;
    } columns[COLUMNS_SURVEYED] = {0};
    size_t separators = 0;
    size_t spaces = 0;
    size_t bracket_rows = 0;
    t->columns = min_size(t->width, COLUMNS_SURVEYED);
    for (size_t r = 0; r < list->count; r++) {
        slice row = text_at(t, list->places[r]);
        csv_field field = {.ending = CSV_AT_SEP};
        bool divides_brackets = false;
        for (size_t i = 0; i < t->columns && field.ending == CSV_AT_SEP; i++) {
            size_t at = field.next;
            field = csv_read_column(&t->dialect, row, at);
            slice value = without_white_space((slice){row.data + at, field.end - at});
            bool is_quoted = value.length >= 2 && value.data[0] == t->dialect.quote;
            look kind = look_of(is_quoted ? (slice){value.data + 1, value.length - 2} : value);
            separators += i > 0;
            spaces += i > 0 && field.end > at && row.data[at] == ' ';
            divides_brackets |= !is_quoted && has_open_bracket(value);
            columns[i].is_filled |= value.length > 0;
            columns[i].values += r > 0 && kind != LOOKS_MISSING;
            columns[i].typed += r > 0 && kind > LOOKS_WORD;
        }
        bracket_rows += divides_brackets;
    }
    for (size_t i = 0; i < t->columns; i++) {
        t->filled_columns += columns[i].is_filled;
        t->typed_columns += percent(columns[i].typed, columns[i].values) >= MOSTLY;
    }
    t->is_spaced = percent(spaces, separators) >= MOSTLY;
    t->divides_brackets = 2 * bracket_rows >= list->count;
}

static void count_row(table_reading *t, const table_row *row) {
    bool is_as_wide = row->width == t->width ||
                      (t->row_count == 0 && t->head.verdict == HEADER_LACKS_FIRST_NAME) ||
                      (t->row_count == 0 && t->head.trailing_sep);
    slice text = text_at(t, row->place);
    if (t->row_count > 0 && is_marked(t, row->place.begin)) {
        t->marked_rows += is_as_wide;
        t->comments += !is_as_wide;
        if (!is_as_wide) {
            return;
        }
    }
    if (text.data != t->underline.data || t->underline.length == 0) {
        t->row_count++;
        t->even_rows += is_as_wide && row->is_sound;
        t->short_rows += row->width > 1 && row->width < t->width && row->is_sound;
        t->long_rows += row->width > t->width && row->is_sound;
        t->repeated_headers +=
            t->row_count > 1 && repeats_names(&t->dialect, text_at(t, t->head.header.place), text);
        t->misquoted_rows += !row->is_sound;
        t->multi_line_rows += holds(text, slice_of("\n"));
    }
}

csv_dialect table_dialect(const text_sample *s, slice row_end) {
    const recut_options *given = s->given;
    recut_options ending = {.exact = given->exact};
    ending.record_delimiter = (buffer){(uint8_t *)row_end.data, row_end.length, 0};
    return (csv_dialect){.quote = csv_byte_option(&given->quote, '"'),
                         .escape = csv_byte_option(&given->escape, given->unescape ? '\\' : CSV_NONE),
                         .quote_escape = (uint8_t)csv_byte_option(&given->quote_escape, 0),
                         .unescapes = given->unescape,
                         .row_end = delimiter_of(&ending),
                         .comment = buffer_slice(&given->comment)};
}

void table_read(const text_sample *s, const csv_dialect *d, bool whole, table_reading *t) {
    *t = (table_reading){.dialect = *d, .bytes = s->bytes, .comment = comment_mark(s, d)};
    csv_dialect_set_sep(&t->dialect, d->sep);
    row_list list;
    find_start(t, s, &list);
    if (t->head.header.fields == 0) {
        return;
    }
    /* Rows that leave off their last empty fields are narrower than the header. */
    head_row first = t->head.header;
    bool sets_width = t->head.width == 1 || (first.filled == first.fields && header_leaning(&t->head) > 0);
    t->width = max_size(sets_width ? first.fields : 0, t->head.width);
    survey_columns(t, &list);
    t->quoted_fields = t->backslash_nulls = t->word_nulls = 0;
    row_walk w = {t, s->final, table_start(t)};
    for (table_row row; (whole || t->row_count < HEADER_SAMPLE_ROWS) && next_row(&w, &row);) {
        count_row(t, &row);
    }
}
