#include "message.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ERASE_TO_LINE_END "\x1b[K"

static _Atomic bool status_shown; /* changed under the lock of stderr */

PRINTF_LIKE(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments) {
    flockfile(stderr);
    message_status("");
    fputs(prefix, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void message_report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("recut: ", format, arguments);
    va_end(arguments);
}

void message_diagnostic(const recut_diagnostic *d) {
    const char *shows_codes = getenv("RECUT_CODES");
    bool is_error = d->severity == RECUT_ERROR;
    if (shows_codes != NULL && strcmp(shows_codes, "1") == 0) {
        message_report("%s[%s]: %s", is_error ? "error" : "warning", d->code, d->text);
    } else {
        message_report("%s%s", is_error ? "" : "warning: ", d->text);
    }
}

void message_plain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

void message_status(const char *text) {
    flockfile(stderr);
    if (status_shown || text[0] != '\0') {
        fprintf(stderr, "\r%s" ERASE_TO_LINE_END, text);
        fflush(stderr);
    }
    status_shown = text[0] != '\0';
    funlockfile(stderr);
}
