#include "framing/csv/swallowed_rows.h"

#include "framing/csv/row.h"

/* Stray quotes do not enclose every field of a row. */
static bool is_wholly_quoted(const csv_dialect *d, slice row, size_t fields) {
    size_t quoted_separators = 0;
    for (size_t at = 1; at + 1 < row.length; at++) {
        quoted_separators +=
            row.data[at] == d->sep.data[0] && row.data[at - 1] == d->quote && row.data[at + 1] == d->quote;
    }
    return fields > 1 && quoted_separators >= fields - 1 && row.data[0] == d->quote &&
           row.data[row.length - 1] == d->quote;
}

/* Most lines must be like the first. Two such lines are evidence if they have the table's width, and one is
 * if the quotes leave the row short; wider ones take three. Lines that start with a tab are more likely
 * indented text. */
bool csv_quotes_swallow_rows(const csv_dialect *d, slice row, size_t fields, size_t width) {
    csv_dialect unquoted = *d;
    unquoted.quote = CSV_NONE;
    unquoted.comment = (slice){0};
    csv_row first = csv_read_row(&unquoted, row, 0, true, row.length);
    size_t lines = 1;
    size_t alike = 1;
    size_t separators = first.fields - 1;
    for (csv_row line = first; line.next < row.length;) {
        line = csv_read_row(&unquoted, row, line.next, true, row.length);
        lines += line.kind != ROW_BLANK;
        alike += line.kind != ROW_BLANK && line.fields == first.fields && line.starts_filled;
        separators += line.fields - 1;
    }
    width = width != 0 ? width : fields;
    size_t needed = first.fields > width ? 3 : fields < width ? 1 : 2;
    return separators >= fields && first.fields > 1 && first.fields >= width && alike >= needed &&
           2 * alike > lines && !is_wholly_quoted(d, row, fields);
}
