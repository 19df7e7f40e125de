/* Small files with the columns a, b and c, whose values mostly share a type. */
#ifndef RECUT_FUZZ_TABLE_FILES_H
#define RECUT_FUZZ_TABLE_FILES_H

#include "support/rng.h"

/* Rows of the second end in |-| and LF, and have | between their fields. XML's records are called r. */
typedef enum { TABLE_CSV, TABLE_EXPORT, TABLE_JSON, TABLE_XML } table_syntax;

/* Appends whole records, of about LENGTH bytes in all. */
void add_table_file(rng *d, table_syntax syntax, size_t length, buffer *file);

/* A value of any type. */
const char *random_table_value(rng *d);

#endif
