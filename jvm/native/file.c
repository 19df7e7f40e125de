/* An open file: it gives Java the records of one split, or runs tasks for a planner. */
#include "java_stream.h"
#include "session.h"
#include "table.h"

#include "base/escape.h"
#include "base/os.h"
#include "plan/index_in_order.h"
#include "plan/input_split.h"
#include "plan/wire.h"
#include "source/source.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    session session;
    plan_task_file opened; /* a reader of records uses only its cursor and bytes */
    jthrowable thrown;
    bool is_split;
    split_reader reader;
    const batch *batch; /* NULL once Java has all its records */
    size_t given;       /* of those */
    formatted_records formatted;
    ARRAY_OF(span) bounds;
    ARRAY_OF(jlong) keys;
    java_table *table; /* NULL unless the records go to one */
} java_file;

static void close_file(JNIEnv *env, jclass owner, jlong handle) {
    (void)owner;
    java_file *file = bridge_object(handle);
    cursor_close(file->opened.cursor);
    java_table_close(file->table);
    session_close(&file->session);
    (*env)->DeleteGlobalRef(env, file->thrown);
    formatted_records_free(&file->formatted);
    buffer_free(&file->bounds.bytes);
    buffer_free(&file->keys.bytes);
    free(file);
}

static bool settle(JNIEnv *env, const java_file *file, recut_status status, const recut_error *err) {
    return session_settle(env, &file->session, status, err, status == RECUT_IO ? file->thrown : NULL);
}

static recut_status open_cursor(JNIEnv *env, java_file *file, jobject bytes, jlong size, bool for_tasks,
                                recut_error *err) {
    const char *name = session_file_name(&file->session);
    TRY(java_stream_open(env, bytes, size, name, &file->thrown, &file->opened.bytes, err));
    TRY(source_open_stream(file->session.options, name, &file->opened.bytes, err));
    const read_config *r = &file->session.config;
    return for_tasks ? plan_task_file_open(r, name, file->opened.bytes, &file->opened, err)
                     : cursor_open(r, name, file->opened.bytes, &file->opened.cursor, err);
}

static jlong open_java_file(JNIEnv *env, jclass owner, jbyteArray settings, jbyteArray name, jobject bytes,
                            jlong size, jboolean for_tasks) {
    recut_error err;
    java_file *file = os_calloc(1, sizeof *file);
    if (file == NULL) {
        bridge_settle(env, FAIL_MEMORY(&err), &err, NULL);
        return 0;
    }
    recut_status status = session_open(env, settings, name, &file->session, &err);
    if (status == RECUT_OK) {
        status = open_cursor(env, file, bytes, size, for_tasks, &err);
    }
    if (!settle(env, file, status, &err)) {
        close_file(env, owner, bridge_handle(file));
        return 0;
    }
    return bridge_handle(file);
}

static void enter_split(JNIEnv *env, jclass owner, jlong handle, jbyteArray split) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    buffer wire = {0};
    slice window = {0};
    file->is_split = true;
    file->reader = (split_reader){.cursor = file->opened.cursor, .bytes = file->opened.bytes};
    recut_status status = bridge_take(env, split, &wire, &err);
    if (status == RECUT_OK && (status = wire_decode(buffer_slice(&wire), &file->reader.split,
                                                    sizeof(input_split), &window, &err)) == RECUT_OK) {
        status = split_reader_enter(&file->reader, window, &err);
    }
    buffer_free(&wire);
    settle(env, file, status, &err);
}

static jbyteArray run_plan_task(JNIEnv *env, jclass owner, jlong handle, jbyteArray asked) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    plan_task task;
    recut_status status = bridge_take_task(env, asked, &task, &err);
    if (status == RECUT_OK) {
        status = plan_task_run(&task, &file->opened, &err);
    }
    return settle(env, file, status, &err) ? bridge_give_wire(env, &task, sizeof task, (slice){0}) : NULL;
}

static jbyteArray index_file(JNIEnv *env, jclass owner, jlong handle, jlong size, jlong modified_ms) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    cut_index index = {.file = {.size = (uint64_t)size, .modified_ms = (uint64_t)modified_ms}};
    buffer stored = {0};
    recut_status status = index_in_order(&file->opened, &index, &err);
    if (status == RECUT_OK) {
        status = index_encode(&index, &stored, &err);
    }
    jbyteArray given = settle(env, file, status, &err) ? bridge_give(env, buffer_slice(&stored)) : NULL;
    buffer_free(&stored);
    index_free(&index);
    return given;
}

static jbyteArray heading_of(JNIEnv *env, jclass owner, jlong handle) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    form_heading heading = {0};
    buffer out = {0};
    recut_status status =
        form_append_heading(&file->session.form, cursor_input(file->opened.cursor), &heading, &out, &err);
    jbyteArray given = settle(env, file, status, &err) ? bridge_give(env, buffer_slice(&out)) : NULL;
    form_heading_free(&heading);
    buffer_free(&out);
    return given;
}

/* Formats the next of the batch's records, which may not be all, as BYTES and the SPANS in them. */
static recut_status form_values(java_file *file, slice *bytes, const span **spans, size_t *count,
                                recut_error *err) {
    TRY(form_format(&file->session.form, file->batch, file->given, file->batch->count, &file->formatted,
                    err));
    *count = file->formatted.end - file->given;
    TRY(ARRAY_RESERVE(file->bounds, *count, err));
    span *bounds = file->bounds.items;
    const buffer *text = &file->formatted.text;
    size_t spare = file->formatted.bounds.items[0]; /* a mapper is fed all the bytes */
    *bytes = (slice){text->data + spare, text->length - spare};
    for (size_t i = 0; i < *count; i++) {
        slice record = formatted_record(&file->formatted, file->given + i);
        uint32_t begin = (uint32_t)(record.data - bytes->data);
        bounds[i] = (span){begin, begin + (uint32_t)record.length};
    }
    *spans = bounds;
    return RECUT_OK;
}

static recut_status make_keys(java_file *file, size_t count, bool by_line, recut_error *err) {
    TRY(ARRAY_RESERVE(file->keys, count, err));
    const batch *b = file->batch;
    const span *spans = b->spans;
    jlong *keys = file->keys.items;
    line_finder finder = {0};
    for (size_t i = 0; i < count; i++) {
        size_t begin = spans[file->given + i].begin;
        keys[i] = (jlong)(by_line ? batch_line_at(b, begin, &finder) : b->start.offset + begin);
    }
    return RECUT_OK;
}

/* Has Java's Batch make room, and returns its arrays; NULL, with an exception pending, if that fails. */
static jobjectArray prepare_batch(JNIEnv *env, java_file *file, jobject to, size_t length, size_t count) {
    jclass type = (*env)->GetObjectClass(env, to);
    jmethodID prepare = (*env)->GetMethodID(env, type, "prepare", "(II[B)[Ljava/lang/Object;");
    buffer *rejects = &file->session.rejects;
    jbyteArray lines = prepare != NULL ? bridge_give(env, buffer_slice(rejects)) : NULL;
    buffer_recycle(rejects);
    jobjectArray arrays =
        lines != NULL ? (*env)->CallObjectMethod(env, to, prepare, (jint)length, (jint)count, lines) : NULL;
    return (*env)->ExceptionCheck(env) ? NULL : arrays;
}

static recut_status check_length(const batch *b, size_t length, size_t records, recut_error *err) {
    return length <= INT32_MAX - 8 && records <= INT32_MAX / 2
               ? RECUT_OK
               : FAIL(err, RECUT_LIMIT, "%s: a record in this form is longer than a Java array can be",
                      ESCAPED(b->input->name));
}

/* These two return RECUT_OK with an exception pending if Java has no room. */
static recut_status deliver(JNIEnv *env, java_file *file, bool by_line, jobject to, recut_error *err) {
    const batch *b = file->batch;
    slice bytes = {b->bytes, b->length};
    const span *spans = b->spans;
    size_t records = b->count;
    if (file->session.has_form) {
        TRY(form_values(file, &bytes, &spans, &records, err));
    }
    TRY(check_length(b, bytes.length, records, err));
    TRY(make_keys(file, records, by_line, err));
    file->given += records;
    file->batch = file->given < b->count ? b : NULL;
    jobjectArray arrays = prepare_batch(env, file, to, bytes.length, records);
    jsize count = (jsize)records;
    if (arrays != NULL && count > 0) {
        (*env)->SetByteArrayRegion(env, (*env)->GetObjectArrayElement(env, arrays, 0), 0, (jsize)bytes.length,
                                   (const jbyte *)bytes.data);
        (*env)->SetIntArrayRegion(env, (*env)->GetObjectArrayElement(env, arrays, 1), 0, 2 * count,
                                  (const jint *)spans);
        (*env)->SetLongArrayRegion(env, (*env)->GetObjectArrayElement(env, arrays, 2), 0, count,
                                   file->keys.items);
    }
    return RECUT_OK;
}

static recut_status deliver_columns(JNIEnv *env, java_file *file, jobject to, recut_error *err) {
    const batch *b = file->batch;
    size_t rows = 0, length = 0;
    recut_status status = java_table_add(file->table, b, &file->given, &rows, &length, err);
    if (status == RECUT_BAD_RECORD && file->is_split && file->reader.split.unplaced && b->start.line == 0) {
        error_append(err, "\n  decoded bytes are counted here from stored byte %" PRIu64,
                     checkpoint_address(&file->reader.split.from));
    }
    TRY(status);
    TRY(check_length(b, length, rows, err));
    file->batch = file->given < b->count ? b : NULL;
    jobjectArray arrays = prepare_batch(env, file, to, length, rows);
    if (arrays != NULL && rows > 0) {
        java_table_copy(file->table, env, (*env)->GetObjectArrayElement(env, arrays, 0));
    }
    return RECUT_OK;
}

static void begin_table(JNIEnv *env, jclass owner, jlong handle, jbyteArray wanted, jint flags) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    buffer columns = {0};
    recut_status status = bridge_take(env, wanted, &columns, &err);
    if (status == RECUT_OK) {
        status = java_table_open(&file->session, cursor_input(file->opened.cursor), buffer_slice(&columns),
                                 (unsigned)flags, &file->table, &err);
    }
    buffer_free(&columns);
    settle(env, file, status, &err);
}

static jbyteArray evidence_of(JNIEnv *env, jclass owner, jlong handle) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    buffer out = {0};
    recut_status status = java_table_evidence(file->table, &out, &err);
    jbyteArray given = settle(env, file, status, &err) ? bridge_give(env, buffer_slice(&out)) : NULL;
    buffer_free(&out);
    return given;
}

static jboolean next_batch(JNIEnv *env, jclass owner, jlong handle, jboolean by_line, jobject to) {
    (void)owner;
    java_file *file = bridge_object(handle);
    recut_error err;
    recut_status status = RECUT_OK;
    if (file->batch == NULL) {
        file->given = 0;
        status = file->is_split ? split_reader_next(&file->reader, &file->batch, &err)
                                : cursor_next(file->opened.cursor, &file->batch, &err);
    }
    if (status == RECUT_END) {
        java_table_finish(file->table);
        const session *s = &file->session;
        settle(env, file, s->is_run ? RECUT_OK : reject_limit_check_at_end(&s->limit, &err), &err);
        return JNI_FALSE;
    }
    if (status == RECUT_OK) {
        status = file->table != NULL ? deliver_columns(env, file, to, &err)
                                     : deliver(env, file, by_line, to, &err);
    }
    return settle(env, file, status, &err);
}

const native_method file_methods[] = {
    NATIVE_METHOD("openFile", "([B[BLrecut/internal/FileBytes;JZ)J", open_java_file),
    NATIVE_METHOD("enterSplit", "(J[B)V", enter_split),
    NATIVE_METHOD("runPlanTask", "(J[B)[B", run_plan_task),
    NATIVE_METHOD("indexInOrder", "(JJJ)[B", index_file),
    NATIVE_METHOD("heading", "(J)[B", heading_of),
    NATIVE_METHOD("beginTable", "(J[BI)V", begin_table),
    NATIVE_METHOD("evidence", "(J)[B", evidence_of),
    NATIVE_METHOD("nextBatch", "(JZLrecut/internal/Batch;)Z", next_batch),
    NATIVE_METHOD("closeFile", "(J)V", close_file),
    {0}};
