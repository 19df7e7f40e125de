#include "reference/walk.h"

#include <strings.h>

typedef struct {
    walk *w;
    slice sep;
    int quote, escape; /* a byte, or NONE */
    bool delimited;
    bool met_row_end;
} table;

enum { NONE = -2 };

typedef struct {
    size_t begin, end, next;
    size_t fields, filled; /* those that are not blank */
    bool starts_filled;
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

static row read_row(const table *t, size_t begin) {
    row r = {.begin = begin};
    for (size_t at = begin;; at = r.end + t->sep.length) {
        r.end = field_end(t, at);
        r.fields++;
        r.filled += r.end == NOWHERE || !is_blank(t, at, r.end);
        r.starts_filled |= r.filled == r.fields;
        if (r.end == NOWHERE || r.end == t->w->size || row_end_at(t, r.end) > 0) {
            break;
        }
    }
    r.bad = r.end == NOWHERE || r.end - begin > t->w->most;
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
        row r = read_row(t, at);
        t->met_row_end |= r.next > r.end;
        if (r.bad || !is_blank(t, at, r.end)) {
            return r;
        }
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

static slice likeliest_sep(const table *t, size_t at) {
    static const char *const candidates[] = {",", ";", "\t", "|"};
    slice chosen = slice_of(",");
    double best = 0;
    bool tied = false;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        double share = evenness(*t, slice_of(candidates[i]), at);
        tied = share > 0 && share >= best ? share == best : tied;
        chosen = share > best ? slice_of(candidates[i]) : chosen;
        best = share > best ? share : best;
    }
    give_warning_if(t->w, tied);
    return chosen;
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

static bool has_wider_row(table t, row header) {
    row r = header;
    for (size_t rows = 0; rows < 100 && r.fields > 0 && r.fields <= header.fields && !r.bad; rows++) {
        r = next_row(&t, r.next);
    }
    return !r.bad && r.fields > header.fields && r.next <= t.w->start + 64 * KIB;
}

/* Returns where the records start. */
static size_t read_header(table *t, size_t at) {
    walk *w = t->w;
    row header = next_row_with_a_value(t, at);
    row first = next_row_with_a_value(t, header.next);
    if (header.bad) {
        w->out.may_be_limit = w->size - header.begin > w->most;
        give_failure(w, RECUT_USAGE, header.begin);
    } else if (!first.bad && first.fields > header.fields) {
        give_failure(w, RECUT_USAGE, first.begin);
    }
    bool is_title = header.filled == 1 && header.starts_filled && !first.bad && first.filled > 1;
    give_warning_if(w, is_title || has_wider_row(*t, header));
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
    size_t at = settle_sep(&t);
    size_t columns = next_row_with_a_value(&t, at).fields;
    at = w->options->no_header ? at : read_header(&t, at);
    bool has_empty_rows = false;
    size_t widest = 0;
    for (row r = next_row(&t, at); goes_on(w, r.begin); r = next_row(&t, r.next)) {
        if (r.bad) {
            give_bad(w, r.begin, r.end);
        } else {
            give_record(w, r.begin, r.end);
            widest = max_size(widest, r.fields);
            has_empty_rows |= r.filled == 0;
        }
    }
    give_warning_if(w, has_empty_rows);
    give_warning_if(w, w->options->sep.data != NULL && widest == 1 && columns <= 1);
    give_warning_if(w, t.delimited && !t.met_row_end);
}
