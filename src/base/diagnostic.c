#include "base/diagnostic.h"

#include "base/escape.h"
#include "base/path.h"

#include <string.h>

const diagnostic_row diagnostic_rows[DIAGNOSTIC_KINDS] = {
    {0},
#define ROW(id, code, level, option, template) {code, RECUT_LEVEL_##level, option, TEMPLATE_##id},
#include "base/diagnostic_table.h"
#undef ROW
};

/* For the failures that have no row. */
static const char *const general_codes[] = {[RECUT_OK] = "ok",
                                            [RECUT_END] = "end",
                                            [RECUT_USAGE] = "usage",
                                            [RECUT_IO] = "io",
                                            [RECUT_NO_MEMORY] = "no-memory",
                                            [RECUT_BAD_RECORD] = "bad-record",
                                            [RECUT_LIMIT] = "limit",
                                            [RECUT_TASK] = "task",
                                            [RECUT_CANCELLED] = "cancelled"};

const char *diagnostic_advice(diagnostic_id id) {
    const char *end = id != DIAGNOSTIC_GENERAL ? strchr(diagnostic_rows[id].template, '\n') : NULL;
    return end != NULL ? end + strlen("\n  ") : NULL;
}

bool diagnostic_is(const recut_diagnostic *d, diagnostic_id id) {
    return strcmp(d->code, diagnostic_rows[id].code) == 0;
}

bool diagnostic_names(const char *named, const char *option) {
    return named != NULL && strcmp(named, option) == 0;
}

const char *diagnostic_detail(const recut_diagnostic *d) {
    return d->text + (d->file != NULL ? strlen(ESCAPED(name_of_path(d->file))) + strlen(": ") : 0);
}

void error_diagnose(recut_error *err, diagnostic_id id, const char *template, const char *file, ...) {
    error_set(err, (recut_status)diagnostic_rows[id].level, 0, "%s%s",
              file != NULL ? ESCAPED(name_of_path(file)) : "", file != NULL ? ": " : "");
    va_list arguments;
    va_start(arguments, file);
    error_append_list(err, template, arguments);
    va_end(arguments);
    error_classify(err, id, file);
}

recut_diagnostic recut_error_diagnostic(const recut_error *error) {
    diagnostic_id id = error_diagnostic_id(error);
    const diagnostic_row *row = &diagnostic_rows[id < DIAGNOSTIC_KINDS ? id : DIAGNOSTIC_GENERAL];
    size_t status = (size_t)error->code <= RECUT_CANCELLED ? (size_t)error->code : RECUT_USAGE;
    return (recut_diagnostic){.code = row->code != NULL ? row->code : general_codes[status],
                              .severity = RECUT_ERROR,
                              .option = row->option,
                              .file = error_file(error),
                              .offset = error->offset,
                              .line = error->line,
                              .text = error->text};
}
