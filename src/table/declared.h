/* A table whose whole schema the caller declares, as a query engine does, and of which it wants some columns.
 *
 * Sound records give what Spark's own readers give. The fields of a row go by position, and an empty one is
 * null. Members that the schema does not name are passed over. An XML attribute may be spelled _NAME, and an
 * element's own text _VALUE. Timestamps are marked as table/scalar.h says. */
#ifndef RECUT_TABLE_DECLARED_H
#define RECUT_TABLE_DECLARED_H

#include "table/schema.h"

/* The columns are those of the option "types", and WANTED has a flag for each. *SCHEMA is zeros but for its
 * binding and is_whole_record. For each that is wanted, its index in the table is appended to BUILT, as a
 * size_t. */
recut_status schema_declare(const table_config *config, const uint8_t *wanted, table_schema *schema,
                            buffer *built, recut_error *err);

/* Appends a size_t for each field that row_split gives for IN: its field in the schema, or NAME_ABSENT. */
recut_status declared_places(const table_config *config, const table_schema *schema, const input *in,
                             buffer *places, recut_error *err);

/* Warns if the first row of IN suggests that the schema's columns are in the wrong places. */
recut_status declared_check_header(const table_config *config, const table_schema *schema, const input *in,
                                   recut_error *err);

/* Whether an encoded column has the escape before a letter or digit, as in c:\dir. No writer protects those,
 * and Spark's reader would keep the escape. */
bool declared_loses_escape(const framing *f, field column);

/* The index in NAMES of another spelling of NAME, or NAME_ABSENT. */
size_t declared_xml_member(const name_list *names, slice name, bool folds_case);

#endif
