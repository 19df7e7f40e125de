#include "options/warn.h"

#include "base/escape.h"
#include "base/path.h"
#include "options/spelling.h"

#include <stdio.h>

void options_warn(const recut_options *options, diagnostic_id id, const char *template, const char *file,
                  ...) {
    if (options->quiet) {
        return;
    }
    char text[LONGEST_MESSAGE];
    size_t used = file != NULL ? (size_t)snprintf(text, sizeof text, "%s: ", ESCAPED(name_of_path(file))) : 0;
    va_list arguments;
    va_start(arguments, file);
    vsnprintf(text + used, sizeof text - used, template, arguments);
    va_end(arguments);
    spell_options(options->spelling, text, sizeof text);
    const diagnostic_row *row = &diagnostic_rows[id];
    warning_give(options->warnings,
                 &(recut_diagnostic){.code = row->code,
                                     .severity = row->level == RECUT_LEVEL_NOTE ? RECUT_NOTE : RECUT_WARNING,
                                     .option = row->option,
                                     .file = file != NULL ? path_of_name(file) : NULL,
                                     .text = text});
}
