#include "base/warning.h"

#include <pthread.h>

/* In a buffer, its text and a NUL follow it. */
typedef struct {
    warning_handler *handler;
    void *context;
} recipient;

static pthread_mutex_t one_at_a_time = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local buffer *holding;

/* The thread that held it at a fork is not there in the child. */
static void reset_lock(void) {
    one_at_a_time = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
}

static void prepare_for_forks(void) {
    pthread_atfork(NULL, NULL, reset_lock);
}

void warnings_lock(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_forks);
    pthread_mutex_lock(&one_at_a_time);
}

void warnings_unlock(void) {
    pthread_mutex_unlock(&one_at_a_time);
}

/* Without memory to hold it, a warning is better early than lost. */
void warning_give(warning_handler *handler, void *context, const char *text) {
    recipient to = {handler, context};
    size_t length = strlen(text) + 1;
    recut_error ignored;
    if (holding != NULL && buffer_reserve(holding, sizeof to + length, &ignored) == RECUT_OK) {
        buffer_append(holding, &to, sizeof to, &ignored);
        buffer_append(holding, text, length, &ignored);
        return;
    }
    warnings_lock();
    handler(context, text);
    warnings_unlock();
}

buffer *warnings_hold(buffer *held) {
    buffer *previous = holding;
    holding = held;
    return previous;
}

void warnings_release(buffer *held) {
    for (size_t at = 0; at < held->length;) {
        recipient to;
        memcpy(&to, held->data + at, sizeof to);
        const char *text = (const char *)held->data + at + sizeof to;
        warning_give(to.handler, to.context, text);
        at += sizeof to + strlen(text) + 1;
    }
    buffer_free(held);
}
