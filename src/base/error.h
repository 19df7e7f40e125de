/* Failures as values. Inside the library a recut_error pointer is never NULL. */
#ifndef RECUT_BASE_ERROR_H
#define RECUT_BASE_ERROR_H

#include <recut/recut.h>
#include <stdarg.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Returns from the calling function unless the call gives RECUT_OK. */
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        recut_status tried_ = (call);                                                                        \
        if (tried_ != RECUT_OK) {                                                                            \
            return tried_;                                                                                   \
        }                                                                                                    \
    } while (0)

/* With its NUL. */
enum { LONGEST_MESSAGE = 2560 };

/* How a message names an option, and one with a value, until options/spelling.h writes them out. Users' text
 * cannot pass for these, since it is ESCAPED. */
#define MENTION_BEGIN "\1"
#define MENTION_VALUE "\2"
#define MENTION_END "\3"
#define OPTION(name) MENTION_BEGIN name MENTION_END
#define OPTION_AS(name, value) MENTION_BEGIN name MENTION_VALUE value MENTION_END

/* A row of base/diagnostic_table.h. A failure without one is known by its status. */
typedef uint16_t diagnostic_id;
enum { DIAGNOSTIC_GENERAL };

void error_set(recut_error *err, recut_status code, int os_errno, const char *format, ...) PRINTF_LIKE(4, 5);

/* Adds to the text of a failure already described. */
void error_append(recut_error *err, const char *format, ...) PRINTF_LIKE(2, 3);
void error_append_list(recut_error *err, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Gives a failure already described its row, and the file that it is about. FILE may be NULL. */
void error_classify(recut_error *err, diagnostic_id id, const char *file);
diagnostic_id error_diagnostic_id(const recut_error *err);
const char *error_file(const recut_error *err);

/* Each describes a failure and has its code as its value. They are macros so that static analysis sees
 * that value. Users' text goes through ESCAPED (base/escape.h). FAIL_OS adds ": " and the system's reason. */
#define FAIL(err, code, ...) (error_set(err, code, 0, __VA_ARGS__), code)
#define FAIL_OS(err, os_errno, ...) (error_set(err, RECUT_IO, os_errno, __VA_ARGS__), RECUT_IO)
#define FAIL_MEMORY(err) FAIL(err, RECUT_NO_MEMORY, "out of memory")
#define FAIL_CANCELLED(err) FAIL(err, RECUT_CANCELLED, "interrupted")

#endif
