#include "reference/walk.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    walk *w;
    slice sep, comment;
    int quote, escape; /* a byte, or NONE */
    bool delimited;
    bool met_row_end;
    bool quotes_may_be_text, trailing_sep;
    size_t blank_rows; /* passed by next_row */
} table;

enum { NONE = -2 };

typedef struct {
    size_t begin, end, next;
    size_t fields, filled; /* those that are not blank */
    bool starts_filled, ends_in_sep;
    bool bad;
} row;

static size_t row_end_at(const table *t, size_t at) {
    if (t->delimited) {
        return delimiter_at(t->w, at);
    }
    return is_one_of(byte_at(t->w, at), LINE_ENDS) ? next_line(t->w, at) - at : 0;
}

static bool ends_field(const table *t, size_t at) {
    return at == t->w->size || row_end_at(t, at) > 0 || has_at(t->w, at, t->sep);
}

/* Past one byte, or past an escape and what it protects. */
static size_t step(const table *t, size_t at) {
    size_t length = byte_at(t->w, at) != t->escape ? 1 : has_at(t->w, at + 1, slice_of("\r\n")) ? 3 : 2;
    return min_size(at + length, t->w->size);
}

/* From an opening quote to past its closing one, or NOWHERE. */
static size_t skip_quoted(const table *t, size_t at, bool *spans_rows) {
    for (at++; at < t->w->size; at = step(t, at)) {
        if (t->w->bytes[at] == t->quote && byte_at(t->w, ++at) != t->quote) {
            return at;
        }
        *spans_rows |= t->w->bytes[at] != t->quote && t->w->bytes[at] != t->escape && row_end_at(t, at) > 0;
    }
    return NOWHERE;
}

/* The end of the field at AT, or NOWHERE if a quote is not closed. */
static size_t field_end(const table *t, size_t at) {
    while (byte_at(t->w, at) == ' ' && !ends_field(t, at)) {
        at++;
    }
    bool spans_rows = false;
    if (byte_at(t->w, at) == t->quote && !ends_field(t, at)) {
        at = skip_quoted(t, at, &spans_rows);
    }
    for (; at != NOWHERE && !ends_field(t, at); at = step(t, at)) {
        if (spans_rows && t->w->bytes[at] != ' ') {
            return NOWHERE;
        }
    }
    return at;
}

static bool is_blank(const table *t, size_t begin, size_t end) {
    return trimmed(t->w, begin, end, " " LINE_ENDS) == begin;
}

static bool is_comment(const table *t, size_t at) {
    return t->comment.length > 0 && has_at(t->w, at, t->comment);
}

static size_t comment_end(const table *t, size_t at) {
    at += t->comment.length;
    while (at < t->w->size && row_end_at(t, at) == 0 && !is_one_of(t->w->bytes[at], LINE_ENDS)) {
        at++;
    }
    return at;
}

static row read_row(const table *t, size_t begin) {
    row r = {.begin = begin};
    for (size_t at = begin;; at = r.end + t->sep.length) {
        r.end = field_end(t, at);
        r.ends_in_sep = r.fields++ > 0 && r.end == at;
        r.filled += r.end == NOWHERE || !is_blank(t, at, r.end);
        r.starts_filled |= r.filled == r.fields;
        if (r.end == NOWHERE || r.end == t->w->size || row_end_at(t, r.end) > 0) {
            break;
        }
    }
    r.bad = r.end == NOWHERE || is_comment(t, begin) || r.end - begin > t->w->most;
    if (r.bad) {
        for (r.end = begin; r.end < t->w->size && row_end_at(t, r.end) == 0;) {
            r.end++;
        }
    }
    r.next = r.end + row_end_at(t, r.end);
    return r;
}

/* The first row at or after AT; it begins at the end of the file if there is none. */
static row next_row(table *t, size_t at) {
    while (at < t->w->size) {
        size_t end = is_comment(t, at) ? comment_end(t, at) : NOWHERE;
        if (end != NOWHERE && end - at <= t->w->most) {
            at = row_end_at(t, end) > 0 ? end + row_end_at(t, end) : next_line(t->w, end);
            continue;
        }
        row r = read_row(t, at);
        t->met_row_end |= r.next > r.end;
        if (r.bad || !is_blank(t, at, r.end)) {
            return r;
        }
        t->blank_rows++;
        at = r.next;
    }
    return (row){.begin = at, .end = at, .next = at};
}

/* The share of the rows that have the commonest number of fields above one; 0 if SEP is ruled out. */
static double evenness(table t, slice sep, size_t at) {
    enum { MOST_FIELDS = 256 };
    size_t rows_with[MOST_FIELDS + 1] = {0};
    size_t rows = 0;
    size_t commonest = 0;
    t.sep = sep;
    row first = next_row(&t, at);
    for (row r = first; r.begin < min_size(t.w->size, at + 64 * KIB); r = next_row(&t, r.next)) {
        size_t fields = r.bad ? 1 : min_size(r.fields, MOST_FIELDS);
        rows++;
        rows_with[fields]++;
        commonest = fields > 1 ? max_size(commonest, rows_with[fields]) : commonest;
    }
    bool ruled_out = rows == 0 || ((first.bad || first.fields == 1) && 2 * rows_with[1] > rows);
    return ruled_out ? 0 : (double)commonest / (double)rows;
}

/* A quote opens unless it ends a word, and one that is not closed ends the search. */
static bool is_only_in_quotes(const table *t, uint8_t byte, size_t from) {
    const walk *w = t->w;
    bool inside = false;
    for (size_t at = from; at < w->size;) {
        bool spans_rows = false;
        if ((at == from || is_one_of(w->bytes[at - 1], LINE_ENDS)) && is_comment(t, at)) {
            at = comment_end(t, at);
        } else if (w->bytes[at] == t->quote &&
                   (at == from || (w->bytes[at - 1] < 0x80 && !isalnum(w->bytes[at - 1])))) {
            size_t end = skip_quoted(t, at, &spans_rows);
            inside |= end != NOWHERE && memchr(w->bytes + at, byte, end - at) != NULL;
            at = end;
        } else if (w->bytes[at] == byte) {
            return false;
        } else {
            at = step(t, at);
        }
    }
    return inside;
}

static slice likeliest_sep(const table *t, size_t at) {
    static const char *const candidates[] = {",", ";", "\t", "|"};
    slice chosen = slice_of(",");
    double best = 0;
    bool tied = false;
    size_t idle = 0; /* the first that divides nothing */
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        double share = evenness(*t, slice_of(candidates[i]), at);
        idle += idle == i && share > 0 && i + 1 < COUNT_OF(candidates);
        share = is_only_in_quotes(t, (uint8_t)candidates[i][0], at) ? 0 : share;
        tied = share > 0 && share >= best ? share == best : tied;
        chosen = share > best ? slice_of(candidates[i]) : chosen;
        best = share > best ? share : best;
    }
    give_warning_if(t->w, tied || (best == 0 && idle > 0));
    return best > 0 ? chosen : slice_of(candidates[idle]);
}

/* What a short first line such as sep=; names; empty if there is no such line. */
static slice declared_sep(const walk *w) {
    enum { LONGEST = 15 };
    slice line = {w->bytes + w->start, skip_to(w, w->start, LINE_ENDS) - w->start};
    size_t quotes = line.length > 0 && line.data[0] == '"' && line.data[line.length - 1] == '"';
    size_t prefix = quotes + strlen("sep=");
    if (line.length > LONGEST || line.length <= prefix + quotes ||
        strncasecmp((const char *)line.data + quotes, "sep=", strlen("sep=")) != 0) {
        return (slice){0};
    }
    slice sep = {line.data + prefix, line.length - prefix - quotes};
    return slice_equal(sep, slice_of("\\t")) ? slice_of("\t") : sep;
}

/* Returns where the rows start. */
static size_t settle_sep(table *t) {
    walk *w = t->w;
    slice declared = declared_sep(w);
    if (w->options->sep.data != NULL) {
        t->sep = buffer_slice(&w->options->sep);
    } else {
        t->sep = declared.length > 0 ? declared : likeliest_sep(t, w->start);
        if (t->sep.length > 1 || t->sep.data[0] == t->quote || t->sep.data[0] == t->escape) {
            give_failure(w, RECUT_USAGE, NOWHERE);
        }
    }
    t->quotes_may_be_text = slice_equal(t->sep, slice_of("\t")) && w->options->quote.data == NULL;
    add_bytes(&w->out.sep, t->sep.data, t->sep.length);
    return declared.length > 0 ? next_line(w, w->start) : w->start;
}

static row next_row_with_a_value(table *t, size_t at) {
    row r = next_row(t, at);
    while (r.fields > 0 && r.filled == 0 && !r.bad) {
        r = next_row(t, r.next);
    }
    return r;
}

/* Returns the most fields in one of the first rows. */
static size_t survey_rows(table t, row header, row first, widths *seen) {
    size_t widest = 0;
    row r = next_row(&t, header.next);
    for (size_t rows = 0; rows < 100 && r.fields > 0 && !r.bad && r.next <= t.w->start + 64 * KIB; rows++) {
        widest = max_size(widest, r.fields);
        if (r.filled > 0) {
            add_width(seen, r.fields, r.ends_in_sep);
        }
        r = next_row(&t, r.next);
    }
    if (seen->rows == 0 && first.fields > 0 && !first.bad) {
        add_width(seen, first.fields, first.ends_in_sep);
    }
    return widest;
}

/* Whether R's lines are rows in their own right, and a quote hides some of their separators. */
static bool swallows_rows(table t, row r, size_t width) {
    walk cut_short = *t.w;
    cut_short.size = r.end;
    t.w = &cut_short;
    t.quote = NONE;
    t.comment = (slice){0};
    row first = read_row(&t, r.begin);
    size_t lines = 0, alike = 0, seps = 0;
    for (size_t at = r.begin; at < r.end;) {
        row line = read_row(&t, at);
        lines += !is_blank(&t, at, line.end);
        alike += line.fields == first.fields && (line.starts_filled || at == r.begin);
        seps += line.fields - 1;
        at = line.next;
    }
    return seps >= r.fields && first.fields > 1 && first.fields >= width && 2 * alike > lines &&
           alike > (first.fields == width ? 1 : 2);
}

static bool has_text_after_quote(const table *t, row r) {
    for (size_t at = r.begin; at < r.end; at = field_end(t, at) + t->sep.length) {
        size_t open = skip_all(t->w, at, " ");
        bool spans_rows = false;
        if (open < field_end(t, at) && t->w->bytes[open] == t->quote &&
            skip_all(t->w, skip_quoted(t, open, &spans_rows), " ") < field_end(t, at)) {
            return true;
        }
    }
    return false;
}

/* Returns where the records start. */
static size_t read_header(table *t, size_t at) {
    walk *w = t->w;
    row header = next_row_with_a_value(t, at);
    row first = next_row_with_a_value(t, header.next);
    widths seen = {.columns = header.fields};
    size_t widest = survey_rows(*t, header, first, &seen);
    t->trailing_sep = all_end_in_sep(seen);
    if (header.bad) {
        w->out.may_be_limit = w->size - header.begin > w->most;
        give_failure(w, RECUT_USAGE, header.begin);
    } else if (!first.bad && first.fields > header.fields && !t->trailing_sep) {
        give_failure(w, RECUT_USAGE, first.begin);
    }
    bool is_title = header.filled == 1 && header.starts_filled && !first.bad && first.filled > 1;
    give_warning_if(w, is_title || widest > header.fields + t->trailing_sep);
    give_warning_if(w, t->quotes_may_be_text && header.fields > 0 && !header.bad &&
                           swallows_rows(*t, header, header.fields));
    add_bytes(&w->out.header, w->bytes + header.begin, header.end - header.begin);
    return header.fields > 0 ? header.next : at;
}

static int byte_option(const buffer *option, int usual) {
    return option->data == NULL ? usual : option->length == 0 ? NONE : option->data[0];
}

void read_csv(walk *w) {
    table t = {.w = w, .delimited = w->options->record_delimiter.data != NULL};
    t.quote = byte_option(&w->options->quote, '"');
    t.escape = byte_option(&w->options->escape, NONE);
    t.comment = buffer_slice(&w->options->comment);
    size_t at = settle_sep(&t);
    row first = next_row_with_a_value(&t, at);
    size_t columns = first.bad ? 0 : first.fields;
    at = w->options->no_header ? at : read_header(&t, at);
    bool has_empty_rows = false;
    bool swallows = false, has_tails = false, has_gaps = false;
    size_t widest = 0;
    t.blank_rows = 0;
    for (row r = next_row(&t, at); goes_on(w, r.begin); r = next_row(&t, r.next)) {
        has_gaps = t.blank_rows > 0;
        if (r.bad) {
            give_bad(w, r.begin, r.end);
        } else {
            give_record(w, r.begin, r.end);
            widest = max_size(widest, r.fields);
            has_empty_rows |= r.filled == 0;
            swallows |= t.quotes_may_be_text && swallows_rows(t, r, columns + t.trailing_sep);
            has_tails |= t.quotes_may_be_text && has_text_after_quote(&t, r);
        }
    }
    give_warning_if(w, swallows);
    give_warning_if(w, has_tails);
    give_warning_if(w, has_gaps && columns == 1);
    give_warning_if(w, has_empty_rows);
    give_warning_if(w, w->options->sep.data != NULL && widest == 1 && columns <= 1);
    give_warning_if(w, t.delimited && !t.met_row_end);
}
