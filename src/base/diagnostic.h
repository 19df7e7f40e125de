/* The warnings and failures that have a row in diagnostic_table.h. */
#ifndef RECUT_BASE_DIAGNOSTIC_H
#define RECUT_BASE_DIAGNOSTIC_H

#include "base/error.h"

#include <inttypes.h>
#include <stdbool.h>

/* A row's level is a failure's status, or one of these. */
enum { RECUT_LEVEL_NOTE = -1, RECUT_LEVEL_WARNING = -2 };
enum {
    RECUT_LEVEL_USAGE = RECUT_USAGE,
    RECUT_LEVEL_IO = RECUT_IO,
    RECUT_LEVEL_BAD_RECORD = RECUT_BAD_RECORD,
    RECUT_LEVEL_LIMIT = RECUT_LIMIT
};

enum {
    DIAGNOSTIC_GENERAL_ = DIAGNOSTIC_GENERAL,
#define ROW(id, code, level, option, template) DIAGNOSTIC_##id,
#include "base/diagnostic_table.h"
#undef ROW
    DIAGNOSTIC_KINDS
};

/* Constants, so that compilers check each call against its template and know the status that it gives. */
#define ROW(id, code, level, option, template)                                                               \
    static const char TEMPLATE_##id[] = template;                                                            \
    enum { LEVEL_##id = RECUT_LEVEL_##level };
#include "base/diagnostic_table.h"
#undef ROW

typedef struct {
    const char *code;
    int level;
    const char *option, *template;
} diagnostic_row;

/* The row of DIAGNOSTIC_GENERAL is all zeros. */
extern const diagnostic_row diagnostic_rows[DIAGNOSTIC_KINDS];

/* What follows the first line of the template, or NULL. */
const char *diagnostic_advice(diagnostic_id id);

/* Whether D has the code of row ID, and whether OPTION is what settles it. */
bool diagnostic_is(const recut_diagnostic *d, diagnostic_id id);
bool diagnostic_names(const char *named, const char *option);

/* The text of a warning, without the name of its file. */
const char *diagnostic_detail(const recut_diagnostic *d);

void error_diagnose(recut_error *err, diagnostic_id id, const char *template, const char *file, ...)
    PRINTF_LIKE(3, 5);

/* FAIL_AS(err, ID, file, arguments...) is FAIL for a row of the table. FILE may be NULL. */
#define FAIL_AS(err, id, ...)                                                                                \
    (error_diagnose(err, DIAGNOSTIC_##id, TEMPLATE_##id, __VA_ARGS__), (int)LEVEL_##id)

#endif
