/* Why a value cannot go into its column. Each function describes a RECUT_BAD_RECORD, and sets A's advice. */
#ifndef RECUT_TABLE_MISFIT_H
#define RECUT_TABLE_MISFIT_H

#include "table/append.h"

recut_status refuse_value(appender *a, const column *c, field value, recut_error *err);
recut_status refuse_element(appender *a, const column *c, field element, recut_error *err);
recut_status refuse_encoding(const column *c, field value, recut_error *err);
recut_status refuse_member(appender *a, const column *parent, slice name, recut_error *err);
recut_status refuse_repeat(appender *a, const column *c, field value, recut_error *err);
recut_status refuse_keys(const column *map, recut_error *err);
recut_status refuse_long_list(const column *list, recut_error *err);

#endif
