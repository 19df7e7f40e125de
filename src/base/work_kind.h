/* Tells the benchmark which of a thread's work other threads could share. */
#ifndef RECUT_BASE_WORK_KIND_H
#define RECUT_BASE_WORK_KIND_H

typedef enum {
    WORK_ORDERED, /* one thread at a time can do it; every thread starts so */
    WORK_PARALLEL
} work_kind;

/* NULL outside the benchmark. A thread calls it as its work changes from one kind to the other. */
extern void (*work_kind_hook)(work_kind ended);

/* Returns the kind that this thread's work had, for the caller to go back to. */
work_kind work_kind_set(work_kind kind);

#endif
