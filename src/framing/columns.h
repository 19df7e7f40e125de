/* Divides records into columns: CSV rows by their dialect, any other record at each "sep", without quoting.
 * Pass the framing of the record's own input, which knows that file's separator. */
#ifndef RECUT_FRAMING_COLUMNS_H
#define RECUT_FRAMING_COLUMNS_H

#include "framing/fields.h"

/* The functions below need this. Every record then has at least one column, which may be empty. */
static inline bool framing_has_columns(const framing *f) {
    return f->dialect.sep.length > 0;
}

/* Each replaces what COLUMNS held. No name in a header is null. */
recut_status columns_of_record(const framing *f, slice record, field_list *columns, recut_error *err);
recut_status columns_of_header(const framing *f, slice header, field_list *columns, recut_error *err);

/* Writes the columns of up to COUNT records, one record after another, and stops before any that does not
 * have WIDTH of them. Returns how many records it did. */
size_t columns_of_records(const framing *f, const uint8_t *bytes, const span *spans, size_t count,
                          size_t width, field *columns);

size_t columns_count(const framing *f, slice record);

/* The text of a column that is encoded, without its quotes and escapes. ROOM is as long as the column. */
slice column_decode(const framing *f, field encoded, uint8_t *room);

/* If there are ODD records, which do not have WIDTH columns. NAME is as messages give it. */
void hint_at_odd_widths(const framing *f, anomaly odd, uint64_t width, const char *name);

#endif
