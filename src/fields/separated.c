/* Columns that a separator divides: those of CSV by its dialect, and any others at each "sep", without
 * quoting. */
#include "fields/separated_kernel.h"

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

static size_t split_record(const framing *f, slice record, bool is_header, field *out, size_t room) {
    size_t count = split(f, is_header ? record : without_trailing_sep(&f->dialect, record), out, room);
    if (!is_header && count <= room) {
        mark_nulls(f, record, out, count);
    }
    return count;
}

static size_t split_block(const framing *f, const uint8_t *bytes, const span *spans, size_t count,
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

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    TRY(buffer_reserve(scratch, encoded.raw.length, err));
    scratch->length = csv_field_value(&f->dialect, encoded.raw, scratch->data);
    return RECUT_OK;
}

const field_syntax syntax_separated = {.decode = decode, .split = split_record, .split_block = split_block};
