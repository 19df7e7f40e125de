#include "base/error.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

/* The layout of a recut_error is fixed, so the end of its text holds the file and the row. */
enum { FILE_AT = LONGEST_MESSAGE, ID_AT = sizeof(((recut_error *)NULL)->text) - sizeof(diagnostic_id) };

/* The C libraries disagree on what strerror_r returns. */
static const char *text_returned(const char *returned, const char *room) {
    (void)room;
    return returned;
}

static const char *text_in_room(int failed, const char *room) {
    return failed ? "unknown error" : room;
}

void error_set(recut_error *err, recut_status code, int os_errno, const char *format, ...) {
    err->code = code;
    err->os_errno = os_errno;
    err->offset = 0;
    err->line = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, LONGEST_MESSAGE, format, arguments);
    va_end(arguments);
    error_classify(err, DIAGNOSTIC_GENERAL, NULL);
    if (os_errno != 0) {
        char room[128];
        error_append(err, ": %s",
                     _Generic(strerror_r(0, room, 0), int
                              : text_in_room, default
                              : text_returned)(strerror_r(os_errno, room, sizeof room), room));
    }
}

void error_append_list(recut_error *err, const char *format, va_list arguments) {
    size_t used = strlen(err->text);
    vsnprintf(err->text + used, LONGEST_MESSAGE - used, format, arguments);
}

void error_append(recut_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_append_list(err, format, arguments);
    va_end(arguments);
}

void error_classify(recut_error *err, diagnostic_id id, const char *file) {
    const char *path = file != NULL ? path_of_name(file) : "";
    size_t size = strlen(path) + 1;
    err->text[FILE_AT] = '\0';
    if (size <= ID_AT - FILE_AT) {
        memcpy(err->text + FILE_AT, path, size);
    }
    memcpy(err->text + ID_AT, &id, sizeof id);
}

diagnostic_id error_diagnostic_id(const recut_error *err) {
    diagnostic_id id;
    memcpy(&id, err->text + ID_AT, sizeof id);
    return id;
}

const char *error_file(const recut_error *err) {
    return err->text[FILE_AT] != '\0' ? err->text + FILE_AT : NULL;
}
