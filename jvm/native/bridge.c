#include "bridge.h"

#include "plan/wire.h"

static JavaVM *virtual_machine;
static jweak native_class; /* weak, so that the jar can be unloaded; it outlives any call from it */
static jmethodID make_failure, log_warning;

static bool register_methods(JNIEnv *env, jclass owner, const native_method *row) {
    for (; row->name != NULL; row++) {
        JNINativeMethod method = {.name = (char *)row->name, .signature = (char *)row->descriptor};
        memcpy(&method.fnPtr, &row->function, sizeof method.fnPtr);
        if ((*env)->RegisterNatives(env, owner, &method, 1) != JNI_OK) {
            return false;
        }
    }
    return true;
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)reserved;
    virtual_machine = vm;
    JNIEnv *env = bridge_env();
    jclass owner = (*env)->FindClass(env, "recut/internal/Native");
    if (owner == NULL || !register_methods(env, owner, session_methods) ||
        !register_methods(env, owner, file_methods) || !register_methods(env, owner, planning_methods) ||
        !register_methods(env, owner, child_process_methods) ||
        !register_methods(env, owner, row_ending_methods) ||
        !register_methods(env, owner, spark_schema_methods)) {
        return JNI_ERR;
    }
    make_failure =
        (*env)->GetStaticMethodID(env, owner, "failure", "([BZLjava/lang/Throwable;)Ljava/lang/Throwable;");
    log_warning = make_failure != NULL ? (*env)->GetStaticMethodID(env, owner, "warn", "([B)V") : NULL;
    native_class = log_warning != NULL ? (*env)->NewWeakGlobalRef(env, owner) : NULL;
    return native_class != NULL ? JNI_VERSION_1_8 : JNI_ERR;
}

JNIEnv *bridge_env(void) {
    void *env = NULL;
    (*virtual_machine)->GetEnv(virtual_machine, &env, JNI_VERSION_1_8);
    return env;
}

recut_status bridge_take(JNIEnv *env, jbyteArray array, buffer *copy, recut_error *err) {
    jsize length = (*env)->GetArrayLength(env, array);
    copy->length = 0;
    TRY(buffer_reserve(copy, (size_t)length + 1, err));
    (*env)->GetByteArrayRegion(env, array, 0, length, (jbyte *)copy->data);
    copy->length = (size_t)length;
    copy->data[length] = '\0';
    return RECUT_OK;
}

jbyteArray bridge_give(JNIEnv *env, slice bytes) {
    jbyteArray array = (*env)->NewByteArray(env, (jsize)bytes.length);
    if (array != NULL && bytes.length > 0) {
        (*env)->SetByteArrayRegion(env, array, 0, (jsize)bytes.length, (const jbyte *)bytes.data);
    }
    return array;
}

jbyteArray bridge_give_wire(JNIEnv *env, const void *plain, size_t size, slice tail) {
    recut_error err;
    buffer wire = {0};
    recut_status status = wire_encode(plain, size, tail, &wire, &err);
    jbyteArray given = bridge_settle(env, status, &err, NULL) ? bridge_give(env, buffer_slice(&wire)) : NULL;
    buffer_free(&wire);
    return given;
}

recut_status bridge_take_task(JNIEnv *env, jbyteArray array, plan_task *task, recut_error *err) {
    buffer wire = {0};
    recut_status status = bridge_take(env, array, &wire, err);
    if (status == RECUT_OK) {
        status = wire_decode(buffer_slice(&wire), task, sizeof *task, &(slice){0}, err);
    }
    buffer_free(&wire);
    return status;
}

/* Text crosses as bytes, since JNI's own strings are in modified UTF-8. */
bool bridge_settle(JNIEnv *env, recut_status status, const recut_error *err, jthrowable cause) {
    if ((*env)->ExceptionCheck(env)) {
        return false;
    }
    jbyteArray text = status != RECUT_OK ? bridge_give(env, slice_of(err->text)) : NULL;
    if (text != NULL) {
        jthrowable failure = (*env)->CallStaticObjectMethod(env, native_class, make_failure, text,
                                                            (jboolean)(status == RECUT_IO), cause);
        if (!(*env)->ExceptionCheck(env)) {
            (*env)->Throw(env, failure);
        }
    }
    return status == RECUT_OK;
}

void bridge_warn(const char *text) {
    JNIEnv *env = bridge_env();
    jbyteArray bytes = bridge_give(env, slice_of(text));
    if (bytes != NULL) {
        (*env)->CallStaticVoidMethod(env, native_class, log_warning, bytes);
    }
    (*env)->ExceptionClear(env); /* the reading goes on, and may call Java again */
    (*env)->DeleteLocalRef(env, bytes);
}
