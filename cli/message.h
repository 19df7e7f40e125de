/* Standard error: messages, and the status line that they must not run into. Any thread may write. */
#ifndef RECUT_CLI_MESSAGE_H
#define RECUT_CLI_MESSAGE_H

#include "base/error.h"

/* Prints "recut: ", the text and a line end. Users' text goes through ESCAPED. */
void message_report(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same without the program's name, for counters and the like. The caller heeds --quiet. */
void message_plain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Replaces the status line of a terminal; "" removes it. */
void message_status(const char *text);

/* Reports a warning or a failure; with its code, if RECUT_CODES is 1. */
void message_diagnostic(const recut_diagnostic *d);

#endif
