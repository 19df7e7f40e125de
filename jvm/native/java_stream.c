#include "java_stream.h"

#include "base/escape.h"
#include "base/os.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    stream base;
    jobject source;
    jmethodID fill;
    jfieldID array;
    const char *name;
    jthrowable *thrown;
    uint64_t position; /* of read */
} java_stream;

static recut_status read_some(java_stream *s, uint64_t offset, uint8_t *bytes, size_t capacity, size_t *got,
                              recut_error *err) {
    JNIEnv *env = bridge_env();
    jint length =
        (*env)->CallIntMethod(env, s->source, s->fill, (jlong)offset, (jint)min_size(capacity, GIB));
    if ((*env)->ExceptionCheck(env)) {
        jthrowable thrown = (*env)->ExceptionOccurred(env);
        (*env)->ExceptionClear(env);
        *s->thrown = *s->thrown != NULL ? *s->thrown : (*env)->NewGlobalRef(env, thrown);
        (*env)->DeleteLocalRef(env, thrown);
        error_set(err, RECUT_IO, 0, "%s: cannot read it", ESCAPED(s->name));
        err->os_errno = EIO; /* so that planning does not take it for damage in the file */
        return RECUT_IO;
    }
    jbyteArray array = (*env)->GetObjectField(env, s->source, s->array);
    jsize begin = (jsize)(offset % (uint64_t)(*env)->GetArrayLength(env, array));
    (*env)->GetByteArrayRegion(env, array, begin, length, (jbyte *)bytes);
    (*env)->DeleteLocalRef(env, array);
    *got = (size_t)length;
    return RECUT_OK;
}

static recut_status read_at(stream *base, uint64_t offset, uint8_t *bytes, size_t length, recut_error *err) {
    java_stream *s = (java_stream *)base;
    for (size_t done = 0, got = 0; done < length; done += got) {
        TRY(read_some(s, offset + done, bytes + done, length - done, &got, err));
        if (got == 0) {
            return FAIL(err, RECUT_IO, "%s: the file has shrunk since the job began", ESCAPED(s->name));
        }
    }
    return RECUT_OK;
}

static recut_status read_next(stream *base, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    java_stream *s = (java_stream *)base;
    if (base->read_at != NULL) {
        *got = min_size(capacity, base->size - s->position);
        TRY(read_at(base, s->position, bytes, *got, err));
    } else {
        TRY(read_some(s, s->position, bytes, capacity, got, err));
    }
    s->position += *got;
    return RECUT_OK;
}

static bool has_grown(stream *base) {
    uint8_t byte = 0;
    size_t got = 0;
    recut_error ignored;
    return read_some((java_stream *)base, base->size, &byte, 1, &got, &ignored) == RECUT_OK && got > 0;
}

static void close_stream(stream *base) {
    JNIEnv *env = bridge_env();
    (*env)->DeleteGlobalRef(env, ((java_stream *)base)->source);
    free(base);
}

recut_status java_stream_open(JNIEnv *env, jobject bytes, jlong size, const char *name, jthrowable *thrown,
                              stream **opened, recut_error *err) {
    jclass type = (*env)->GetObjectClass(env, bytes);
    java_stream s = {.base = {.read = read_next, .close = close_stream}, .name = name, .thrown = thrown};
    if (size >= 0) {
        s.base.read_at = read_at;
        s.base.has_grown = has_grown;
        s.base.size = (uint64_t)size;
    }
    s.fill = (*env)->GetMethodID(env, type, "fill", "(JI)I");
    s.array = s.fill != NULL ? (*env)->GetFieldID(env, type, "array", "[B") : NULL;
    s.source = s.array != NULL ? (*env)->NewGlobalRef(env, bytes) : NULL;
    java_stream *made = s.source != NULL ? os_malloc(sizeof s) : NULL;
    if (made == NULL) {
        (*env)->DeleteGlobalRef(env, s.source);
        return FAIL_MEMORY(err);
    }
    *made = s;
    *opened = &made->base;
    return RECUT_OK;
}
