/* Warnings, each a row of base/diagnostic_table.h. Any thread may warn. */
#ifndef RECUT_OPTIONS_WARN_H
#define RECUT_OPTIONS_WARN_H

#include "base/diagnostic.h"
#include "options/options.h"

void options_warn(const recut_options *options, diagnostic_id id, const char *template, const char *file, ...)
    PRINTF_LIKE(3, 5);

/* WARN(options, ID, file, arguments...). FILE may be NULL. */
#define WARN(options, id, ...) options_warn(options, DIAGNOSTIC_##id, TEMPLATE_##id, __VA_ARGS__)

#endif
