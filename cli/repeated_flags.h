/* Of a repeated flag the last counts. Where a list was probably meant, that deserves a warning. */
#ifndef RECUT_CLI_REPEATED_FLAGS_H
#define RECUT_CLI_REPEATED_FLAGS_H

#include "base/bytes.h"
#include "flags.h"

typedef struct {
    const flag *flag;
    const char *value;
} flag_use;

bool flag_takes_list(const flag *f);

/* USES are those of flags that take lists, in the order typed. */
recut_status warn_of_repeated_flags(const flag_use *uses, size_t count, recut_error *err);

#endif
