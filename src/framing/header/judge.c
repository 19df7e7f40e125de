#include "framing/header/judge.h"

#include "framing/csv/row.h"

/* The rows that are not empty. PLACES repeats theirs. */
typedef struct {
    const csv_dialect *dialect;
    const uint8_t *bytes;
    head_row rows[HEADER_SAMPLE_ROWS];
    span places[HEADER_SAMPLE_ROWS];
    size_t count;
    size_t width; /* of most rows */
    bool may_have_title;
} table_top;

head_row head_row_of(const csv_dialect *d, const uint8_t *bytes, span place) {
    head_row row = {.place = place, .is_empty = true};
    for (csv_field read = {.ending = CSV_AT_SEP, .next = place.begin}; read.ending == CSV_AT_SEP;) {
        size_t at = read.next;
        read = csv_read_column(d, (slice){bytes, place.end}, at);
        slice text = without_white_space((slice){bytes + at, read.end - at});
        for (size_t i = at; row.is_empty && i < read.end; i++) {
            row.is_empty = bytes[i] == ' ' || is_line_end(bytes[i]);
        }
        row.ends_in_sep = row.fields++ > 0 && read.end == at;
        row.filled += text.length > (text.length > 0 && text.data[0] == d->quote ? 2 : 0);
        row.starts_filled |= row.filled == row.fields;
        if (read.ending == CSV_AT_SEP) {
            const csv_simple_run run = csv_pass_simple_fields(d, (slice){bytes, place.end}, read.next);
            row.fields += run.fields;
            row.filled += run.filled;
            row.is_empty &= run.filled == 0;
            read.next = run.next;
        }
    }
    return row;
}

static void add_row(table_top *t, span place) {
    if (t->count < HEADER_SAMPLE_ROWS) {
        t->places[t->count] = place;
        t->rows[t->count] = head_row_of(t->dialect, t->bytes, place);
        t->count += !t->rows[t->count].is_empty;
    }
}

/* Where something else ends rows, the lines of a title run into the first record. They are parted from it,
 * unless it takes all its lines to be as wide as the rows under it. */
static void add_lines(table_top *t, span record, size_t width) {
    const csv_dialect *d = t->dialect;
    slice text = {t->bytes, record.end};
    while (text.length > record.begin && is_line_end(text.data[text.length - 1])) {
        text.length--;
    }
    size_t last = text.length;
    while (last > record.begin && !is_line_end(text.data[last - 1])) {
        last--;
    }
    slice above = {t->bytes + record.begin, last - record.begin};
    size_t in_last = head_row_of(d, t->bytes, (span){(uint32_t)last, record.end}).fields;
    /* A header may lack the name of its first column. */
    bool is_row =
        in_last >= width || (in_last + 1 == width && head_row_of(d, t->bytes, record).fields != width);
    bool parts = without_white_space(above).length == 0 ||
                 (t->may_have_title && is_row && in_last > 1 &&
                  (d->quote == CSV_NONE || memchr(above.data, d->quote, above.length) == NULL));
    for (size_t end = record.begin; parts && end < last; end++) {
        if (is_line_end(text.data[end])) {
            add_row(t, (span){record.begin, (uint32_t)end});
            record.begin = (uint32_t)end + 1;
        }
    }
    add_row(t, record);
}

static size_t commonest_width(const table_top *t) {
    size_t width = 0;
    size_t most = 0;
    for (size_t i = 0; i < t->count && most <= t->count - i; i++) {
        size_t count = 0;
        for (size_t j = i; j < t->count; j++) {
            count += t->rows[j].fields == t->rows[i].fields;
        }
        if (count > most || (count == most && t->rows[i].fields > width)) {
            width = t->rows[i].fields;
            most = count;
        }
    }
    return width;
}

static void list_rows(table_top *t, const span *rows, size_t count) {
    const csv_dialect *d = t->dialect;
    bool may_run_in = d->row_end.text.length > 0 && !holds_line_end(d->sep);
    for (size_t i = 0; i < count && t->count < HEADER_SAMPLE_ROWS; i++) {
        if (t->count == 0 && may_run_in && i + 1 < count) {
            add_lines(t, rows[i], head_row_of(d, t->bytes, rows[i + 1]).fields);
        } else if (t->count == 0 && may_run_in) {
            add_lines(t, rows[i], 0);
        } else {
            add_row(t, rows[i]);
        }
    }
    t->width = commonest_width(t);
}

static name_evidence weigh_row(const table_top *t, size_t index) {
    return weigh_names(t->dialect, t->bytes, t->places + index, t->count - index);
}

/* Rows of yet other widths are damaged under any reading, so a few of them decide nothing. */
static header_judgement judge_row(const table_top *t, size_t index) {
    header_judgement j = {HEADER_FITS, t->rows[index], t->rows[0], t->width, weigh_row(t, index), false};
    size_t rows = t->count - index - 1;
    size_t wider = 0;
    size_t one_more = 0;
    size_t trailing = 0;
    for (const head_row *row = t->rows + index + 1; row < t->rows + t->count; row++) {
        wider += row->fields > j.header.fields;
        one_more += row->fields == j.header.fields + 1;
        trailing += row->fields == j.header.fields + 1 && row->ends_in_sep;
    }
    /* One value in that last field shows that it is a column, unless it is rare enough to be damage. */
    j.trailing_sep = 2 * trailing > rows && 10 * (one_more - trailing) < trailing;
    if (!j.trailing_sep && 2 * wider > rows) {
        j.verdict = one_more == rows ? HEADER_LACKS_FIRST_NAME : HEADER_IS_NARROW;
    } else if (names_are_data(j.names)) {
        j.verdict = HEADER_IS_DATA;
    }
    return j;
}

/* A row such as ,x is no title: it is how one column is written beside its row labels. */
static size_t count_titles(const table_top *t) {
    size_t titles = 0;
    while (titles < t->count && t->rows[titles].filled <= 1) {
        titles++;
    }
    const head_row *first = &t->rows[0];
    if (titles == t->count || (first->fields == 2 && t->width == 2 && !first->starts_filled)) {
        return 0;
    }
    /* In a table of one column, a row of more fields is damaged. */
    size_t wide = 0;
    for (size_t i = titles; i < t->count; i++) {
        wide += t->rows[i].fields > 1;
    }
    return t->width > 1 || (wide > 1 && 2 * wide > t->count - titles) ? titles : 0;
}

static bool is_marked(const table_top *t, size_t index) {
    return t->bytes[t->places[index].begin] == '#';
}

static size_t gap_after(const table_top *t, size_t index) {
    return index + 1 < t->count ? t->places[index + 1].begin - t->places[index].end : SIZE_MAX;
}

/* Whether row INDEX has another shape than a header at row LOWER. */
static bool stands_apart(const table_top *t, size_t index, size_t lower) {
    const head_row *row = &t->rows[index];
    bool has_gap = false;
    for (size_t i = index; i < lower; i++) {
        has_gap |= gap_after(t, i) > gap_after(t, lower);
    }
    slice text = {t->bytes + row->place.begin, row->place.end - row->place.begin};
    if (t->width == 1) {
        return has_gap && lower == index + 1 && look_of(text) == LOOKS_WORD;
    }
    return row->fields != t->rows[lower].fields || row->filled + 1 < t->rows[lower].filled || has_gap ||
           (is_marked(t, index) && !is_marked(t, lower));
}

/* A header under lines that all stand apart from it, from row FROM on; or 0. It takes more than for a header
 * in its usual place, since in most files the first row is the header whatever its shape. */
static size_t find_lower_header(const table_top *t, size_t from) {
    enum { MOST_LINES_ABOVE = 64, MOST_TRIES = 4 };
    size_t tries = 0;
    for (size_t lower = from + 1; lower < min_size(t->count - 1, MOST_LINES_ABOVE) && tries < MOST_TRIES;
         lower++) {
        const head_row *row = &t->rows[lower];
        bool may_be = (row->filled > 1 || t->width == 1) && row->filled + 1 >= row->fields &&
                      (row->fields == t->rows[lower + 1].fields || row->fields == t->width);
        for (size_t above = from; may_be && above < lower; above++) {
            may_be = stands_apart(t, above, lower);
        }
        tries += may_be;
        name_evidence e = may_be ? weigh_row(t, lower) : (name_evidence){0};
        if (e.values == 0 && e.text_votes >= 0 &&
            (e.words > 0 || e.labels >= 2 || e.text_votes >= (t->width > 1 ? 3 : 2))) {
            return lower;
        }
    }
    return 0;
}

header_judgement header_judge(const csv_dialect *d, const uint8_t *bytes, const span *rows, size_t count,
                              bool first_is_header) {
    table_top t;
    t.dialect = d;
    t.bytes = bytes;
    t.count = 0;
    t.may_have_title = !first_is_header;
    list_rows(&t, rows, count);
    if (t.count == 0) {
        return (header_judgement){0};
    }
    size_t titles = first_is_header ? 0 : count_titles(&t);
    header_judgement j = judge_row(&t, titles);
    size_t lower = first_is_header ? 0 : find_lower_header(&t, titles);
    if (lower > 0) {
        j = judge_row(&t, lower);
        j.verdict = HEADER_IS_LOWER;
    } else if (titles > 0 && j.verdict <= HEADER_IS_DATA && !names_are_plain(j.names)) {
        j.verdict = HEADER_IS_UNCLEAR;
    }
    return j;
}

int header_leaning(const header_judgement *j) {
    name_evidence e = j->names;
    int votes = 3 * (int)e.words + (int)e.labels - 2 * (int)e.values + e.text_votes;
    return names_are_plain(e) ? (votes > 3 ? votes : 3) : names_are_data(e) && votes > -2 ? -2 : votes;
}
