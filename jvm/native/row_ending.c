/* What a writer needs in order to end rows as a reader expects. */
#include "session.h"

#include "framing/delimiter.h"

static jbyteArray get_option_value(JNIEnv *env, jclass owner, jbyteArray settings, jbyteArray name) {
    (void)owner;
    jbyteArray no_files = bridge_give(env, (slice){0});
    if (no_files == NULL) {
        return NULL;
    }
    session s = {0};
    buffer wanted = {0};
    recut_error err;
    recut_status status = session_open(env, settings, no_files, &s, &err);
    if (status == RECUT_OK) {
        status = bridge_take(env, name, &wanted, &err);
    }
    jbyteArray given = NULL;
    if (bridge_settle(env, status, &err, NULL)) {
        option_value value = options_value(s.options, option_string(&wanted));
        given = bridge_give(env, value.is_switch && value.number != 0 ? slice_of("1") : value.text);
    }
    buffer_free(&wanted);
    session_close(&s);
    return given;
}

static jint find_delimiter(JNIEnv *env, jclass owner, jbyteArray text, jboolean exact, jbyteArray bytes,
                           jint length) {
    (void)owner;
    recut_error err;
    recut_options options = {.exact = exact};
    size_t found = 0;
    if (bridge_settle(env, bridge_take(env, text, &options.record_delimiter, &err), &err, NULL)) {
        delimiter d = delimiter_of(&options);
        uint8_t *row = (*env)->GetPrimitiveArrayCritical(env, bytes, NULL);
        if (row != NULL) {
            found = delimiter_find(&d, (slice){row, (size_t)length}, 0);
            (*env)->ReleasePrimitiveArrayCritical(env, bytes, row, JNI_ABORT);
        }
    }
    buffer_free(&options.record_delimiter);
    return (jint)found;
}

const native_method row_ending_methods[] = {NATIVE_METHOD("optionValue", "([B[B)[B", get_option_value),
                                            NATIVE_METHOD("findDelimiter", "([BZ[BI)I", find_delimiter),
                                            {0}};
