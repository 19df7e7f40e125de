#include "reference/walk.h"

typedef struct {
    walk *w;
    slice sep, comment;
    int quote, escape, quote_escape; /* a byte, or NONE */
    bool delimited;
    bool met_row_end;
    size_t blank_rows; /* passed by next_row */
} table;

enum { NONE = -2 };

typedef struct {
    size_t begin, end, next;
    size_t fields, filled; /* those that are not blank */
    bool bad;
} row;

static size_t line_end_at(const table *t, size_t at) {
    bool is_data = t->w->options->unescape && byte_at(t->w, at) == '\r' && byte_at(t->w, at + 1) != '\n';
    return is_one_of(byte_at(t->w, at), LINE_ENDS) && !is_data ? next_line(t->w, at) - at : 0;
}

static size_t row_end_at(const table *t, size_t at) {
    return t->delimited ? delimiter_at(t->w, at) : line_end_at(t, at);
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
static size_t skip_quoted(const table *t, size_t at) {
    for (at++; at < t->w->size; at = step(t, at)) {
        int byte = t->w->bytes[at];
        int next = byte_at(t->w, at + 1);
        if (byte == t->quote && next != t->quote) {
            return at + 1;
        }
        at += byte == t->quote || (byte == t->quote_escape && (next == t->quote || next == byte));
    }
    return NOWHERE;
}

/* Whether text may follow the quotes at OPEN and CLOSE. */
static bool may_be_text(table t, size_t open, size_t close) {
    walk inside = *t.w;
    inside.size = close;
    t.w = &inside;
    for (size_t at = open + 1; at < close; at = step(&t, at)) {
        if (inside.bytes[at] != t.escape && (ends_field(&t, at) || line_end_at(&t, at) > 0)) {
            return false;
        }
    }
    return inside.bytes[close - 1] != '\\' || t.escape != NONE || t.quote_escape != NONE;
}

/* The end of the field at AT, or NOWHERE if its quotes make the row bad. */
static size_t field_end(const table *t, size_t at) {
    while (byte_at(t->w, at) == ' ' && !ends_field(t, at)) {
        at++;
    }
    bool takes_text = true;
    if (byte_at(t->w, at) == t->quote && !ends_field(t, at)) {
        size_t open = at;
        at = skip_quoted(t, open);
        takes_text = at != NOWHERE && may_be_text(*t, open, at - 1);
    }
    for (; at != NOWHERE && !ends_field(t, at); at = step(t, at)) {
        if (!takes_text && t->w->bytes[at] != ' ') {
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
    while (at < t->w->size && row_end_at(t, at) == 0 && line_end_at(t, at) == 0) {
        at++;
    }
    return at;
}

static row read_fields(const table *t, size_t begin) {
    row r = {.begin = begin};
    for (size_t at = begin;; at = r.end + t->sep.length) {
        r.end = field_end(t, at);
        r.fields++;
        r.filled += r.end == NOWHERE || !is_blank(t, at, r.end);
        if (r.end == NOWHERE || r.end == t->w->size || row_end_at(t, r.end) > 0) {
            break;
        }
    }
    r.bad = r.end == NOWHERE || is_comment(t, begin) || r.end - begin > t->w->most;
    return r;
}

static row read_row(const table *t, size_t begin) {
    walk shortened = *t->w;
    table before_last = *t;
    shortened.size -= last_delimiter_after(t->w, begin);
    before_last.w = &shortened;
    row r = read_fields(&before_last, begin);
    if (shortened.size < t->w->size && !r.bad && r.end == shortened.size && !is_blank(t, begin, r.end)) {
        r.next = t->w->size;
        return r;
    }
    r = read_fields(t, begin);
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

static int byte_option(const buffer *option, int usual) {
    return option->data == NULL ? usual : option->length == 0 ? NONE : option->data[0];
}

void read_csv(walk *w) {
    const recut_options *o = w->options;
    const settled_head *head = &w->head;
    table t = {.w = w,
               .sep = head->dialect.sep,
               .comment = buffer_slice(&o->comment),
               .quote = byte_option(&o->quote, '"'),
               .escape = byte_option(&o->escape, o->unescape ? '\\' : NONE),
               .quote_escape = head->dialect.quote_escape != 0 ? head->dialect.quote_escape : NONE,
               .delimited = o->record_delimiter.data != NULL,
               .met_row_end = head->has_header};
    bool has_empty_rows = false;
    bool has_gaps = false;
    size_t widest = 0;
    for (row r = next_row(&t, w->start); goes_on(w, r.begin); r = next_row(&t, r.next)) {
        has_gaps = t.blank_rows > 0;
        if (r.bad) {
            give_bad(w, r.begin, r.end);
        } else if (stops_at_quotes(head, (slice){w->bytes + r.begin, r.end - r.begin}, r.fields)) {
            give_failure(w, RECUT_USAGE, r.begin);
        } else {
            give_record(w, r.begin, r.end);
            widest = max_size(widest, r.fields);
            has_empty_rows |= r.filled == 0;
        }
    }
    give_warning_if(w, has_gaps && head->columns == 1);
    give_warning_if(w, has_empty_rows);
    give_warning_if(w, o->sep.data != NULL && widest == 1 && head->columns <= 1);
    give_warning_if(w, t.delimited && !t.met_row_end);
}
