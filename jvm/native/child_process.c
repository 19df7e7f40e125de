/* A job's pipes: to a task's command, which the local engine's own code starts and waits for, and to the
 * reader of the client's output. */
#include "bridge.h"

#include "base/os.h"
#include "job/child.h"
#include "job/environment.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    child *child;
    buffer name;
    jmethodID take;
    jobject receiver; /* only during a native method */
} java_child;

/* An exception stays pending, and is what the native method throws. */
static recut_status give(java_child *c, bool is_log, slice lines, recut_error *err) {
    JNIEnv *env = bridge_env();
    jbyteArray bytes = bridge_give(env, lines);
    if (bytes != NULL) {
        (*env)->CallVoidMethod(env, c->receiver, c->take, (jboolean)is_log, bytes);
        (*env)->DeleteLocalRef(env, bytes);
    }
    return (*env)->ExceptionCheck(env) ? FAIL_CANCELLED(err) : RECUT_OK;
}

static recut_status give_output(void *context, slice lines, recut_error *err) {
    return give(context, false, lines, err);
}

static recut_status give_log(void *context, slice lines, recut_error *err) {
    return give(context, true, lines, err);
}

static void close_child(JNIEnv *env, jclass owner, jlong handle) {
    (void)env;
    (void)owner;
    java_child *c = bridge_object(handle);
    child_free(c->child);
    buffer_free(&c->name);
    free(c);
}

static recut_status start(java_child *c, const buffer *command, environment *variables, size_t longest_line,
                          recut_error *err) {
    TRY(environment_inherit(variables, err));
    char *const arguments[] = {(char *)"/bin/sh", (char *)"-c", (char *)command->data, NULL};
    child_plan plan = {.arguments = arguments,
                       .environment = (char *const *)variables->vector.data,
                       .name = (const char *)c->name.data,
                       .longest_line = longest_line,
                       .is_hosted = true,
                       .context = c,
                       .take_output = give_output,
                       .take_log = give_log};
    return child_start(&plan, &c->child, err);
}

static jlong start_child(JNIEnv *env, jclass owner, jbyteArray name, jbyteArray command, jbyteArray entries,
                         jlong longest_line, jobject receiver) {
    jmethodID take = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, receiver), "take", "(Z[B)V");
    recut_error err;
    java_child *c = take != NULL ? os_calloc(1, sizeof *c) : NULL;
    if (c == NULL) {
        bridge_settle(env, FAIL_MEMORY(&err), &err, NULL);
        return 0;
    }
    c->take = take;
    buffer text = {0};
    environment variables = {0};
    recut_status status = bridge_take(env, name, &c->name, &err);
    if (status == RECUT_OK && (status = bridge_take(env, command, &text, &err)) == RECUT_OK &&
        (status = bridge_take(env, entries, &variables.entries, &err)) == RECUT_OK) {
        status = start(c, &text, &variables, (size_t)longest_line, &err);
    }
    environment_free(&variables);
    buffer_free(&text);
    if (!bridge_settle(env, status, &err, NULL)) {
        close_child(env, owner, bridge_handle(c));
        return 0;
    }
    return bridge_handle(c);
}

static jboolean write_to_child(JNIEnv *env, jclass owner, jlong handle, jbyteArray bytes, jint from,
                               jint length, jobject receiver) {
    (void)owner;
    java_child *c = bridge_object(handle);
    c->receiver = receiver;
    recut_error err;
    recut_status status = RECUT_OK;
    uint8_t piece[64 * KIB];
    for (jint count = 0; status == RECUT_OK && length > 0; from += count, length -= count) {
        count = (jint)min_size((size_t)length, sizeof piece);
        (*env)->GetByteArrayRegion(env, bytes, from, count, (jbyte *)piece);
        status = child_write(c->child, (slice){piece, (size_t)count}, &err);
    }
    return status != RECUT_END && bridge_settle(env, status, &err, NULL);
}

static void finish_child(JNIEnv *env, jclass owner, jlong handle, jintArray outcome, jobject receiver) {
    (void)owner;
    java_child *c = bridge_object(handle);
    c->receiver = receiver;
    recut_error err;
    child_outcome how = {0};
    if (bridge_settle(env, child_finish(c->child, &how, &err), &err, NULL)) {
        const jint values[] = {how.exit_status, how.signal, how.left_input, how.left_process, how.cut_output};
        (*env)->SetIntArrayRegion(env, outcome, 0, COUNT_OF(values), values);
    }
}

static jboolean output_has_lost_reader(JNIEnv *env, jclass owner) {
    (void)env;
    (void)owner;
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

const native_method child_process_methods[] = {
    NATIVE_METHOD("startChild", "([B[B[BJLrecut/internal/ChildProcess$Receiver;)J", start_child),
    NATIVE_METHOD("writeToChild", "(J[BIILrecut/internal/ChildProcess$Receiver;)Z", write_to_child),
    NATIVE_METHOD("finishChild", "(J[ILrecut/internal/ChildProcess$Receiver;)V", finish_child),
    NATIVE_METHOD("closeChild", "(J)V", close_child),
    NATIVE_METHOD("outputHasLostReader", "()Z", output_has_lost_reader),
    {0}};
