#include "base/warning.h"

#include <pthread.h>

/* In a buffer, its text and its file follow it, each with a NUL. The other strings are static. */
typedef struct {
    warning_handler to;
    recut_diagnostic warning;
} kept_warning;

static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local size_t lock_depth;
static _Thread_local buffer *holding;

/* Another thread that held it at a fork is not there in the child. */
static void reset_lock(void) {
    one_at_a_time = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    if (lock_depth > 0) {
        pthread_mutex_lock(&one_at_a_time);
    }
}

static void prepare_for_forks(void) {
    pthread_atfork(NULL, NULL, reset_lock);
}

void warnings_lock(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_forks);
    if (lock_depth++ == 0) {
        pthread_mutex_lock(&one_at_a_time);
    }
}

void warnings_unlock(void) {
    if (--lock_depth == 0) {
        pthread_mutex_unlock(&one_at_a_time);
    }
}

recut_status warning_keep(buffer *held, warning_handler to, const recut_diagnostic *warning,
                          recut_error *err) {
    const kept_warning kept = {to, *warning};
    const char *file = warning->file != NULL ? warning->file : "";
    size_t text_size = strlen(warning->text) + 1;
    size_t file_size = strlen(file) + 1;
    TRY(buffer_reserve(held, sizeof kept + text_size + file_size, err));
    buffer_append(held, &kept, sizeof kept, err);
    buffer_append(held, warning->text, text_size, err);
    return buffer_append(held, file, file_size, err);
}

/* Without memory to hold it, a warning is better early than lost. */
void warning_give(warning_handler to, const recut_diagnostic *warning) {
    recut_error ignored;
    if (holding != NULL && warning_keep(holding, to, warning, &ignored) == RECUT_OK) {
        return;
    }
    warnings_lock();
    if (to.take != NULL) {
        to.take(to.context, warning);
    } else if (to.take_text != NULL) {
        to.take_text(to.context, warning->text);
    }
    warnings_unlock();
}

buffer *warnings_hold(buffer *held) {
    buffer *previous = holding;
    holding = held;
    return previous;
}

void warnings_release(buffer *held) {
    for (size_t at = 0; at < held->length;) {
        kept_warning kept;
        memcpy(&kept, held->data + at, sizeof kept);
        const char *text = (const char *)held->data + at + sizeof kept;
        const char *file = text + strlen(text) + 1;
        kept.warning.text = text;
        kept.warning.file = kept.warning.file != NULL ? file : NULL;
        warning_give(kept.to, &kept.warning);
        at += sizeof kept + strlen(text) + strlen(file) + 2;
    }
    buffer_free(held);
}
