#include "framing/columns.h"

#include "base/escape.h"
#include "framing/columns_kernel.h"

#include <inttypes.h>

/* Where a record has neither quotes nor escapes, a line end in it is text like any other. */
static csv_field read_column(const csv_dialect *d, slice row, size_t at) {
    if (d->quote != CSV_NONE || d->escape != CSV_NONE) {
        return csv_read_field(d, row, at, true);
    }
    const uint8_t *sep = memmem(row.data + at, row.length - at, d->sep.data, d->sep.length);
    size_t end = sep != NULL ? (size_t)(sep - row.data) : row.length;
    return (csv_field){sep != NULL ? CSV_AT_SEP : CSV_AT_END, end, end + d->sep.length, true};
}

/* As the kernel, but for any row. */
static inline size_t split(const framing *f, slice row, field *out, size_t room) {
    const csv_dialect *d = &f->dialect;
    size_t count = d->sep.length == 1 ? split_row[f->isa](d, row, out, room) : 0;
    if (count > 0) {
        return count;
    }
    for (csv_field read = {.ending = CSV_AT_SEP}; read.ending == CSV_AT_SEP; count++) {
        size_t at = read.next;
        read = read_column(d, row, at);
        if (count < room) {
            out[count] = (field){{row.data + at, read.end - at}, FIELD_TEXT, !read.plain};
        }
    }
    return count;
}

recut_status columns_of_header(const framing *f, slice header, field_list *columns, recut_error *err) {
    size_t room = columns->bytes.capacity / sizeof(field);
    size_t count = split(f, header, columns->items, room);
    if (count > room) {
        columns->bytes.length = 0;
        TRY(ARRAY_RESERVE(*columns, count, err));
        split(f, header, columns->items, count);
    }
    columns->bytes.length = count * sizeof(field);
    return RECUT_OK;
}

/* The kernel leaves out a column's quotes, but the first is still there before it. */
static bool is_null(const framing *f, slice record, field column) {
    const recut_options *options = f->options;
    const uint8_t *begin = column.raw.data;
    const uint8_t escaped_null[] = {(uint8_t)f->dialect.escape, 'N'};
    bool spelled = (options->null.data != NULL && slice_equal(column.raw, buffer_slice(&options->null))) ||
                   (options->unescape && slice_equal(column.raw, (slice){escaped_null, sizeof escaped_null}));
    return spelled && (column.is_encoded || begin == record.data || begin[-1] != f->dialect.quote);
}

/* The separator that ends each row of some files starts no column. */
static inline slice without_trailing_sep(const csv_dialect *d, slice row) {
    size_t length = row.length - d->sep.length;
    if (!d->trailing_sep || row.length < d->sep.length ||
        memcmp(row.data + length, d->sep.data, d->sep.length) != 0) {
        return row;
    }
    size_t escapes = 0;
    while (escapes < length && row.data[length - 1 - escapes] == d->escape) {
        escapes++;
    }
    return escapes % 2 == 0 ? (slice){row.data, length} : row;
}

static inline void mark_nulls(const framing *f, slice record, field *columns, size_t count) {
    bool has_nulls = f->options->null.data != NULL || f->options->unescape;
    for (size_t i = 0; has_nulls && i < count; i++) {
        if (is_null(f, record, columns[i])) {
            columns[i] = (field){{columns[i].raw.data, 0}, FIELD_NULL, false};
        }
    }
}

recut_status columns_of_record(const framing *f, slice record, field_list *columns, recut_error *err) {
    TRY(columns_of_header(f, without_trailing_sep(&f->dialect, record), columns, err));
    mark_nulls(f, record, columns->items, ARRAY_COUNT(*columns));
    return RECUT_OK;
}

size_t columns_of_records(const framing *f, const uint8_t *bytes, const span *spans, size_t count,
                          size_t width, field *columns) {
    for (size_t i = 0; i < count; i++, columns += width) {
        slice record = {bytes + spans[i].begin, spans[i].end - spans[i].begin};
        if (split(f, without_trailing_sep(&f->dialect, record), columns, width) != width) {
            return i;
        }
        mark_nulls(f, record, columns, width);
    }
    return count;
}

size_t columns_count(const framing *f, slice record) {
    return split(f, without_trailing_sep(&f->dialect, record), NULL, 0);
}

slice column_decode(const framing *f, field encoded, uint8_t *room) {
    return (slice){room, csv_field_value(&f->dialect, encoded.raw, room)};
}

void hint_at_odd_widths(const framing *f, anomaly odd, uint64_t width, const char *name) {
    if (odd.count > 0) {
        options_hint(f->options,
                     "%s: %" PRIu64 " %s not have the %" PRIu64
                     " field%s of the %s, first at %s; --columns %" PRIu64 " makes such records bad",
                     ESCAPED(name), odd.count, odd.count == 1 ? "record does" : "records do", width,
                     width == 1 ? "" : "s", f->expects_header ? "header" : "first record",
                     anomaly_place(odd).text, width);
    }
}
