/* Which cells a spreadsheet would run. */
#ifndef RECUT_RECORD_FORMULA_H
#define RECUT_RECORD_FORMULA_H

#include "base/bytes.h"

bool is_formula(slice cell);

#endif
