/* A stream whose bytes come from a recut.internal.FileBytes. */
#ifndef RECUT_JVM_JAVA_STREAM_H
#define RECUT_JVM_JAVA_STREAM_H

#include "bridge.h"
#include "source/stream.h"

/* SIZE is negative if BYTES can only be read in order. The stream borrows NAME and THROWN. The first
 * exception of a read is cleared and kept in *THROWN, as a global reference, since records before it may yet
 * be given. */
recut_status java_stream_open(JNIEnv *env, jobject bytes, jlong size, const char *name, jthrowable *thrown,
                              stream **opened, recut_error *err);

#endif
