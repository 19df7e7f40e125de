/* What every method of recut.internal.Native needs: byte arrays, handles, and failures as exceptions. */
#ifndef RECUT_JVM_BRIDGE_H
#define RECUT_JVM_BRIDGE_H

#include "plan/plan_task.h"

#include <jni.h>

typedef struct {
    const char *name, *descriptor;
    void (*function)(void);
} native_method;

#define NATIVE_METHOD(name, descriptor, function)                                                            \
    { name, descriptor, (void (*)(void))(function) }

/* Each ends with a row of zeros. */
extern const native_method session_methods[], file_methods[], planning_methods[], child_process_methods[],
    row_ending_methods[], spark_schema_methods[];

/* Only for a thread that is inside a native method. */
JNIEnv *bridge_env(void);

static inline jlong bridge_handle(void *object) {
    return (jlong)(intptr_t)object;
}

static inline void *bridge_object(jlong handle) {
    return (void *)(intptr_t)handle; /* NOLINT(performance-no-int-to-ptr): Java has no pointers */
}

/* Replaces what COPY holds, and leaves a NUL after it. */
recut_status bridge_take(JNIEnv *env, jbyteArray array, buffer *copy, recut_error *err);

/* NULL, with an exception pending, if the heap is full. BYTES is shorter than 2G. */
jbyteArray bridge_give(JNIEnv *env, slice bytes);

/* A plan task or a split, with its version word. NULL, with an exception pending, after a failure. */
jbyteArray bridge_give_wire(JNIEnv *env, const void *plain, size_t size, slice tail);

recut_status bridge_take_task(JNIEnv *env, jbyteArray array, plan_task *task, recut_error *err);

/* Unless STATUS is RECUT_OK or an exception is pending already, throws an IOException. CAUSE may be NULL.
 * Returns whether all is well. */
bool bridge_settle(JNIEnv *env, recut_status status, const recut_error *err, jthrowable cause);

/* Writes to the JVM's log. */
void bridge_warn(const char *text);

#endif
