/* Columns that a separator divides: those of CSV by its dialect, and any others at each "sep", without
 * quoting. */
#include "fields/separated_kernel.h"

/* As the kernel, but for any row. */
static inline size_t split(const framing *f, slice row, field *out, size_t room) {
    const csv_dialect *d = &f->dialect;
    size_t count = d->sep.length == 1 ? split_row[f->isa](d, row, out, room) : 0;
    if (count > 0) {
        return count;
    }
    for (csv_field read = {.ending = CSV_AT_SEP}; read.ending == CSV_AT_SEP; count++) {
        size_t at = read.next;
        read = csv_read_column(d, row, at);
        if (count < room) {
            out[count] = (field){{row.data + at, read.end - at}, FIELD_TEXT, !read.plain};
        }
    }
    return count;
}

/* The kernel leaves out a column's quotes, but the first is still there before it. */
static bool has_lost_quotes(const framing *f, slice record, field column) {
    return !column.is_encoded && column.raw.data > record.data && column.raw.data[-1] == f->dialect.quote;
}

/* Only a database dump puts a backslash before an N. */
static bool has_escaped_nulls(const csv_dialect *d) {
    return d->unescapes || d->escape == '\\';
}

static bool is_null(const framing *f, slice record, field column) {
    const recut_options *options = f->options;
    const uint8_t escaped_null[] = {(uint8_t)f->dialect.escape, 'N'};
    bool spelled = option_list_has(&options->null, column.raw) ||
                   (has_escaped_nulls(&f->dialect) &&
                    slice_equal(column.raw, (slice){escaped_null, sizeof escaped_null}));
    return spelled && !has_lost_quotes(f, record, column);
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
    bool has_nulls = f->options->null.data != NULL || has_escaped_nulls(&f->dialect);
    for (size_t i = 0; has_nulls && i < count; i++) {
        if (is_null(f, record, columns[i])) {
            columns[i] = (field){{columns[i].raw.data, 0}, FIELD_NULL, false};
        }
    }
}

/* Names lose the white space around them, but none inside their quotes. */
static size_t split_header(const framing *f, slice header, field *out, size_t room) {
    size_t unnamed = f->dialect.has_row_names;
    size_t count = unnamed + (room > unnamed ? split(f, header, out + unnamed, room - unnamed)
                                             : split(f, header, NULL, 0));
    if (unnamed > 0 && count <= room) {
        out[0] = (field){{header.data, 0}, FIELD_TEXT, false};
    }
    for (size_t i = unnamed; count <= room && i < count; i++) {
        out[i].raw = has_lost_quotes(f, header, out[i]) ? out[i].raw : without_white_space(out[i].raw);
    }
    return count;
}

static size_t split_record(const framing *f, slice record, bool is_header, field *out, size_t room) {
    if (is_header) {
        return split_header(f, record, out, room);
    }
    slice row = without_trailing_sep(&f->dialect, record);
    size_t count = split(f, row, out, room);
    /* This row has no separator to spare: its last field is empty. */
    if (UNLIKELY(row.length < record.length && count + 1 == f->columns)) {
        count = split(f, record, out, room);
    }
    mark_nulls(f, record, out, min_size(count, room));
    return count;
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    TRY(buffer_reserve(scratch, encoded.raw.length, err));
    scratch->length = csv_field_value(&f->dialect, encoded.raw, scratch->data);
    return RECUT_OK;
}

const field_syntax syntax_separated = {.decode = decode, .split = split_record};
