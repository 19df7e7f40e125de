/* The spellings of option values. NAME is the option's, without dashes, for the message. */
#ifndef RECUT_OPTIONS_VALUE_H
#define RECUT_OPTIONS_VALUE_H

#include "base/bytes.h"

/* An upper bound from here on is too far off to be worth naming in a message. */
#define UNBOUNDED ((uint64_t)1 << 60)

recut_status value_switch(const char *name, const char *text, bool *value, recut_error *err);

recut_status value_number(const char *name, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                          recut_error *err);

/* A number of bytes, with an optional K, M or G for powers of 1,024. */
recut_status value_size(const char *name, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                        recut_error *err);

/* Appends TEXT with \n \r \t \0 \\, \xHH, octal \OOO and \uHHHH (as UTF-8) replaced. Any other backslash is
 * itself. A failure leaves VALUE freed. */
recut_status value_unescape(const char *text, buffer *value, recut_error *err);

typedef struct {
    char text[24];
} size_text;

/* SIZE as value_size would take it. */
size_text size_spelled(uint64_t size);

#endif
