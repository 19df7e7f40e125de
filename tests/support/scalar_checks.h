/* The parsers of a table's values, checked against the C library. Each returns what is wrong, or NULL. */
#ifndef RECUT_TESTS_SUPPORT_SCALAR_CHECKS_H
#define RECUT_TESTS_SUPPORT_SCALAR_CHECKS_H

#include "base/bytes.h"

/* TEXT is a string of under 1,000 bytes, and may be anything. */
const char *check_number(const char *text);
const char *check_datetime(const char *text, const char *format);

/* TEXT is values with | between them. Their type must hold them, however they are cut into parts. */
const char *check_column(const char *text);

/* What parses must read back the same from its description. */
const char *check_types(const char *text);

#endif
