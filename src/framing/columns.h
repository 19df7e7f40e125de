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

size_t columns_count(const framing *f, slice record);

/* The text of a column that is encoded, without its quotes and escapes. ROOM is as long as the column. */
slice column_decode(const framing *f, field encoded, uint8_t *room);

#endif
