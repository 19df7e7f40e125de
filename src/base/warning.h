/* Gives warnings to their handlers, one at a time. Work that runs ahead of its turn holds them back, so that
 * which are given, and in what order, does not depend on threads. */
#ifndef RECUT_BASE_WARNING_H
#define RECUT_BASE_WARNING_H

#include "base/bytes.h"

/* At most one of the functions is set. */
typedef struct {
    void (*take)(void *context, const recut_diagnostic *warning);
    void (*take_text)(void *context, const char *text);
    void *context;
} warning_handler;

void warning_give(warning_handler to, const recut_diagnostic *warning);

/* Appends a copy of WARNING, to be given later. A failure leaves HELD as it was. */
recut_status warning_keep(buffer *held, warning_handler to, const recut_diagnostic *warning,
                          recut_error *err);

/* From now on this thread's warnings are kept in HELD, or with NULL are given. Returns the previous one. */
buffer *warnings_hold(buffer *held);

/* Gives them as if this thread had just raised them, and frees HELD. */
void warnings_release(buffer *held);

/* The lock under which handlers run. It is recursive, since a handler may itself use the library. */
void warnings_lock(void);
void warnings_unlock(void);

#endif
