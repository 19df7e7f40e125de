#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(recut_error *err, recut_status code, int os_errno, const char *format, ...) {
    err->code = code;
    err->os_errno = os_errno;
    err->offset = 0;
    err->line = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, sizeof err->text, format, arguments);
    va_end(arguments);
    if (os_errno != 0) {
        char room[128];
        error_append(err, ": %s", strerror_r(os_errno, room, sizeof room));
    }
}

void error_append(recut_error *err, const char *format, ...) {
    size_t used = strlen(err->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text + used, sizeof err->text - used, format, arguments);
    va_end(arguments);
}
