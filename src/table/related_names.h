/* The names of related tables and of their columns. They depend on nothing but the nested type. */
#ifndef RECUT_TABLE_RELATED_NAMES_H
#define RECUT_TABLE_RELATED_NAMES_H

#include "record/column_names.h"

/* Makes *JOINED the name of MEMBER, which lies in what is named OUTER. A long OUTER is cut, so that one long
 * key is not repeated in thousands of names. */
recut_status related_name_join(slice outer, slice member, buffer *joined, recut_error *err);

/* Adds NAME as the stem of a file that no tool takes for a path, a pattern, an option or a hidden file. */
recut_status related_names_add_stem(column_names *stems, slice name, recut_error *err);

/* Fills the empty *DISTINCT. Names that differ only in letter case count as repeats, as they do in SQL and in
 * the file systems of macOS and Windows. */
recut_status related_names_make_distinct(const column_names *names, name_list *distinct, recut_error *err);

#endif
