/* How work in hand is stopped from outside. Any thread, or a signal handler, may cancel. */
#ifndef RECUT_BASE_CANCEL_TOKEN_H
#define RECUT_BASE_CANCEL_TOKEN_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Anything that waits looks at its token at least this often. */
enum { CANCEL_POLL_MS = 50 };

/* All zeros is a token that is not cancelled. */
typedef struct cancel_token {
    const struct cancel_token *parent; /* cancelling it cancels this one too */
    atomic_bool cancelled;
} cancel_token;

/* TOKEN may be NULL for none. */
static inline bool is_cancelled(const cancel_token *token) {
    return token != NULL && (token->cancelled || is_cancelled(token->parent));
}

#endif
