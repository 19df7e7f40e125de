/* The header of records that a plain separator divides. */
#include "reference/walk.h"

enum { REACH = 32 * 1024, MOST_ROWS = 100 };

typedef struct {
    size_t begin, end, next;
    size_t fields, filled;
    bool starts_filled, ends_in_sep, first_spans_lines;
} record;

static record record_at(const walk *w, const buffer *extents, size_t index) {
    slice sep = buffer_slice(&w->options->sep);
    extent e = extent_at(extents, index);
    record r = {.begin = e.offset, .end = e.offset + e.length, .fields = 1};
    bool delimited = w->options->record_delimiter.data != NULL;
    r.next = delimited ? r.end + delimiter_at(w, r.end) : next_line(w, r.end);
    r.next = r.next == r.end ? w->size : r.next;
    bool field_is_filled = false;
    size_t text = delimited ? skip_all(w, r.begin, LINE_ENDS) : r.begin;
    for (size_t at = r.begin; at < r.end;) {
        r.ends_in_sep = at + sep.length <= r.end && has_at(w, at, sep);
        bool is_value = !r.ends_in_sep && !is_one_of(w->bytes[at], " " LINE_ENDS);
        r.filled += is_value && !field_is_filled;
        r.starts_filled |= is_value && r.fields == 1;
        field_is_filled = !r.ends_in_sep && (field_is_filled || is_value);
        r.first_spans_lines |= r.ends_in_sep && r.fields == 1 && skip_to(w, text, LINE_ENDS) < at;
        r.fields += r.ends_in_sep;
        at += r.ends_in_sep ? sep.length : 1;
    }
    return r;
}

/* Fails if most of the first records are wider than the header, but not by a last separator. */
static void judge_widths(walk *w, const buffer *extents, size_t index, record header) {
    widths seen = {.columns = header.fields};
    size_t first_wider = NOWHERE;
    bool is_fuller = false;
    for (size_t i = index + 1; i < extent_count(extents) && seen.rows < MOST_ROWS; i++) {
        record r = record_at(w, extents, i);
        if (r.filled > 0 && r.begin < header.next + REACH) {
            is_fuller |= seen.rows == 0 && r.filled > 1;
            add_width(&seen, r.fields, r.ends_in_sep);
            first_wider = r.fields > header.fields ? min_size(first_wider, r.begin) : first_wider;
        }
    }
    if (!all_end_in_sep(seen) && 2 * seen.wider > seen.rows && (seen.wider > 1 || header.fields == 1)) {
        give_failure(w, RECUT_USAGE, first_wider);
    }
    give_warning_if(w, is_fuller && header.fields > 1 && header.filled == 1 && header.starts_filled);
}

/* Returns its index among ALL the records, or 0. */
static size_t take_header(walk *w, const outcome *all) {
    bool delimited = w->options->record_delimiter.data != NULL;
    for (size_t i = 0; i < extent_count(&all->records); i++) {
        record header = record_at(w, &all->records, i);
        if (header.filled > 0 || header.next >= w->start + REACH) {
            judge_widths(w, &all->records, i, header);
            give_warning_if(w, delimited && header.first_spans_lines);
            give_warning_if(w, delimited && i == 0 && header.next == header.end);
            size_t begin =
                delimited && header.filled > 0 ? skip_all(w, header.begin, LINE_ENDS) : header.begin;
            give_warning_if(w,
                            header.fields > 1 && byte_at(w, begin) == '"' && w->bytes[header.end - 1] == '"');
            add_bytes(&w->out.header, w->bytes + begin, header.end - begin);
            w->start = header.next;
            w->has_header = true;
            return i;
        }
    }
    if (all->status != RECUT_OK) {
        give_failure(w, all->status, all->offset);
    }
    return 0;
}

void read_with_sep(walk *w, void (*read)(walk *w)) {
    sample unvalidated = *w->sample;
    unvalidated.validated = false;
    walk ahead = *w;
    ahead.sample = &unvalidated;
    read(&ahead);
    size_t first = w->options->header ? take_header(w, &ahead.out) : 0;
    if (w->start < w->size) {
        read(w);
    }
    size_t count = extent_count(&ahead.out.records);
    bool divides = false;
    for (size_t i = first; i < count; i++) {
        divides |= record_at(w, &ahead.out.records, i).fields > 1;
    }
    give_warning_if(w, !divides && count > first + w->has_header);
    outcome_free(&ahead.out);
}

void add_width(widths *seen, size_t fields, bool ends_in_sep) {
    seen->rows++;
    seen->wider += fields > seen->columns;
    if (fields == seen->columns + 1 && ends_in_sep) {
        seen->with_last_sep++;
    } else if (fields == seen->columns || fields == seen->columns + 1) {
        seen->without++;
    }
}

bool all_end_in_sep(widths seen) {
    return seen.without == 0 && seen.with_last_sep > seen.rows - seen.with_last_sep;
}
