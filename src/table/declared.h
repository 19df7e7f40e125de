/* A table whose whole schema the caller declares, as a query engine does. */
#ifndef RECUT_TABLE_DECLARED_H
#define RECUT_TABLE_DECLARED_H

#include "table/schema.h"

/* The columns are those of the option "types", and MASK has a flag for each. Those that have it set are
 * appended to WANTED. *SCHEMA is zeros but for its policy and is_whole_record. */
recut_status schema_declare(const table_config *config, const uint8_t *mask, table_schema *schema,
                            column_list *wanted, recut_error *err);

/* Appends a size_t for each field that row_split gives for IN: its field in the schema, or NAME_ABSENT. */
recut_status declared_places(const table_config *config, const table_schema *schema, const input *in,
                             buffer *places, recut_error *err);

/* Warns if the first row of IN suggests that the schema's columns are in the wrong places. */
recut_status declared_check_header(const table_config *config, const table_schema *schema, const input *in,
                                   recut_error *err);

/* The index in NAMES of another spelling of NAME, or NAME_ABSENT. */
size_t declared_xml_member(const name_list *names, slice name, bool folds_case);

#endif
